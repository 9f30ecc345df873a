-- Checks and copies policies.
local check = require("surefoot.check")
local core = require("surefoot.core")
local order = require("surefoot.policy_order")
local settings = require("surefoot.policy_settings")
local warnings = require("surefoot.warnings")

check.internal()

---A policy is a rule of movement. Any key that is not listed here is a setting.
---@class surefoot.Policy
---@field name string
---@field role? string What it does for the body. Other policies find it by this, as well as by its name.
---@field phase? surefoot.Phase Where it belongs in a list.
---@field priority? number Within a phase, the higher goes first.
---@field limits? table<string, any> What each setting may be.
---@field state? table Plain data that changes as it runs.
---@field tick? fun(self: any, motion: surefoot.Motion, state: any, dt: number)
---@field onLand? fun(self: any, motion: surefoot.Motion, state: any, impactSpeed: number)
---@field onLeaveGround? fun(self: any, motion: surefoot.Motion, state: any)
---@field onHit? fun(self: any, motion: surefoot.Motion, state: any, nx: number, ny: number, nz: number)
---@field onEnterMode? fun(self: any, motion: surefoot.Motion, state: any, mode: string, previous: string)
---@field onLeaveMode? fun(self: any, motion: surefoot.Motion, state: any, mode: string, next: string)
---@field afterMove? fun(self: any, motion: surefoot.Motion, state: any, dt: number)
---@field onCrush? fun(self: any, motion: surefoot.Motion, state: any)
---@field onRemove? fun(self: any, motion: surefoot.Motion, state: any)
---@field [string] any

local policy = {}

---The names of the functions that a policy may have.
policy.HOOKS =
  { "tick", "onLand", "onLeaveGround", "onHit", "onCrush", "onLeaveMode", "onEnterMode", "afterMove", "onRemove" }

---@type table<string, true>
policy.IS_HOOK = {}
for _, hook in ipairs(policy.HOOKS) do
  policy.IS_HOOK[hook] = true
end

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

-- A class may be built on other classes, but not on this many.
local MAX_CLASS_DEPTH = 16

---The keys and values of a policy, with those that it gets from its class.
---@param each table
---@return table
local function fieldsOf(each)
  local fields = {}
  for _ = 1, MAX_CLASS_DEPTH do
    for key, value in next, each do
      if fields[key] == nil then
        fields[key] = value
      end
    end
    local class = getmetatable(each)
    each = type(class) == "table" and rawget(class, "__index") --[[@as table]]
    if type(each) ~= "table" then
      break
    end
  end
  return fields
end

-- What other engines call a hook, where that is spelled nothing like ours.
local FOREIGN_HOOKS = { update = "tick", step = "tick", onUpdate = "tick", onTick = "tick", onCollide = "onHit" }

