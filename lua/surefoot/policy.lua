-- Checks and copies policies.
local check = require("surefoot.check")
local core = require("surefoot.core")

check.internal()

---A policy is a rule of movement. Any key that is not listed here is a setting.
---@class surefoot.Policy
---@field name string
---@field state? table Plain data that changes as it runs.
---@field tick? fun(self: any, motion: surefoot.Motion, state: any, dt: number)
---@field onLand? fun(self: any, motion: surefoot.Motion, state: any, impactSpeed: number)
---@field onLeaveGround? fun(self: any, motion: surefoot.Motion, state: any)
---@field onHit? fun(self: any, motion: surefoot.Motion, state: any, nx: number, ny: number, nz: number)
---@field onCrush? fun(self: any, motion: surefoot.Motion, state: any)
---@field onRemove? fun(self: any, motion: surefoot.Motion, state: any)
---@field [string] any

local policy = {}

---The names of the functions that a policy may have.
policy.HOOKS = { "tick", "onLand", "onLeaveGround", "onHit", "onCrush", "onRemove" }

---Copies plain tables all the way down. A table with a metatable is one of the game's objects, and is shared.
---@param original table
---@param copies table<table, table>
---@return table
local function copyTable(original, copies)
  local copy = {}
  copies[original] = copy
  for key, value in pairs(original) do
    if type(value) == "table" and getmetatable(value) == nil then
      value = copies[value] or copyTable(value, copies)
    end
    copy[key] = value
  end
  return copy
end

---Checks a policy, and returns a copy for one character.
---@param original surefoot.Policy
---@return surefoot.Policy
function policy.instantiate(original)
  check.type(original, "table", "a policy")
  check.type(original.name, "string", "a policy's name")
  local hasHook = false
  for _, hook in ipairs(policy.HOOKS) do
    if original[hook] ~= nil then
      check.type(original[hook], "function", original.name .. "." .. hook)
      hasHook = true
    end
  end
  if not hasHook then
    check.fail('the policy "%s" does nothing: it needs a tick function, or a hook such as onLand', original.name)
  end
  local copy = setmetatable(copyTable(original, {}), getmetatable(original))
  copy.state = copy.state == nil and {} or copy.state
  check.type(copy.state, "table", original.name .. ".state")
  return copy
end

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

---@param value any
---@param name string
---@param default any
---@param limit? any The lowest and highest number, the strings to choose from, or a name in `readTable`.
---@return any
local function readSetting(value, name, default, limit)
  if type(default) == "number" then
    check.number(value, name, limit and limit[1] or 0, limit and limit[2])
    return value
  end
  check.type(value, type(default), name)
  if type(default) == "table" then
    return readTable[limit](value, name)
  end
  for _, choice in ipairs(limit or { value }) do
    if value == choice then
      return value
    end
  end
  return core.failValue(name, 'one of "' .. table.concat(limit, '", "') .. '"', value)
end

---The built-in policies, each under its name and under its `tick` function.
---@type table<string|function, surefoot.Policy>
local templates = {}

---The built-in policy that this one was made from, even if the game has renamed it or wrapped its `tick`.
---@param each surefoot.Policy
---@return surefoot.Policy?
function policy.templateOf(each)
  return templates[each.tick] or templates[each.name]
end

---Turns a built-in policy into a function that makes a copy of it, with changes to its settings.
---A number is from 0 to 1e7 unless the policy's `limits` say otherwise.
---@param template surefoot.Policy
---@return fun(changes?: table): surefoot.Policy
function policy.constructor(template)
  templates[template.name], templates[template.tick or template.name] = template, template
  local defaults = {}
  for key, value in pairs(template) do
    if key ~= "name" and key ~= "state" and key ~= "limits" and type(value) ~= "function" then
      defaults[key] = value
    end
  end
  return function(changes)
    local made = copyTable(template, {})
    made.limits = nil
    if changes ~= nil then
      check.type(changes, "table", "the settings of " .. template.name)
      check.keys(changes, defaults, template.name)
      for key, value in pairs(changes) do
        made[key] =
          readSetting(value, template.name .. "." .. key, defaults[key], template.limits and template.limits[key])
      end
    end
    return made
  end
end

return policy
