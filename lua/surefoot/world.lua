-- The world's tick and its clock.
local character = require("surefoot.character")
local check = require("surefoot.check")
local core = require("surefoot.core")
local level = require("surefoot.level")
local motion = require("surefoot.motion")
local snapshot = require("surefoot.snapshot")
local tickCharacter = require("surefoot.tick")

check.internal()

-- Frame times that should add up to a whole tick may fall this share of one short.
local CLOCK_ROUNDING = 1e-9

---@class surefoot.WorldRecord
---@field characters surefoot.CharacterRecord[] Oldest first. Those destroyed are dropped by the next step.
---@field motion surefoot.Motion
---@field tickRate number
---@field maxTicks integer
---@field ticksDue number
---@field next integer The character that the step under way takes next, or 0 between steps.
---@field hasDestroyed boolean
---@field failures surefoot.ModFailure[] Yet to be reported.

---@class surefoot.World
local World = core.World

World.addLevel = level.add

---@param settings? surefoot.CharacterSettings
---@return surefoot.Character
function World:newCharacter(settings)
  local characters = core.worldRecord(self).characters
  -- The list grows first, since nothing may fail once the body is in the world.
  rawset(characters, #characters + 1, false)
  characters[#characters] = nil
  local record = character.new(self, settings)
  characters[#characters + 1] = record
  return record.character
end

---@param record surefoot.WorldRecord
---@param last integer
---@param dt number
local function tickCharacters(record, last, dt)
  local characters, m = record.characters, record.motion
  for i = record.next, last do
    record.next = i + 1
    if not tickCharacter(characters[i], m, dt) then
      record.hasDestroyed = true
    end
  end
end

---@param record surefoot.WorldRecord
local function dropDestroyed(record)
  local characters, kept = record.characters, 0
  for i = 1, #characters do
    local each = characters[i]
    characters[i] = nil
    if not each.character:isDestroyed() then
      kept = kept + 1
      characters[kept] = each
    end
  end
  if record.hasDestroyed then
    record.hasDestroyed = false
    rawset(record.motion, "_record", nil)
  end
end

---One tick: colliders move, every controller is freed and carried, and every character runs its policies.
---@param dt number
function World:step(dt)
  local record = core.worldRecord(self)
  if record.next ~= 0 then
    check.fail("the world cannot step from within its own step")
  end
  if not core.checkStep(self, dt) then
    return
  end
  -- An error in one callback or policy does not cost the other characters their tick.
  local last = #record.characters
  record.next = 1
  local isSound, firstError = pcall(core.step, self, dt)
  while record.next <= last do
    local from = record.next
    local ok, message = pcall(tickCharacters, record, last, dt)
    if isSound and not ok then
      isSound, firstError = false, message
    end
    record.next = record.next > from and record.next or from + 1
  end
  record.next = 0
  if record.hasDestroyed then
    dropDestroyed(record)
  end
  while record.failures[1] do
    local ok, message = pcall(character.reportFailure, table.remove(record.failures, 1))
    if isSound and not ok then
      isSound, firstError = false, message
    end
  end
  if not isSound then
    error(firstError, 0)
  end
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
  core.setRenderShare(self, record.ticksDue)
  return ticks
end

---@param world surefoot.World
---@return surefoot.CharacterRecord[]
local function charactersAtRest(world)
  local record = core.worldRecord(world)
  if record.next ~= 0 then
    check.fail("the world cannot be saved or restored from within its own step")
  end
  dropDestroyed(record)
  return record.characters
end

---All that changes with time, as a string. Equal states give equal bytes.
---@return string snapshot
function World:save()
  return snapshot.save(self, charactersAtRest(self))
end

---Goes back to a snapshot of a world with the same objects, wholly or not at all.
---@param bytes string
---@return true? isRestored, string? message
function World:restore(bytes)
  local characters = charactersAtRest(self)
  check.type(bytes, "string", "the snapshot")
  return snapshot.restore(self, characters, bytes)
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
  tickRate, maxTicks = tickRate == nil and 60 or tickRate, maxTicks == nil and 8 or maxTicks
  check.number(tickRate, "tickRate", 0.1, 1e6)
  check.number(maxTicks, "maxTicks", 1, 1e6)
  if maxTicks % 1 ~= 0 then
    core.failValue("maxTicks", "a whole number", maxTicks)
  end
  local record = { characters = {}, motion = motion.new(), tickRate = tickRate, maxTicks = maxTicks }
  record.ticksDue, record.next, record.hasDestroyed, record.failures = 0, 0, false, {}
  local made = core.newWorld(settings, record)
  return made
end

return world
