-- Checks a policy's settings against their defaults and the policy's `limits`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local order = require("surefoot.policy_order")
local warnings = require("surefoot.warnings")

check.internal()

local settings = {}

-- The keys of a policy that hold data, but that no game sets. The last two are a mod's.
local NOT_SETTINGS = { name = true, state = true, limits = true, switchedOff = true, textChecksum = true }
-- The settings that any policy may be given, with the limits of those that have some.
local COMMON_DEFAULTS = { role = "", phase = "", priority = 0 }
local COMMON_LIMITS = { phase = order.PHASES, priority = { -1e7, 1e7 } }
local LARGEST_NUMBER = 1e7

---@param value any
---@param name string
---@return number[]
local function readPoint(value, name)
  local kind = type(value)
  if kind ~= "table" and kind ~= "userdata" and kind ~= "cdata" then
    core.failValue(name, "a vector", value)
  end
  local point = value.x ~= nil and { value.x, value.y, value.z } or { value[1], value[2], value[3] }
  for i = 1, 3 do
    check.number(point[i], ("%s[%d]"):format(name, i))
  end
  return point
end

-- Readers for the settings that are tables, by the name that a policy's `limits` give. Each returns a plain copy.
local readTable = {}

---@param list table
---@param name string
---@return number[][]
function readTable.points(list, name)
  local points = {}
  for i, point in ipairs(list) do
    points[i] = readPoint(point, ("%s[%d]"):format(name, i))
  end
  for key in pairs(list) do
    if not points[key] then
      check.fail("%s must be a list of vectors with no gaps, but it has the key %s", name, tostring(key))
    end
  end
  return points
end

---@param numbers table
---@param name string
---@return table<string, number>
function readTable.numbersByName(numbers, name)
  local copy = {}
  for key, value in pairs(numbers) do
    check.type(key, "string", "a key of " .. name)
    check.number(value, name .. "." .. key, 0)
    copy[key] = value
  end
  return copy
end

---Whether a limit has the form that a setting with this default needs.
---@param limit any
---@param default any
---@return boolean
local function suits(limit, default)
  if type(default) == "table" then
    return readTable[limit] ~= nil
  end
  local isList = type(limit) == "table" and type(limit[1]) == type(default) and type(default) ~= "boolean"
  return isList and (type(default) == "string" or (type(limit[2]) == "number" and limit[1] <= limit[2]))
end

---@param value any
---@param name string
---@param default any
---@param limit? any The lowest and highest number, the strings to choose from, or a name in `readTable`.
---@return any
local function readSetting(value, name, default, limit)
  if type(default) == "number" then
    check.number(value, name, limit and limit[1] or default < 0 and -LARGEST_NUMBER or 0, limit and limit[2])
    return value
  end
  check.type(value, type(default), name)
  if limit == nil then
    return value
  elseif type(default) == "table" then
    return readTable[limit](value, name)
  end
  for _, choice in ipairs(limit) do
    if value == choice then
      return value
    end
  end
  return core.failValue(name, 'one of "' .. table.concat(limit, '", "') .. '"', value)
end

---@param fields table The keys and values of a policy.
---@return table<string, any>
local function defaultsIn(fields)
  local defaults = {}
  for key, value in pairs(fields) do
    if type(key) == "string" and not NOT_SETTINGS[key] and type(value) ~= "function" and key:sub(1, 2) ~= "__" then
      defaults[key] = value
    end
  end
  return defaults
end

---Raises unless each of a policy's limits suits a setting, and holds for its default.
---@param fields table
function settings.checkLimits(fields)
  local name, defaults = fields.name, defaultsIn(fields)
  if fields.limits ~= nil then
    check.type(fields.limits, "table", name .. ".limits")
    check.keys(fields.limits, defaults, name .. ".limits")
  end
  for key, limit in pairs(fields.limits or {}) do
    if not suits(limit, defaults[key]) then
      local form = '{ lowest, highest }, a list of strings, "points" or "numbersByName", to suit its default'
      core.failValue(name .. ".limits." .. key, form, limit)
    end
    readSetting(defaults[key], name .. "." .. key, defaults[key], limit)
  end
end

---For a policy that no constructor has made. Its `limits` may mean something else, so this only warns.
---@param fields table
function settings.warnOfLimits(fields)
  for key, limit in pairs(type(fields.limits) == "table" and fields.limits or {}) do
    local value = fields[key]
    local default = type(limit) == "table" and limit[1] or {}
    if value ~= nil and type(key) == "string" and suits(limit, default) then
      local isValid, problem = pcall(readSetting, value, fields.name .. "." .. key, default, limit)
      if not isValid then
        warnings.warn("%s", (tostring(problem):gsub("^.-:%d+: ", "")))
      end
    end
  end
end

---Checks the changes that a game asks for, and returns their values.
---@param fields table
---@param changes any
---@return table<string, any>
function settings.readChanges(fields, changes)
  local defaults, limits, values = defaultsIn(fields), fields.limits or {}, {}
  for key, default in pairs(COMMON_DEFAULTS) do
    defaults[key] = defaults[key] or default
  end
  check.type(changes, "table", "the settings of " .. fields.name)
  check.keys(changes, defaults, fields.name)
  for key, value in pairs(changes) do
    values[key] = readSetting(value, fields.name .. "." .. key, defaults[key], limits[key] or COMMON_LIMITS[key])
  end
  return values
end

return settings
