-- C writes and reads a snapshot's bytes. This file gives each character back the policies that it had.
local check = require("surefoot.check")
local core = require("surefoot.core")
local modes = require("surefoot.modes")
local mods = require("surefoot.sandbox.mod")
local policy = require("surefoot.policy")
local policyHistory = require("surefoot.policy_history")
local policyList = require("surefoot.policy_list")

check.internal()

local snapshot = {}

---@param world surefoot.World
---@param records surefoot.CharacterRecord[] Those of the living characters, oldest first.
---@return string
function snapshot.save(world, records)
  local isSaved, bytes = pcall(core.save, world, records)
  if isSaved then
    return bytes
  end
  -- A mod may be the cause. Switch off any that cannot be saved, and try again.
  for _, record in ipairs(records) do
    mods.switchOffUnsavable(record)
  end
  return core.save(world, records)
end

---Installs the lists, and puts the old ones into `lists`, so that a second call undoes the first.
---@param lists table<surefoot.CharacterRecord, surefoot.Policy[]>
local function swapPolicies(lists)
  for record, list in pairs(lists) do
    lists[record] = record.policies
    policyList.install(record, list)
  end
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@param policyIds table<surefoot.CharacterRecord, string> For the characters that need other policies.
---@return boolean? isRestored, any problem
local function restoreWithPolicies(world, records, bytes, policyIds)
  local lists = {}
  for record, text in pairs(policyIds) do
    local list, problem = policyHistory.lookUp(record.policyHistory, text)
    if not list then
      return nil, problem
    end
    lists[record] = list
  end
  swapPolicies(lists)
  local isRestored, problem = core.restore(world, records, bytes, policy.HOOKS)
  if not isRestored then
    swapPolicies(lists)
  end
  return isRestored, isRestored == false and "a character's policies do not match their names" or problem
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[] Those of the living characters, oldest first.
---@param bytes string
---@return true?, string? message
function snapshot.restore(world, records, bytes)
  local isRestored, detail = core.restore(world, records, bytes, policy.HOOKS)
  if isRestored == false then -- Not a failure: some characters need other policies first.
    isRestored, detail = restoreWithPolicies(world, records, bytes, detail)
  end
  if not isRestored then
    return nil, "cannot restore the snapshot: " .. detail
  end
  for i = 1, #records do
    records[i].hasPresses = true -- The restored input may hold presses.
    modes.resume(records[i])
  end
  return true
end

return snapshot
