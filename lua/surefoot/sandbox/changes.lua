-- What a mod may change in `motion`. It is remembered before a call, checked after it, and undone if the mod failed.
local check = require("surefoot.check")

check.internal()

local abs, max = math.abs, math.max

---The values from before one call. These are reused, so a call makes no garbage.
---@class surefoot.ModJournal
---@field values table<string, any>
---@field pressed table<string, true>
---@field skipped table<string, true>
---@field resizes any[] The height, radius and anchor that undo each resize, in one flat list.
---@field resizeCount integer

local changes = {}

-- These ranges are narrow enough that later policies cannot turn a value into more than the move accepts.
local RATE, INPUT, FACTOR, FRACTION = { -1e6, 1e6 }, { -10, 10 }, { 0, 100 }, { 0, 1 }
-- stylua: ignore
local RANGES = {
  vx = RATE, vy = RATE, vz = RATE, ax = RATE, ay = RATE, az = RATE, dvx = RATE, dvy = RATE, dvz = RATE,
  moveX = INPUT, moveY = INPUT, moveZ = INPUT, speedScale = FACTOR, traction = FACTOR, launch = FRACTION,
}

local NUMBERS = {}
for key in pairs(RANGES) do
  NUMBERS[#NUMBERS + 1] = key
end
table.sort(NUMBERS)

---The type of each field that a mod may write.
---@type table<string, type>
changes.WRITABLE = { climbSteep = "boolean", deflect = "boolean" }
for key in pairs(RANGES) do
  changes.WRITABLE[key] = "number"
end

---@param from table
---@param to table
local function copySet(from, to)
  for key in next, to do
    to[key] = nil
  end
  for key in next, from do
    to[key] = true
  end
end

---@return surefoot.ModJournal
function changes.newJournal()
  return { values = {}, pressed = {}, skipped = {}, resizes = {}, resizeCount = 0 }
end

---@param journal surefoot.ModJournal
---@param m surefoot.Motion
---@param record surefoot.CharacterRecord
function changes.remember(journal, m, record)
  local values = journal.values
  for i = 1, #NUMBERS do
    local key = NUMBERS[i]
    values[key] = m[key]
  end
  values.climbSteep, values.deflect, values.grounded, journal.resizeCount = m.climbSteep, m.deflect, m.grounded, 0
  copySet(record.input.pressed, journal.pressed)
  copySet(record.skipped, journal.skipped)
end

---`motion:resize`, in a way that can be undone.
---@param journal surefoot.ModJournal
---@param m surefoot.Motion
---@param character surefoot.Character
---@param height number
---@param radius? number
---@param anchor? surefoot.Anchor
---@return boolean
function changes.resize(journal, m, character, height, radius, anchor)
  local oldHeight, oldRadius = character:getHeight(), character:getRadius()
  local hasRoom = m:resize(height, radius, anchor)
  if hasRoom then
    local resizes, at = journal.resizes, 3 * journal.resizeCount
    resizes[at + 1], resizes[at + 2], resizes[at + 3] = oldHeight, oldRadius, anchor or "foot"
    journal.resizeCount = journal.resizeCount + 1
  end
  return hasRoom
end

---The greatest speed along an axis, at the start of the tick or at its end.
---@param v table
---@param dt number
---@return number
local function topSpeed(v, dt)
  local x, y, z = v.vx + v.ax * dt + v.dvx, v.vy + v.ay * dt + v.dvy, v.vz + v.az * dt + v.dvz
  return max(abs(x), abs(y), abs(z), abs(v.vx), abs(v.vy), abs(v.vz))
end

---@param journal surefoot.ModJournal
---@param m surefoot.Motion
---@param dt number
---@param maxSpeed number
---@return string? problem
function changes.findProblem(journal, m, dt, maxSpeed)
  local values, hasChanged = journal.values, false
  for i = 1, #NUMBERS do
    local key = NUMBERS[i]
    local value, range = m[key], RANGES[key]
    if value ~= values[key] then
      hasChanged = true
      if not (value >= range[1] and value <= range[2]) then
        return ("motion.%s must be from %g to %g, got %g"):format(key, range[1], range[2], value)
      end
    end
  end
  local speed = hasChanged and topSpeed(m, dt) or 0
  if speed > maxSpeed and speed > topSpeed(values, dt) then
    return ("it asked for a speed of %g, and maxSpeed is %g"):format(speed, maxSpeed)
  end
end

---@param journal surefoot.ModJournal
---@param m surefoot.Motion
---@param record surefoot.CharacterRecord
function changes.undo(journal, m, record)
  local resizes = journal.resizes
  for at = 3 * journal.resizeCount, 3, -3 do
    m:resize(resizes[at - 2], resizes[at - 1], resizes[at])
  end
  for key, value in pairs(journal.values) do
    m[key] = value
  end
  copySet(journal.pressed, record.input.pressed)
  copySet(journal.skipped, record.skipped)
end

return changes
