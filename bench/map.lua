-- Loads a Quake map of box brushes, or adds the same boxes from Lua.
local surefoot = require("surefoot")

local SIDE, UNITS_PER_METRE = 200, 32
local FACES = "( %d %d %d ) ( %d %d %d ) ( %d %d %d ) stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n"

local function cornerOf(i)
  return i % SIDE * UNITS_PER_METRE, math.floor(i / SIDE) * UNITS_PER_METRE, i % 7
end

local function brush(x, y, z)
  local x1, y1, z1 = x + UNITS_PER_METRE, y + UNITS_PER_METRE, z + UNITS_PER_METRE
  return "{\n"
    .. FACES:format(x, y, z, x, y1, z, x, y, z1)
    .. FACES:format(x1, y, z, x1, y, z1, x1, y1, z)
    .. FACES:format(x, y, z, x, y, z1, x1, y, z)
    .. FACES:format(x, y1, z, x1, y1, z, x, y1, z1)
    .. FACES:format(x, y, z, x1, y, z, x, y1, z)
    .. FACES:format(x, y, z1, x, y1, z1, x1, y, z1)
    .. "}\n"
end

-- Returns the seconds that it takes.
return function(count, isFromText)
  local world, brushes, parts = surefoot.newWorld(), {}, {}
  for i = 1, count do
    local x, y, z = cornerOf(i)
    brushes[i] = brush(x, y, z)
    parts[i] = {
      shape = "box",
      size = { 1, 1, 1 },
      position = { x / UNITS_PER_METRE, z / UNITS_PER_METRE, -y / UNITS_PER_METRE },
    }
  end
  local data = '{\n"classname" "worldspawn"\n' .. table.concat(brushes) .. "}\n"
  collectgarbage()
  local start = os.clock()
  if isFromText then
    assert(world:addScene("bench.map", { data = data }))
  else
    world:addCompound({ parts = parts })
  end
  return os.clock() - start
end