---Says which function of a policy looks like a hook that the policy lacks.
---@param fields table
---@return string? hint
function policy.findMisspeltHook(fields)
  local lacking, hints = {}, {}
  for _, hook in ipairs(policy.HOOKS) do
    lacking[hook] = fields[hook] == nil or nil
  end
  for key, value in pairs(fields) do
    local meant = type(key) == "string"
      and type(value) == "function"
      and (FOREIGN_HOOKS[key] or core.suggest(key, lacking))
    if meant and lacking[meant] and not policy.IS_HOOK[key] then
      hints[#hints + 1] = ('"%s" is not a hook, and is never called; did you mean "%s"?'):format(key, meant)
    end
  end
  table.sort(hints)
  return hints[1]
end

---@param original surefoot.Policy
---@param fields table
local function checkHooks(original, fields)
  local hasHook, hint = false, policy.findMisspeltHook(fields)
  for _, hook in ipairs(policy.HOOKS) do
    if original[hook] ~= nil then
      check.type(original[hook], "function", original.name .. "." .. hook)
      hasHook = true
    end
  end
  if not hasHook then
    local format = 'the policy "%s" does nothing: it needs a tick function, or a hook such as onLand%s'
    check.fail(format, original.name, hint and ". " .. hint or "")
  elseif hint then
    warnings.warn('in the policy "%s", %s', original.name, hint)
  end
end

---The built-in policies, each under its hooks. The same goes for the policies that were made from one, since a game
---may replace their hooks.
---@type table<function|surefoot.Policy, surefoot.Policy>
local builtIn = setmetatable({}, { __mode = "k" })

---The built-in policy that this one was made from, even if the game has renamed it or wrapped its `tick`.
---@param each surefoot.Policy
---@return surefoot.Policy?
function policy.builtInOf(each)
  local found = builtIn[each]
  for _, hook in ipairs(policy.HOOKS) do
    found = found or builtIn[each[hook]]
  end
  return found
end

---Whether all the code of a policy is surefoot's own.
---@param each surefoot.Policy
---@return boolean
function policy.isBuiltIn(each)
  for _, hook in ipairs(policy.HOOKS) do
    if each[hook] and not builtIn[each[hook]] then
      return false
    end
  end
  return true
end

-- A game may give these to a policy of its own after its players have saved.
local PLACE_KEYS = { role = true, phase = true, priority = true }

---The keys that a restore leaves to a policy although the snapshot lacks them. See csrc/binding/snapshot/table_read.h.
---@param each surefoot.Policy
---@return table|false
function policy.templateOf(each)
  return policy.builtInOf(each) or (type(each.role) == "string" or order.RANKS[each.phase] ~= nil) and PLACE_KEYS
end

---@param original surefoot.Policy
local function checkPolicy(original)
  check.type(original, "table", "a policy")
  check.type(original.name, "string", "a policy's name")
  if original.state ~= nil then
    check.type(original.state, "table", original.name .. ".state")
  end
end

---@param original surefoot.Policy
---@return surefoot.Policy
local function copyPolicy(original)
  local copies = {}
  local copy = copyTable(original, copies)
  local state = original.state
  if copy.state == nil and state ~= nil then -- It is its class's.
    copy.state = getmetatable(state) == nil and (copies[state] or copyTable(state, copies)) or state
  end
  builtIn[copy] = builtIn[original]
  return setmetatable(copy, getmetatable(original))
end

---For each character's copy of a policy, the state that it was copied from.
---@type table<surefoot.Policy, table>
local firstStates = setmetatable({}, { __mode = "k" })

---A new copy of the state that a character's policy began with.
---@param copy surefoot.Policy
---@return table
function policy.newFirstState(copy)
  return copyTable(firstStates[copy] or {}, {})
end

---Checks a policy, and returns a copy for one character.
---@param original surefoot.Policy
---@return surefoot.Policy
function policy.instantiate(original)
  checkPolicy(original)
  local fields = fieldsOf(original)
  checkHooks(original, fields)
  settings.warnOfLimits(fields)
  local copy = copyPolicy(original)
  copy.state, firstStates[copy] = copy.state or {}, original.state ~= copy.state and original.state or nil
  return copy
end

---Turns a policy into a function that makes a copy of it, with checked changes to its settings.
---@param template surefoot.Policy
---@return fun(changes?: table): surefoot.Policy
function policy.define(template)
  checkPolicy(template)
  checkHooks(template, fieldsOf(template))
  settings.checkLimits(fieldsOf(template))
  return function(changes)
    local made = copyPolicy(template)
    made.limits = nil
    for key, value in pairs(changes ~= nil and settings.readChanges(fieldsOf(template), changes) or {}) do
      made[key] = value
    end
    return made
  end
end

---The same for one of surefoot's own. No value in its state may be a table or become nil.
---@param template surefoot.Policy
---@return fun(changes?: table): surefoot.Policy
function policy.defineBuiltIn(template)
  builtIn[template] = template
  for _, hook in ipairs(policy.HOOKS) do
    builtIn[template[hook] or template] = template
  end
  policy.noteName(template.name)
  policy.noteName(template.role)
  policy.noteName("role:" .. template.role)
  return policy.define(template)
end

---The names and roles that any policy has had. Asking for one that a character lacks is no mistake.
---@type table<string, true>
policy.knownNames = {}
local isNewName = warnings.newMemory()

---@param name any
function policy.noteName(name)
  if isNewName(name) then
    policy.knownNames[name] = true
  end
end

return policy
