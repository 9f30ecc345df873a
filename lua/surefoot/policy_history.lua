-- A character remembers every policy that it has had, each under an id. A snapshot cannot hold code, so it
-- lists the ids instead. A restore looks them up here, so it can undo the adding or removing of a policy.
local policy = require("surefoot.policy")

---@alias surefoot.PolicyHistory table<string, surefoot.Policy> By id.

-- An id from a damaged snapshot may be of any length, so a message quotes only this many bytes.
local MAX_QUOTED_ID = 40

local policyHistory = {}

---@param a function?
---@param b function?
---@return boolean
local function isSameFunction(a, b)
  if a == b or not (a and b) then
    return a == b
  end
  -- Two closures of one function count as the same code. Otherwise a replay that adds a policy again would differ.
  local first, second = debug.getinfo(a, "S"), debug.getinfo(b, "S")
  return first.source == second.source and first.linedefined == second.linedefined
end

---@param a surefoot.Policy
---@param b surefoot.Policy
---@return boolean
local function isSameCode(a, b)
  for _, hook in ipairs(policy.HOOKS) do
    if not isSameFunction(a[hook], b[hook]) then
      return false
    end
  end
  return a.textChecksum == b.textChecksum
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
