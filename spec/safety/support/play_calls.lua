-- Runs a program from random_calls.lua. Returns nothing, or the number of the line that failed and why.
local load = require("spec.support.load")
local surefoot = require("surefoot")

-- Callbacks act this many times a line, so that those which cause each other come to an end.
local ACTIONS_A_LINE = 6

-- What a program may rightly be told, since it is written without looking at the world.
local FAIR_REFUSALS = {
  "has been destroyed",
  "may only read",
  "cannot be called from",
  "from within one of its callbacks",
  "within its own step",
  "from within a step",
  "reaches beyond",
  "motion%.d?[va][xyz] must be a number from [^,]*, got %-?%d",
  "^line %d+:1: attempt to index", -- an object whose line was refused
}

local GETTERS = {
  "getPosition",
  "getRenderPosition",
  "getRotation",
  "getRenderRotation",
  "getVelocity",
  "getAngularVelocity",
  "getRelativeVelocity",
  "getGroundNormal",
  "getGroundVelocity",
  "getGroundTurn",
  "getDisplacement",
  "getAverageVelocity",
  "getStepOffset",
  "getUp",
  "getTrace",
}

local function isFinite(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "number" and value - value ~= 0 then
      return false
    end
    for _, inner in next, type(value) == "table" and value or {} do
      if not isFinite(inner) then
        return false
      end
    end
  end
  return true
end

local function findNonFinite(object)
  for _, getter in ipairs(GETTERS) do
    if object[getter] and not isFinite(object[getter](object)) then
      return getter
    end
  end
  for i = 1, object.getContact and object:getContactCount() or 0 do
    if not isFinite(object:getContact(i)) then
      return "getContact"
    end
  end
end

local function isFair(message)
  for _, pattern in ipairs(FAIR_REFUSALS) do
    if tostring(message):find(pattern) then
      return true
    end
  end
  return false
end

return function(lines, beforeLine)
  local actionsLeft, fault
  local scope = { surefoot = surefoot, math = math, assert = assert, o = {}, saved = {}, checkpoints = {}, states = {} }
  function scope.see(...)
    fault = fault or not isFinite(...) and "a result is not finite"
  end
  function scope.may()
    actionsLeft = actionsLeft - 1
    return actionsLeft >= 0
  end
  for number, line in ipairs(lines) do
    if beforeLine then
      beforeLine(line)
    end
    actionsLeft = ACTIONS_A_LINE
    local ok, message = pcall(assert(load(line, "=line " .. number, "t", scope)))
    fault = fault or not ok and not isFair(message) and message
    for index, object in pairs(scope.o) do
      local getter = not object:isDestroyed() and findNonFinite(object)
      fault = fault or getter and ("o[%d]:%s() is not finite"):format(index, getter)
    end
    if fault then
      return number, fault
    end
  end
end
