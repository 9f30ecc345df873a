-- A character's list of policies: the methods that read it and change it.
local check = require("surefoot.check")
local core = require("surefoot.core")
local motion = require("surefoot.motion")
local policy = require("surefoot.policy")
local policyHistory = require("surefoot.policy_history")

check.internal()

local recordOf = core.characterRecord

---@class surefoot.Character
local Character = core.Character

local policyList = {}

---Makes these the policies of a character, and builds the tables that a tick looks them up in.
---@param record surefoot.CharacterRecord
---@param policies surefoot.Policy[] The character's own copies.
function policyList.install(record, policies)
  local byName, hooks = {}, {}
  for _, hook in ipairs(policy.HOOKS) do
    hooks[hook] = {}
  end
  for _, each in ipairs(policies) do
    if byName[each.name] then
      check.fail('two policies are named "%s"', each.name)
    end
    byName[each.name] = each
    for hook, list in pairs(hooks) do
      list[#list + 1] = each[hook] and each or nil
    end
  end
  record.policyIds = policyHistory.record(record.policyHistory, policies)
  record.policies, record.byName, record.hooks, record.hasHitHooks = policies, byName, hooks, #hooks.onHit > 0
end

---Checks a list of policies, and returns copies of them for one character.
---@param list surefoot.Policy[]
---@return surefoot.Policy[]
function policyList.instantiateAll(list)
  check.type(list, "table", "policies")
  local copies = {}
  for i, each in ipairs(list) do
    copies[i] = policy.instantiate(each)
  end
  for key in pairs(list) do
    if not copies[key] then
      check.fail("policies must be a list of policies with no gaps, but it has the key %s", tostring(key))
    end
  end
  return copies
end

---Installs a list, and calls `onRemove` of the policies that are gone, so they can undo what they did to the body.
---@param record surefoot.CharacterRecord
---@param list surefoot.Policy[]
local function replacePolicies(record, list)
  local withOnRemove, m = record.hooks.onRemove, motion.new()
  policyList.install(record, list)
  for _, each in ipairs(withOnRemove) do
    if record.byName[each.name] ~= each and motion.fill(m, record) then
      each.onRemove(each, m, each.state)
    end
  end
end

---Replaces all its policies with fresh copies of these.
---@param list surefoot.Policy[]
function Character:setPolicies(list)
  replacePolicies(recordOf(self), policyList.instantiateAll(list))
end

---@param record surefoot.CharacterRecord
---@param name string
---@param what string
---@return integer
local function indexOf(record, name, what)
  check.type(name, "string", what)
  for i, each in ipairs(record.policies) do
    if each.name == name then
      return i
    end
  end
  return core.failKey("the character's list of policies", record.byName, name)
end

---@param record surefoot.CharacterRecord
---@return surefoot.Policy[]
local function copyOfList(record)
  local list = {}
  for i, each in ipairs(record.policies) do
    list[i] = each
  end
  return list
end

local PLACES = { before = true, after = true }

---@param record surefoot.CharacterRecord
---@param place? { before?: string, after?: string }
---@return integer
local function indexToInsertAt(record, place)
  if place ~= nil then
    check.type(place, "table", "the place")
    check.keys(place, PLACES, "the place")
    if place.before and place.after then
      check.fail("give before or after, not both")
    elseif place.before then
      return indexOf(record, place.before, "before")
    elseif place.after then
      return indexOf(record, place.after, "after") + 1
    end
  end
  return #record.policies + 1
end

---Adds a copy of a policy: last, unless a place is given.
---@param added surefoot.Policy
---@param place? { before?: string, after?: string }
function Character:addPolicy(added, place)
  local record = recordOf(self)
  local list = copyOfList(record)
  table.insert(list, indexToInsertAt(record, place), policy.instantiate(added))
  policyList.install(record, list)
end

---@param name string
function Character:removePolicy(name)
  local record = recordOf(self)
  local list = copyOfList(record)
  table.remove(list, indexOf(record, name, "the policy's name"))
  replacePolicies(record, list)
end

---This character's own copy of a policy, whose settings may be changed. Nil if it has none by that name.
---@param name string
---@return surefoot.Policy?
function Character:getPolicy(name)
  local record = recordOf(self)
  check.type(name, "string", "the policy's name")
  return record.byName[name]
end

---@param name string
---@return table?
function Character:getPolicyState(name)
  local found = Character.getPolicy(self, name)
  return found and found.state
end

---The names of its policies, in the order that they run.
---@return string[]
function Character:getPolicyNames()
  local names = {}
  for i, each in ipairs(recordOf(self).policies) do
    names[i] = each.name
  end
  return names
end

return policyList
