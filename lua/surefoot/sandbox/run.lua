-- Runs a mod's function within its budgets, and keeps watch on the memory that the mod holds between calls.
local core = require("surefoot.core")
local library = require("surefoot.sandbox.library")

local runSandboxed, isModRunning = core.runSandboxed, core.isModRunning

---One version of a mod's text, loaded.
---@class surefoot.ModCode
---@field chunkName string
---@field budgets surefoot.ModBudgets
---@field globals table
---@field functions table<any, function> Those of the policy that it returned.
---@field unweighed number The bytes that it has allocated since what it holds was last weighed.
---@field isOverweight? boolean

-- Rough sizes in bytes. They are the same on both Luas, so that a mod fails at the same point on each.
local OBJECT_BYTES, ENTRY_BYTES = 64, 32
-- What it holds is weighed each time that it has allocated this share of its budget.
local WEIGHING_SHARE = 0.25
local OVERWEIGHT = "it holds on to more than its budget of memory"

---@param code surefoot.ModCode
---@param value any
---@param reach fun(value: any)
local function reachWithin(code, value, reach)
  if type(value) == "table" and debug.getmetatable(value) == nil then
    for key, item in next, value do
      reach(key)
      reach(item)
    end
  elseif type(value) == "function" and debug.getinfo(value, "S").source == code.chunkName then
    for i = 1, debug.getinfo(value, "u").nups do
      reach((select(2, debug.getupvalue(value, i))))
    end
  end
end

---Weighs all that its globals and functions lead to.
---@param code surefoot.ModCode
---@return boolean
local function isOverweight(code)
  local seen, pending, bytes = {}, {}, 0
  local function reach(value)
    local kind = type(value)
    bytes = bytes + ENTRY_BYTES / 2
    if kind ~= "number" and kind ~= "boolean" and value ~= nil and not seen[value] then
      seen[value], pending[#pending + 1] = true, value
      bytes = bytes + OBJECT_BYTES + (kind == "string" and #value or 0)
    end
  end
  reach(code.globals)
  reach(code.functions)
  while #pending > 0 and bytes <= code.budgets.memory do
    reachWithin(code, table.remove(pending), reach)
  end
  return bytes > code.budgets.memory
end

-- Every string leads to the game's `string` table, so that way is shut while a mod runs.
local stringMetatable, hostMethods = debug.getmetatable(""), nil

---@param text string
---@param name any
---@return any
local function findStringMethod(text, name)
  if isModRunning() then
    return library.stringMethods[name]
  elseif type(hostMethods) == "function" then
    return hostMethods(text, name)
  end
  return hostMethods and hostMethods[name]
end

---@param code surefoot.ModCode
---@param f function
---@param ... any
---@return boolean isSound, any resultOrMessage
return function(code, f, ...)
  if code.isOverweight then
    return false, OVERWEIGHT
  end
  local budgets, methods = code.budgets, stringMetatable.__index
  if methods ~= findStringMethod then
    hostMethods = methods
  end
  stringMetatable.__index = findStringMethod
  local ran, isSound, result, allocated =
    pcall(runSandboxed, code.chunkName, budgets.instructions, budgets.queries, budgets.memory, f, ...)
  stringMetatable.__index = methods
  if not ran then
    error(isSound, 0)
  end
  code.unweighed = code.unweighed + allocated
  if code.unweighed > WEIGHING_SHARE * budgets.memory then
    code.unweighed, code.isOverweight = 0, isOverweight(code)
  end
  if isSound and code.isOverweight then
    return false, OVERWEIGHT
  end
  return isSound, result
end
