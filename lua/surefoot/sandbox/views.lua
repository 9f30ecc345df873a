-- A mod gets views in place of `self`, `motion` and the ground's data. A view is an empty table whose metamethods
-- forward to the real table of the current call, and let only plain values through.
local changes = require("surefoot.sandbox.changes")
local check = require("surefoot.check")
local core = require("surefoot.core")
local hints = require("surefoot.sandbox.hints")
local motion = require("surefoot.motion")
local policy = require("surefoot.policy")

check.internal()
-- The count of instructions must not depend on what the JIT has compiled.
if jit then
  jit.off(true, true)
end

local callHost, meterQueries, type, WRITABLE = core.callHost, core.meterQueries, type, changes.WRITABLE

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
-- The methods of `motion` that search the world or call the game. The others cost only instructions.
local QUERY_COSTS = {
  emit = 1,
  findLedge = 8,
  findNeighbours = 1,
  fits = 1,
  immersion = 1,
  overlap = 1,
  raycast = 1,
  resize = 1,
  sensorPose = 1,
  sensorTop = 1,
  sensorVelocity = 1,
  setUp = 4,
  stopAtLedge = 32,
  sweep = 1,
  teleport = 4,
}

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

---@return table<any, true>
local function namesInSelf()
  local names = {}
  for _, owner in ipairs({ currentCall.policy, currentCall.code.functions }) do
    for name in pairs(owner) do
      names[name] = true
    end
  end
  return names
end

setmetatable(views.self, {
  __index = function(_, key)
    local value = currentCall.policy[key]
    if isData(value) then
      return value
    end
    return currentCall.code.functions[key] or hints.noteMiss("self", key, namesInSelf)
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

---@param name string
---@return function
local function undoable(name)
  return function(m, ...)
    changes.rememberBody(currentCall, m, currentCall.record)
    currentCall.hasTeleported = currentCall.hasTeleported or name == "teleport"
    return motion.METHODS[name](m, ...)
  end
end

---Makes the mod pay for the work of a function's queries, as well as for their number.
---@param query function
---@return function
local function metered(query)
  return function(m, ...)
    meterQueries(currentCall.record.character)
    return query(m, ...)
  end
end

---@param name string
local function failSelf(name)
  check.fail("call motion:%s with ':'", name)
end

---@type table<string, function>
local methods = {}
for name, method in pairs(motion.METHODS) do
  local cost, hostFunction = QUERY_COSTS[name] or 0, changes.BODY_METHODS[name] and undoable(name) or method
  hostFunction = cost > 0 and metered(hostFunction) or hostFunction
  methods[name] = function(self, ...)
    if self ~= views.motion then
      failSelf(name)
    end
    return callHost(cost, hostFunction, currentCall.motion, ...)
  end
end

local overlapped = {}

---Leaves the name of each object in `overlapped`, and returns how many there are.
---@param m surefoot.Motion
---@param shape surefoot.Shape
---@param x number
---@param y number
---@param z number
---@param mask? integer
---@return integer
local function findOverlappedNames(m, shape, x, y, z, mask)
  meterQueries(currentCall.record.character)
  for i, object in ipairs(motion.METHODS.overlap(m, shape, x, y, z, mask, overlapped)) do
    overlapped[i] = object:getName() or ""
  end
  return #overlapped
end

-- A mod never gets the game's objects, so its list has their names.
function methods.overlap(self, shape, x, y, z, mask, list)
  if self ~= views.motion then
    failSelf("overlap")
  end
  list = list == nil and {} or list
  if type(list) ~= "table" or not isData(list) then
    core.failValue("list", "a plain table", list)
  end
  local count = callHost(QUERY_COSTS.overlap, findOverlappedNames, currentCall.motion, shape, x, y, z, mask)
  local i = 1
  while i <= count or list[i] ~= nil do
    list[i], i = overlapped[i], i + 1
  end
  return list
end

---@return table<string, true>
local function namesInMotion()
  return motion.namesIn(currentCall.motion)
end

---@param m surefoot.Motion
---@param key string
---@return any
local function readField(m, key)
  local value = m[key]
  if value == nil and key ~= "groundMaterial" then
    hints.noteMiss("motion", key, namesInMotion)
  end
  return value
end

setmetatable(views.motion, {
  __index = function(_, key)
    local value = rawget(currentCall.motion, key)
    local kind = type(value)
    if SIMPLE[kind] then
      return value
    elseif key == "groundData" then
      return kind == "table" and groundData or nil
    elseif value == nil and type(key) == "string" then
      return (callHost(0, readField, currentCall.motion, key))
    end
    return methods[key]
  end,
  __newindex = function(_, key, value)
    local kind = WRITABLE[key]
    if not kind and (rawget(currentCall.motion, key) ~= nil or key == "mode" or key == "lastMode") then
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
