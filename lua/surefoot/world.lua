-- The Lua half of a world: its list of characters, its clock, and saving. The tick itself is in tick.lua.
local character = require("surefoot.character")
local addScene = require("surefoot.scene")
local check = require("surefoot.check")
local checkpoint = require("surefoot.checkpoint")
local core = require("surefoot.core")
local events = require("surefoot.events")
local level = require("surefoot.level")
local motion = require("surefoot.motion")
local snapshot = require("surefoot.snapshot")
local tick = require("surefoot.tick")

check.internal()

-- Frame times that should add up to a whole tick may fall short by this fraction of a tick, through rounding.
local CLOCK_ROUNDING = 1e-9
local DEFAULT_TICK_RATE, DEFAULT_MAX_TICKS = 60, 8
local MIN_TICK_RATE, MAX_TICK_RATE, MAX_TICKS_LIMIT = 0.1, 1e6, 1e6

---@class surefoot.WorldRecord
---@field characters surefoot.CharacterRecord[] Oldest first. Destroyed ones are dropped by the next step.
---@field motion surefoot.Motion
---@field tickRate number
---@field maxTicks integer
---@field ticksDue number The fraction of a tick that the last `update` left over.
---@field isStepping boolean
---@field nextCharacter integer While it is stepping, the index of the character that runs next.
---@field hasDestroyed boolean Whether the tick has met a destroyed character in the list.
---@field events surefoot.EventQueue
---@field failures surefoot.ModFailure[] The failures of mods that the game has not been told of yet.

---@class surefoot.World
local World = core.World

World.addLevel = level.add
World.addScene = addScene
World.step = tick.step

---@param settings? surefoot.CharacterSettings
---@return surefoot.Character
function World:newCharacter(settings)
  local characters = core.worldRecord(self).characters
  -- Make room in the list first: running out of memory must not leave a body in the world without its record.
  rawset(characters, #characters + 1, false)
  characters[#characters] = nil
  local record = character.new(self, settings)
  characters[#characters + 1] = record
  return record.character
end

---Runs the ticks that are due after a frame, and returns how many. Time beyond `maxTicks` is dropped.
---@param frameTime number
---@param beforeTick? fun(dt: number) The place to steer platforms.
---@param afterTick? fun(dt: number) The place to move bare controllers.
---@return integer ticks
function World:update(frameTime, beforeTick, afterTick)
  local record = core.worldRecord(self)
  check.number(frameTime, "frameTime", 0)
  if beforeTick ~= nil then
    check.type(beforeTick, "function", "beforeTick")
  end
  if afterTick ~= nil then
    check.type(afterTick, "function", "afterTick")
  end
  local dt = 1 / record.tickRate
  local due = record.ticksDue + frameTime * record.tickRate
  local whole = math.floor(due + CLOCK_ROUNDING)
  record.ticksDue = math.max(due - whole, 0)
  local ticks = 0
  while ticks < math.min(whole, record.maxTicks) and not self:isDestroyed() do
    if beforeTick then
      beforeTick(dt)
    end
    self:step(dt)
    if afterTick then
      afterTick(dt)
    end
    ticks = ticks + 1
  end
  core.setRenderFraction(self, record.ticksDue)
  return ticks
end

---The living characters. It raises an error during a step, when the state is only half updated.
---@param world surefoot.World
---@return surefoot.CharacterRecord[]
local function charactersBetweenSteps(world)
  local record = core.worldRecord(world)
  if record.isStepping then
    check.fail("the world cannot be saved or restored from within its own step")
  end
  tick.dropDestroyed(record)
  return record.characters
end

---Everything that changes with time, as a string. Equal states give equal bytes.
---@return string snapshot
function World:save()
  return snapshot.save(self, charactersBetweenSteps(self))
end

---Restores a snapshot of a world that has the same objects. If it fails, nothing changes.
---@param bytes string
---@param options? surefoot.RestoreOptions
---@return true? isRestored
---@return surefoot.RestoreReport|string|nil reportOrMessage There is a report only with `byId`.
function World:restore(bytes, options)
  local characters = charactersBetweenSteps(self)
  check.type(bytes, "string", "the snapshot")
  return snapshot.restore(self, characters, bytes, options)
end

---Remembers the whole world in memory, for `rewind`.
---@param old? surefoot.Checkpoint One of this world to use again, which makes no garbage.
---@return surefoot.Checkpoint
function World:checkpoint(old)
  local taken = checkpoint.take(self, charactersBetweenSteps(self), old)
  return taken
end

---Goes back to a checkpoint. It destroys what was made since, and brings back what was destroyed.
---@param taken surefoot.Checkpoint
function World:rewind(taken)
  checkpoint.rewind(self, charactersBetweenSteps(self), taken)
end

---@return number ticksPerSecond
function World:getTickRate()
  return core.worldRecord(self).tickRate
end

local world = {}

---@param settings? surefoot.WorldSettings
---@return surefoot.World
function world.new(settings)
  local given = type(settings) == "table" and settings or {}
  local tickRate, maxTicks = given.tickRate, given.maxTicks
  tickRate = tickRate == nil and DEFAULT_TICK_RATE or tickRate
  maxTicks = maxTicks == nil and DEFAULT_MAX_TICKS or maxTicks
  check.number(tickRate, "tickRate", MIN_TICK_RATE, MAX_TICK_RATE)
  check.number(maxTicks, "maxTicks", 1, MAX_TICKS_LIMIT)
  if maxTicks % 1 ~= 0 then
    core.failValue("maxTicks", "a whole number", maxTicks)
  end
  local record = {
    characters = {},
    motion = motion.new(),
    tickRate = tickRate,
    maxTicks = maxTicks,
    ticksDue = 0,
    isStepping = false,
    nextCharacter = 1,
    hasDestroyed = false,
    events = events.newQueue(),
    failures = {},
  }
  local made = core.newWorld(settings, record)
  return made -- Not a tail call, which would hide the caller's line from an error.
end

return world
