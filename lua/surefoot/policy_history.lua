-- A character remembers every policy that it has had, each under an id. A snapshot cannot hold code, so it
-- lists the ids instead. A restore looks them up here, so it can undo the adding or removing of a policy.
--
-- An id is the policy's name, with "#2" and so on if the character has had other code by that name. Policies from one
-- factory have the same code, but may have closed over other values. Those are *variants*, and get "##2" and so on.
local likeness = require("surefoot.policy_likeness")
local policy = require("surefoot.policy")

---@alias surefoot.PolicyHistory table<string, surefoot.Policy> The latest for each id without its variant.

---By that id, newest first. These tables are replaced and never changed, so a checkpoint can keep them, and a policy
---that was added in a mispredicted tick leaves no trace in later ids.
---@alias surefoot.PolicyVariants table<string, { number: integer, policy: surefoot.Policy }[]>

-- An id from a damaged snapshot may be of any length, so a message quotes only this many bytes.
local MAX_QUOTED_ID = 40
-- A game may make a variant in every tick. For an older one than these, a restore takes the latest.
local MAX_VARIANTS = 32

local policyHistory = {}

---@param byte string
---@return string
local function escape(byte)
  return ("%%%02X"):format(byte:byte())
end

---@param history surefoot.PolicyHistory
---@param each surefoot.Policy
---@return string
local function idFor(history, each)
  local name = each.name:gsub("[%%#\n]", escape)
  local id, count = name, 1
  while history[id] and not likeness.haveSameCode(history[id], each) do
    count = count + 1
    id = name .. "#" .. count
  end
  return id
end

---@param list { number: integer, policy: surefoot.Policy }[]
---@param each surefoot.Policy
---@param isSame fun(a: surefoot.Policy, b: surefoot.Policy): boolean
---@return integer? place
local function findVariant(list, each, isSame)
  for place, variant in ipairs(list) do
    if isSame(variant.policy, each) then
      return place
    end
  end
  return nil
end

---Returns a new list that has this policy, and its number.
---@param list { number: integer, policy: surefoot.Policy }[]
---@param each surefoot.Policy
---@return table list, integer number
local function withVariant(list, each)
  local place = findVariant(list, each, rawequal) or findVariant(list, each, likeness.areAlike)
  local new = place and {} or { { number = list[1] and list[1].number + 1 or 1 } }
  for i = 1, math.min(#list, MAX_VARIANTS - #new) do
    new[#new + 1] = list[i]
  end
  place = place or 1
  new[place] = { number = new[place].number, policy = each }
  return new, new[place].number
end

---Adds the policies to the history. Returns their ids, one per line, and the variants that the character then has.
---@param history surefoot.PolicyHistory
---@param variants surefoot.PolicyVariants
---@param policies surefoot.Policy[]
---@return string ids, surefoot.PolicyVariants variants
function policyHistory.record(history, variants, policies)
  local lines, newVariants = {}, {}
  for id, list in pairs(variants) do
    newVariants[id] = list
  end
  for i, each in ipairs(policies) do
    local id, number = idFor(history, each), 1
    if not (policy.isBuiltIn(each) or each.textChecksum) then
      newVariants[id], number = withVariant(variants[id] or {}, each)
    end
    history[id], lines[i] = each, id .. (number > 1 and "##" .. number or "") .. "\n"
  end
  return table.concat(lines), newVariants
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

---@param history surefoot.PolicyHistory
---@param variants surefoot.PolicyVariants
---@param line string
---@return surefoot.Policy?
local function find(history, variants, line)
  local id, number = line:match("^(.*)##(%d+)$")
  id, number = id or line, tonumber(number or 1)
  for _, variant in ipairs(variants[id] or {}) do
    if variant.number == number then
      return variant.policy
    end
  end
  return history[id]
end

---The policies that have these ids, which are one per line.
---@param history surefoot.PolicyHistory
---@param variants surefoot.PolicyVariants
---@param text string
---@return surefoot.Policy[]? policies, string? problem
function policyHistory.lookUp(history, variants, text)
  local policies, names = {}, {}
  if text ~= "" and text:sub(-1) ~= "\n" then
    return nil, "a character's list of policies is cut short"
  end
  for id in text:gmatch("([^\n]*)\n") do
    local each = find(history, variants, id)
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
