-- A snapshot cannot hold code, so it names a character's policies in a roster, one a line. The character
-- remembers each policy that it has had, and a restore can then undo an addition or a removal.
local policy = require("surefoot.policy")

local roster = {}

---@param a function?
---@param b function?
---@return boolean
local function isSameFunction(a, b)
  if a == b or not (a and b) then
    return a == b
  end
  -- Two closures of one function are the same code, or a replay that adds a policy again would differ.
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

---Its name, and "#2" and so on if the character has had other code by that name.
---@param known table<string, surefoot.Policy>
---@param each surefoot.Policy
---@return string
local function lineFor(known, each)
  local name = each.name:gsub("[%%#\n]", escape)
  local line, count = name, 1
  while known[line] and not isSameCode(known[line], each) do
    count = count + 1
    line = name .. "#" .. count
  end
  return line
end

---Remembers the policies in `known`, and returns their roster.
---@param known table<string, surefoot.Policy>
---@param policies surefoot.Policy[]
---@return string
function roster.write(known, policies)
  local lines = {}
  for i, each in ipairs(policies) do
    local line = lineFor(known, each)
    known[line], lines[i] = each, line .. "\n"
  end
  return table.concat(lines)
end

---@param known table<string, surefoot.Policy>
---@param text string
---@return surefoot.Policy[]? policies, string? problem
function roster.read(known, text)
  local policies, names = {}, {}
  if text ~= "" and text:sub(-1) ~= "\n" then
    return nil, "a character's list of policies is cut short"
  end
  for line in text:gmatch("([^\n]*)\n") do
    local each = known[line]
    if not each then
      return nil, ("it has the policy %q, which that character has never had here"):format(line:sub(1, 40))
    elseif names[each.name] then
      return nil, "a character has two policies of one name"
    end
    policies[#policies + 1], names[each.name] = each, true
  end
  return policies
end

return roster
