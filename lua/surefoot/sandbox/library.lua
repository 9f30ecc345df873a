-- The globals of a mod. They are the same on every Lua, and none can reach the game or run without a limit.
-- The instruction count does not see a loop in C, so each is charged for first, or is written here in Lua.
local check = require("surefoot.check")
local core = require("surefoot.core")
local maths = require("surefoot.maths")

check.internal()
-- JIT-compiled code does not run the debug hook that counts instructions.
if jit then
  jit.off(true, true)
end

local charge, select, type = core.charge, select, type
local unpack = table.unpack or rawget(_G, "unpack")

local MAX_RESULTS = 250
-- Copying this many bytes takes about as long as an instruction.
local BYTES_PER_INSTRUCTION = 16
-- The most bytes that `format` writes for a number, and for a byte that it escapes.
local NUMBER_WIDTH, ESCAPE_WIDTH = 420, 4

---@param from table
---@return table
local function copy(from)
  local copied = {}
  for name, value in pairs(from) do
    copied[name] = value
  end
  return copied
end

---@param from table
---@param names string
---@return table
local function pick(from, names)
  local picked = {}
  for name in names:gmatch("%S+") do
    picked[name] = from[name]
  end
  return picked
end

---@param bytes number
local function chargeText(bytes)
  charge(bytes / BYTES_PER_INSTRUCTION, bytes)
end

---@param first number
---@param last number
local function checkResults(first, last)
  check.number(first, "the first index")
  check.number(last, "the last index")
  if last - first >= MAX_RESULTS then
    check.fail("a mod may take at most %d values at once", MAX_RESULTS)
  end
  charge(last - first)
end

---Like `tostring`, but it never shows an address, which would differ from run to run.
---@param value any
---@return string
local function describe(value)
  local kind = type(value)
  if value ~= value then
    return "nan" -- Systems differ in how they write it, and in its sign.
  end
  return (kind == "string" or kind == "number" or kind == "boolean") and tostring(value) or kind
end

local MATHS_NAMES = "abs acos asin atan ceil cos deg exp floor fmod huge log max min modf pi pow rad sin sqrt tan"

local strings = { char = string.char, len = string.len }

for _, name in ipairs({ "lower", "reverse", "sub", "upper" }) do
  local transform = string[name]
  strings[name] = function(text, first, last)
    check.type(text, "string", "the text")
    local result = transform(text, first, last)
    charge(#result / BYTES_PER_INSTRUCTION)
    return result
  end
end

local byte, format, rep = string.byte, string.format, string.rep

---@param text string
---@param first? integer
---@param last? integer
---@return integer ...
function strings.byte(text, first, last)
  first = first or 1
  local bytes = strings.sub(text, first, last or first)
  checkResults(1, #bytes)
  return byte(bytes, 1, -1)
end

---@param text string
---@param count integer
---@return string
function strings.rep(text, count)
  check.type(text, "string", "the text")
  check.type(count, "number", "the count")
  chargeText(1.0 * #text * count)
  return text ~= "" and rep(text, count) or ""
end

---@param pattern string
---@param ... any
---@return string
function strings.format(pattern, ...)
  check.type(pattern, "string", "the format")
  local count, bytes = select("#", ...), #pattern
  checkResults(1, count)
  for i = 1, count do
    local value = select(i, ...)
    if type(value) ~= "number" and type(value) ~= "string" and type(value) ~= "boolean" and value ~= nil then
      core.failValue("a value to format", "a number, a string or a boolean", value)
    end
    bytes = bytes + NUMBER_WIDTH + (type(value) == "string" and ESCAPE_WIDTH * #value or 0)
  end
  chargeText(bytes)
  return format(pattern, ...)
end

local tables = {}

---@param list any[]
---@param ... any `[position,] value`
function tables.insert(list, ...)
  check.type(list, "table", "the list")
  local position, value = #list + 1, ...
  if select("#", ...) > 1 then
    position, value = ...
    check.number(position, "the position", 1, #list + 1)
  end
  for i = #list, position, -1 do
    list[i + 1] = list[i]
  end
  list[position] = value
end

---@param list any[]
---@param position? integer
---@return any
function tables.remove(list, position)
  check.type(list, "table", "the list")
  local last = #list
  position = position or last
  check.number(position, "the position", last > 0 and 1 or 0, last + 1)
  local removed = list[position]
  for i = position, last do
    list[i] = list[i + 1]
  end
  return removed
end

local concat, sortList = table.concat, core.sortList

---@param list (string|number)[]
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
function tables.concat(list, separator, first, last)
  check.type(list, "table", "the list")
  separator, first, last = separator or "", first or 1, last or #list
  check.type(separator, "string", "the separator")
  local bytes = 0
  for i = first, last do
    bytes = bytes + #separator + #describe(list[i])
  end
  chargeText(bytes)
  return concat(list, separator, first, last)
end

---@param a any
---@param b any
---@return boolean
local function isLess(a, b)
  return a < b
end

---Every comparison runs in Lua, so it is counted.
---@param list any[]
---@param isBefore? fun(a: any, b: any): boolean
function tables.sort(list, isBefore)
  check.type(list, "table", "the list")
  sortList(list, #list, isBefore and function(a, b)
    return isBefore(a, b)
  end or isLess)
end

---@param list any[]
---@param first? integer
---@param last? integer
---@return any ...
function tables.unpack(list, first, last)
  check.type(list, "table", "the list")
  first, last = first or 1, last or #list
  checkResults(first, last)
  return unpack(list, first, last)
end

local basics = pick(_G, "assert error ipairs select type")
basics.next, basics.pairs = core.nextInOrder, core.pairsInOrder
basics.tostring = describe

---@param value any
---@param base? integer
---@return number?
function basics.tonumber(value, base)
  charge(type(value) == "string" and #value or 0)
  if base then
    return tonumber(value, base)
  end
  return tonumber(value)
end

---@param write? fun(line: string)
---@return fun(...: any)
local function printWith(write)
  return function(...)
    local words = {}
    for i = 1, select("#", ...) do
      words[i] = describe((select(i, ...)))
    end
    if write then
      core.callHost(1, write, tables.concat(words, "\t"))
    end
  end
end

local library = { stringMethods = strings }

---@param write? fun(line: string) Where `print` goes.
---@return table
function library.newGlobals(write)
  local globals = copy(basics)
  globals.math, globals.string, globals.table = pick(maths, MATHS_NAMES), copy(strings), copy(tables)
  globals.surefoot = { newSphere = core.newSphere, newCapsule = core.newCapsule, newBox = core.newBox }
  globals.print = printWith(write)
  return globals
end

return library
