-- A mod gets views in place of `self`, `motion` and the ground's data. A view is an empty table whose metamethods
-- forward to the real table of the current call, and let only plain values through.
local changes = require("surefoot.sandbox.changes")
local check = require("surefoot.check")
local core = require("surefoot.core")
local policy = require("surefoot.policy")

check.internal()
-- The count of instructions must not depend on what the JIT has compiled.
if jit then
  jit.off(true, true)
end

local callHost, type, WRITABLE = core.callHost, type, changes.WRITABLE

---@class surefoot.ModCall: surefoot.ModJournal
---@field code surefoot.ModCode
---@field policy surefoot.Policy
---@field motion surefoot.Motion
---@field record surefoot.CharacterRecord

local views = { self = {}, motion = {} }

---The keys of a mod's policy that are surefoot's own.
views.RESERVED = { reload = true, reloadIfChanged = true, switchedOff = true, textChecksum = true }

-- The other keys that a mod may not set.
local FIXED = { name = true, state = true }
for _, hook in ipairs(policy.HOOKS) do
  FIXED[hook] = true
end

local SIMPLE = { boolean = true, number = true, string = true }
-- The methods of `motion` that search the world. The others cost only instructions.
local QUERY_COSTS =
  { findNeighbours = 1, fits = 1, immersion = 1, raycast = 1, resize = 1, sensorTop = 1, stopAtLedge = 32, sweep = 1 }

---The call that is running. All mods share the views, so a view that a mod keeps cannot reach an earlier call.
---@type surefoot.ModCall
local currentCall

---Points the views at a call. Returns the previous call, to be set again afterwards.
---@param new surefoot.ModCall
---@return surefoot.ModCall
function views.setCall(new)
  local old = currentCall
  currentCall = new
  return old
end

---@param value any
---@return boolean
local function isData(value)
  return SIMPLE[type(value)] or (type(value) == "table" and debug.getmetatable(value) == nil)
end

setmetatable(views.self, {
  __index = function(_, key)
    local value = currentCall.policy[key]
    if isData(value) then
      return value
    end
    return currentCall.code.functions[key]
  end,
  __newindex = function(_, key, value)
    if type(key) ~= "string" then
      core.failValue("a setting's name", "a string", key)
    elseif
      FIXED[key]
      or views.RESERVED[key]
      or not (currentCall.policy[key] == nil or isData(currentCall.policy[key]))
    then
      check.fail("a mod may not set self.%s", key)
    elseif value ~= nil and not isData(value) then
      core.failValue("self." .. key, "plain data", value)
    end
    currentCall.policy[key] = value
  end,
})

---@param m surefoot.Motion
---@param key any
---@return any
local function readGroundData(m, key)
  if type(m.groundData) == "table" then
    return m.groundData[key]
  end
  return nil
end

local groundData = setmetatable({}, {
  __index = function(_, key)
    return (callHost(0, readGroundData, currentCall.motion, key))
  end,
  __newindex = function()
    check.fail("a mod may not change motion.groundData")
  end,
})

---@param m surefoot.Motion
---@param ... any
---@return boolean
local function resize(m, ...)
  return changes.resize(currentCall, m, currentCall.record.character, ...)
end

---@type table<string, function>
local methods = {}

---@param name string
---@param method function
---@return function
local function wrapMethod(name, method)
  local cost = QUERY_COSTS[name] or 0
  methods[name] = function(self, ...)
    if self ~= views.motion then
      check.fail("call motion:%s with ':'", name)
    end
    return callHost(cost, name == "resize" and resize or method, currentCall.motion, ...)
  end
  return methods[name]
end

setmetatable(views.motion, {
  __index = function(_, key)
    local value = currentCall.motion[key]
    local kind = type(value)
    if SIMPLE[kind] then
      return value
    elseif key == "groundData" then
      return kind == "table" and groundData or nil
    end
    return kind == "function" and (methods[key] or wrapMethod(key, value)) or nil
  end,
  __newindex = function(_, key, value)
    local kind = WRITABLE[key]
    if not kind and currentCall.motion[key] ~= nil then
      check.fail("motion.%s may only be read", key)
    elseif not kind then
      core.failKey("motion", WRITABLE, key)
    elseif type(value) ~= kind or (kind == "number" and value - value ~= 0) then
      core.failValue("motion." .. key, kind == "number" and "a finite number" or "a boolean", value)
    end
    -- Store a float, because integer arithmetic wraps around on Lua 5.4.
    currentCall.motion[key] = kind == "number" and value * 1.0 or value
  end,
})

return views
