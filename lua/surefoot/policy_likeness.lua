-- Compares policies by what a snapshot cannot hold of them: their functions, and their class.
local policy = require("surefoot.policy")

local likeness = {}

-- Values are compared no deeper than this. Beyond it they count as different.
local MAX_DEPTH = 16

local isAlike

---Two closures of one function are alike if what they have closed over is. A replay that adds a policy again makes
---new closures, and they must get the old id.
---@param a function
---@param b function
---@param compared table
---@param depth integer
---@return boolean
local function areAlikeFunctions(a, b, compared, depth)
  local first, second = debug.getinfo(a, "Su"), debug.getinfo(b, "Su")
  if first.what == "C" or first.source ~= second.source or first.linedefined ~= second.linedefined then
    return false
  end
  for i = 1, math.max(first.nups, second.nups) do
    local _, firstValue = debug.getupvalue(a, i)
    local _, secondValue = debug.getupvalue(b, i)
    if not isAlike(firstValue, secondValue, compared, depth) then
      return false
    end
  end
  return string.dump(a) == string.dump(b)
end

---@param a table
---@param b table
---@param compared table
---@param depth integer
---@return boolean
local function areAlikeTables(a, b, compared, depth)
  for key, value in next, a do
    if not isAlike(value, rawget(b, key), compared, depth) then
      return false
    end
  end
  for key in next, b do
    if rawget(a, key) == nil then
      return false
    end
  end
  return isAlike(getmetatable(a), getmetatable(b), compared, depth)
end

---@param a any
---@param b any
---@param compared table The pairs that are being compared, which ends a cycle.
---@param depth integer
---@return boolean
function isAlike(a, b, compared, depth)
  local compare = type(a) == "function" and areAlikeFunctions or type(a) == "table" and areAlikeTables
  if rawequal(a, b) or (compare and rawequal(compared[a], b) and b ~= nil) then
    return true
  elseif not compare or type(a) ~= type(b) or depth == MAX_DEPTH then
    return a ~= a and b ~= b
  end
  compared[a] = b
  return compare(a, b, compared, depth + 1)
end

---@param a function?
---@param b function?
---@return boolean
local function isSameFunction(a, b)
  if a == b or not (a and b) then
    return a == b
  end
  local first, second = debug.getinfo(a, "S"), debug.getinfo(b, "S")
  return first.source == second.source and first.linedefined == second.linedefined
end

---Whether their hooks were written in the same place, as those of two policies from one factory are.
---@param a surefoot.Policy
---@param b surefoot.Policy
---@return boolean
function likeness.haveSameCode(a, b)
  for _, hook in ipairs(policy.HOOKS) do
    if not isSameFunction(a[hook], b[hook]) then
      return false
    end
  end
  return a.textChecksum == b.textChecksum
end

---Whether their functions have also closed over the same values.
---@param a surefoot.Policy
---@param b surefoot.Policy
---@return boolean
function likeness.areAlike(a, b)
  for _, each in ipairs({ a, b }) do
    for key, value in next, each do
      if type(value) == "function" and not isAlike(rawget(a, key), rawget(b, key), {}, 0) then
        return false
      end
    end
  end
  return isAlike(getmetatable(a), getmetatable(b), {}, 0)
end

return likeness
