-- A character remembers every policy that it has had, each under an id. A snapshot cannot hold code, so it
-- lists the ids instead. A restore looks them up here, so it can undo the adding or removing of a policy.

---@alias surefoot.PolicyHistory table<string, surefoot.Policy> By id.

-- An id from a damaged snapshot may be of any length, so a message quotes only this many bytes.
local MAX_QUOTED_ID = 40

local policyHistory = {}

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

---Whether two policies are alike in all that a snapshot cannot hold: their functions, and their class.
---@param a surefoot.Policy
---@param b surefoot.Policy
---@return boolean
local function isSameCode(a, b)
  if a == b or a.textChecksum or b.textChecksum then
    return a.textChecksum == b.textChecksum
  end
  for _, each in ipairs({ a, b }) do
    for key, value in next, each do
      if type(value) == "function" and not isAlike(rawget(a, key), rawget(b, key), {}, 0) then
        return false
      end
    end
  end
  return isAlike(getmetatable(a), getmetatable(b), {}, 0)
end

---@param byte string
---@return string
local function escape(byte)
  return ("%%%02X"):format(byte:byte())
end

---A policy's id is its name, followed by "#2" and so on if the character has had other code by that name.
---@param history surefoot.PolicyHistory
---@param each surefoot.Policy
---@return string
local function idFor(history, each)
  local name = each.name:gsub("[%%#\n]", escape)
  local id, count = name, 1
  while history[id] and not isSameCode(history[id], each) do
    count = count + 1
    id = name .. "#" .. count
  end
  return id
end

---Adds the policies to the history, and returns their ids, one per line.
---@param history surefoot.PolicyHistory
---@param policies surefoot.Policy[]
---@return string
function policyHistory.record(history, policies)
  local lines = {}
  for i, each in ipairs(policies) do
    local id = idFor(history, each)
    history[id], lines[i] = each, id .. "\n"
  end
  return table.concat(lines)
end

---The names in a list of ids.
---@param text string
---@return string[]
function policyHistory.namesIn(text)
  local names = {}
  for id in text:gmatch("([^\n]*)\n") do
    names[#names + 1] = id:match("^[^#]*"):gsub("%%(%x%x)", function(code)
      return string.char(tonumber(code, 16))
    end)
  end
  return names
end

---The policies that have these ids, which are one per line.
---@param history surefoot.PolicyHistory
---@param text string
---@return surefoot.Policy[]? policies, string? problem
function policyHistory.lookUp(history, text)
  local policies, names = {}, {}
  if text ~= "" and text:sub(-1) ~= "\n" then
    return nil, "a character's list of policies is cut short"
  end
  for id in text:gmatch("([^\n]*)\n") do
    local each = history[id]
    if not each then
      return nil, ("it has the policy %q, which that character has never had here"):format(id:sub(1, MAX_QUOTED_ID))
    elseif names[each.name] then
      return nil, "a character has two policies of one name"
    end
    policies[#policies + 1], names[each.name] = each, true
  end
  return policies
end

return policyHistory
