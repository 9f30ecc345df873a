-- Checks arguments. As in the C half, an error names the argument and points at the game's own line.
require("surefoot.loader").loadCore()
local core = require("surefoot.core")

local check = {}

-- The largest size of a number that the API takes, unless a call says otherwise.
local LIMIT = 1e7

---Marks the calling file as part of surefoot, so that errors point past it.
function check.internal()
  core.markInternal(2)
end

core.markInternal(1)

---@param format string
---@param ... any
function check.fail(format, ...)
  core.fail(format:format(...))
end

---@param value any
---@param expected type
---@param name string
function check.type(value, expected, name)
  if type(value) ~= expected then
    core.failValue(name, "a " .. expected, value)
  end
end

---@param value any
---@param name string
---@param low? number -1e7 if left out
---@param high? number 1e7 if left out
function check.number(value, name, low, high)
  low, high = low or -LIMIT, high or LIMIT
  if type(value) ~= "number" or not (value >= low and value <= high) then
    core.failValue(name, ("a number from %g to %g"):format(low, high), value)
  end
end

---@param x any
---@param y any
---@param z any
function check.xyz(x, y, z)
  check.number(x, "x")
  check.number(y, "y")
  check.number(z, "z")
end

---Refuses a key that is not in `allowed`, and suggests the nearest.
---@param given table
---@param allowed table<string, any>
---@param what string
function check.keys(given, allowed, what)
  for key in pairs(given) do
    if allowed[key] == nil then
      core.failKey(what, allowed, key)
    end
  end
end

return check
