-- Checks and copies policies.
local check = require("surefoot.check")
local core = require("surefoot.core")

check.internal()

---A movement rule. Any other key is a setting.
---@class surefoot.Policy
---@field name string
---@field state? table Plain data that changes as it runs.
---@field tick? fun(self: any, motion: surefoot.Motion, state: any, dt: number)
---@field onLand? fun(self: any, motion: surefoot.Motion, state: any, impactSpeed: number)
---@field onLeaveGround? fun(self: any, motion: surefoot.Motion, state: any)
---@field onHit? fun(self: any, motion: surefoot.Motion, state: any, nx: number, ny: number, nz: number)
---@field onCrush? fun(self: any, motion: surefoot.Motion, state: any)
---@field [string] any

local policy = {}

policy.HOOKS = { "tick", "onLand", "onLeaveGround", "onHit", "onCrush" }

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
---@param default any
---@param limit? table Two numbers, or the strings to choose from.
local function checkSetting(value, name, default, limit)
  if type(default) == "number" then
    check.number(value, name, limit and limit[1] or 0, limit and limit[2])
    return
  end
  check.type(value, type(default), name)
  for _, choice in ipairs(limit or {}) do
    if value == choice then
      return
    end
  end
  if limit then
    core.failValue(name, 'one of "' .. table.concat(limit, '", "') .. '"', value)
  end
end

---Turns one of the library's rules into a function that takes changes to its settings.
---A number is from 0 to 1e7 unless the rule's `limits` say otherwise.
---@param rule surefoot.Policy
---@return fun(changes?: table): surefoot.Policy
function policy.constructor(rule)
  local defaults = {}
  for key, value in pairs(rule) do
    if key ~= "name" and key ~= "state" and key ~= "limits" and type(value) ~= "function" then
      defaults[key] = value
    end
  end
  return function(changes)
    local made = copyTable(rule, {})
    made.limits = nil
    if changes ~= nil then
      check.type(changes, "table", "the settings of " .. rule.name)
      check.keys(changes, defaults, rule.name)
      for key, value in pairs(changes) do
        checkSetting(value, rule.name .. "." .. key, defaults[key], rule.limits and rule.limits[key])
        made[key] = value
      end
    end
    return made
  end
end

return policy
