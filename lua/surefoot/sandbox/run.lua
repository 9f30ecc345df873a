-- Runs a mod's function within its budgets, and limits the memory that the mod holds between calls.
local core = require("surefoot.core")
local hints = require("surefoot.sandbox.hints")
local library = require("surefoot.sandbox.library")

local runSandboxed, isModRunning = core.runSandboxed, core.isModRunning

---One version of a mod's text, loaded.
---@class surefoot.ModCode
---@field text string
---@field chunkName string
---@field budgets surefoot.ModBudgets
---@field globals table
---@field functions table<any, function> The functions of the policy that it returned.
---@field bytesSinceMeasured number What it has allocated since the memory that it holds was last measured.
---@field holdsTooMuch? boolean

-- Rough sizes in bytes. They are the same on both Luas, so that a mod fails at the same point on each.
local OBJECT_BYTES, ENTRY_BYTES = 64, 32
-- The memory that it holds is measured each time that it has allocated this fraction of its budget.
local MEASURING_FRACTION = 0.25
local HOLDS_TOO_MUCH = "it holds on to more than its budget of memory"

---Calls `reach` with each value that a plain table, or one of the mod's functions, refers to.
---@param code surefoot.ModCode
---@param value any
---@param reach fun(value: any)
local function visitReferences(code, value, reach)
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

---Measures everything that can be reached from its globals and functions.
---@param code surefoot.ModCode
---@return boolean
local function holdsTooMuch(code)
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
    visitReferences(code, table.remove(pending), reach)
  end
  return bytes > code.budgets.memory
end

-- Any string leads to the game's `string` table through its metatable. While a mod runs, `findStringMethod` takes
-- the place of that table, and `hostMethods` remembers it for the game's own code.
local stringMetatable, hostMethods = debug.getmetatable(""), nil

---@return table
local function stringMethodNames()
  return library.stringMethods
end

---@param text string
---@param name any
---@return any
local function findStringMethod(text, name)
  if isModRunning() then
    return library.stringMethods[name] or hints.noteMiss("string", name, stringMethodNames)
  elseif type(hostMethods) == "function" then
    return hostMethods(text, name)
  end
  return hostMethods and hostMethods[name]
end

---@param code surefoot.ModCode
---@param f function
---@param ... any
---@return boolean succeeded, any resultOrMessage
return function(code, f, ...)
  if code.holdsTooMuch then
    return false, HOLDS_TOO_MUCH
  end
  local budgets, methods = code.budgets, stringMetatable.__index
  if methods ~= findStringMethod then
    hostMethods = methods
  end
  stringMetatable.__index = findStringMethod
  local ran, succeeded, result, allocated = pcall(
    runSandboxed,
    code.chunkName,
    budgets.instructions,
    budgets.queries,
    budgets.queryWork,
    budgets.memory,
    f,
    ...
  )
  stringMetatable.__index = methods
  if not ran then
    error(succeeded, 0) -- Not the mod's error, but that of `runSandboxed` itself.
  end
  if not succeeded then
    result = hints.addTo(code, result)
  end
  hints.noteMiss(nil)
  code.bytesSinceMeasured = code.bytesSinceMeasured + allocated
  if code.bytesSinceMeasured > MEASURING_FRACTION * budgets.memory then
    code.bytesSinceMeasured, code.holdsTooMuch = 0, holdsTooMuch(code)
  end
  if succeeded and code.holdsTooMuch then
    return false, HOLDS_TOO_MUCH
  end
  return succeeded, result
end
