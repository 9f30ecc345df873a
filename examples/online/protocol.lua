-- Every packet, and the range of each field. Any packet may be lost, so none depends on an earlier one.
local packing = require("packing")
local rules = require("rules")

local protocol = {
  VERSION = 1, -- Raise this when you change a packet, the level or the rules.
  MAX_INPUTS = 12,
  TIMEOUT_TICKS = 5 * rules.TICK_RATE,
  -- These say why a server ends a connection.
  FULL = 1,
  OTHER_VERSION = 2,
  SILENT = 3,
  STOPPED = 4,
}

local function number(name, format, min, max, scale)
  return { name = name, format = format, min = min, max = max, scale = scale }
end

local function coordinate(name)
  return number(name, "i3", -1000, 1000, 1000)
end

local TICK = number("tick", "I4", 0, 0x7fffffff)
local ID = number("id", "I1", 1, rules.MAX_PLAYERS)
local AIM = number("aim", "i2", -3.2, 3.2, 10000)
local X, Y, Z = coordinate("x"), coordinate("y"), coordinate("z")

local INPUT = {
  number("x", "i1", -1, 1, 100),
  number("z", "i1", -1, 1, 100),
  AIM,
  { name = "jump", isFlag = true },
  { name = "fire", isFlag = true },
  number("viewDelay", "I2", 0, 600, 100), -- The other players were drawn this many ticks in the past.
}

-- A pose is what it takes to draw a player.
local POSE = { ID, X, Y, Z, AIM, number("riding", "I1", 0, 1, 100), number("score", "I2", 0, 65535) }

-- The first byte of a packet says which of these it is.
local INPUTS, STATE, SHOT = "I", "S", "F"
protocol.INPUTS, protocol.STATE, protocol.SHOT = INPUTS, STATE, SHOT

local LAYOUTS = {
  -- A client sends its newest inputs. The tick is that of the first one.
  [INPUTS] = { TICK, { name = "inputs", of = INPUT, maxItems = protocol.MAX_INPUTS } },
  -- The server sends a player their own exact state, and everyone's pose.
  [STATE] = {
    TICK,
    ID,
    number("lead", "i2", -600, 600),
    { name = "state", maxBytes = 512 },
    { name = "poses", of = POSE, maxItems = rules.MAX_PLAYERS },
  },
  -- The server tells everyone of a shot, so that they can draw it.
  [SHOT] = { ID, X, Y, Z, AIM, number("length", "I2", 0, 100, 100), number("target", "I1", 0, rules.MAX_PLAYERS) },
}

function protocol.encode(kind, message)
  return kind .. packing.write(LAYOUTS[kind], message)
end

-- Returns the kind and the message, or nil for a bad packet.
function protocol.decode(packet)
  local kind = packet:sub(1, 1)
  local message = LAYOUTS[kind] and packing.read(LAYOUTS[kind], packet:sub(2))
  return message and kind, message
end

-- A packet rounds an input. The client must predict with the same numbers that the server will get.
function protocol.round(input)
  return packing.read(INPUT, packing.write(INPUT, input))
end

return protocol
