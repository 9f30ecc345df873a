-- Checks the options of `readLevel`, `addLevel` and `addScene`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local matrix = require("surefoot.level.matrix")

check.internal()

---@class surefoot.LevelOptions
---@field data? string the file's bytes; the path then only names the format
---@field read? fun(path: string): string?, any fetches files, in place of the disk and love.filesystem
---@field scale? number|table|userdata a number or a vector, applied after `upAxis`
---@field upAxis? "y"|"z" the file's up, which becomes +Y

---@class surefoot.AddLevelOptions: surefoot.LevelOptions
---@field [string] any a collider's keys

local options = {}

local MAX_SCALE = 1e7

---@param words string
---@return table<string, true>
function options.setOf(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

options.READING = " data read scale upAxis "
options.POSE = " position rotation "
-- The keys of a collider that many can share. `id` is not one.
options.SHARED =
  " type mass centerOfMass friction restitution layer mask sensor detectDynamic oneWay ride name material userData "

---@param vector any
---@return any, any, any
local function components(vector)
  if vector.x then
    return vector.x, vector.y, vector.z
  end
  return vector[1], vector[2], vector[3]
end

---@param scale any
---@return number[]
local function checkScale(scale)
  local factors = type(scale) == "number" and { scale, scale, scale } or { select(2, pcall(components, scale)) }
  for axis = 1, 3 do
    local factor = factors[axis]
    if type(factor) ~= "number" or factor ~= factor or factor == 0 or math.abs(factor) > MAX_SCALE then
      check.fail("scale must be a number or a vector, with no part zero, NaN or beyond 1e7")
    end
  end
  return factors
end

---@param path any
---@param given any
---@param keys table<string, true>
---@param what string
---@return surefoot.AddLevelOptions
function options.check(path, given, keys, what)
  check.type(path, "string", "path")
  if given == nil then
    return {}
  end
  check.type(given, "table", "options")
  check.keys(given, keys, what)
  if given.data ~= nil then
    check.type(given.data, "string", "data")
  end
  if given.read ~= nil then
    check.type(given.read, "function", "read")
  end
  if given.upAxis ~= nil and given.upAxis ~= "y" and given.upAxis ~= "z" then
    check.fail('upAxis must be "y" or "z", got %s', tostring(given.upAxis))
  end
  if given.scale ~= nil then
    checkScale(given.scale)
  end
  return given
end

---The transform that makes a file Y-up, and scales it.
---@param given surefoot.LevelOptions
---@param format surefoot.level.Format
---@return surefoot.Matrix
function options.fileMatrix(given, format)
  local scale = checkScale(given.scale or format.scale or 1)
  local x, y, z = scale[1] + 0.0, scale[2] + 0.0, scale[3] + 0.0
  if (given.upAxis or format.upAxis) == "z" then
    return { x, 0, 0, 0, 0, 0, y, 0, 0, -z, 0, 0 }
  end
  return matrix.scaling(x, y, z)
end

---Raises an error for a wrong value among a collider's keys. A collider in a world of its own does the checking.
---Returns the transform that `position` and `rotation` give.
---@param given surefoot.AddLevelOptions
---@return surefoot.Matrix
function options.checkColliderKeys(given)
  local sample = { radius = 1 }
  for key in (options.POSE .. options.SHARED .. "id"):gmatch("%S+") do
    sample[key] = given[key]
  end
  local world = core.newWorld(nil, {} --[[@as any]])
  local collider = world:addSphere(sample)
  local pose = matrix.fromPose({ collider:getPosition() }, { collider:getRotation() })
  world:destroy()
  return pose
end

return options
