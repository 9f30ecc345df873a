-- The C half writes and reads a snapshot's bytes. This puts back the policies that each character had.
local character = require("surefoot.character")
local check = require("surefoot.check")
local core = require("surefoot.core")
local mods = require("surefoot.sandbox.mod")
local policy = require("surefoot.policy")
local roster = require("surefoot.roster")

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
  for _, record in ipairs(records) do
    mods.switchOffUnsavable(record)
  end
  return core.save(world, records)
end

---Installs the lists, and leaves in their place those that they replaced.
---@param lists table<surefoot.CharacterRecord, surefoot.Policy[]>
local function swapPolicies(lists)
  for record, list in pairs(lists) do
    lists[record] = record.policies
    character.install(record, list)
  end
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@param rosters table<surefoot.CharacterRecord, string>
---@return boolean? isRestored, any problem
local function restoreWithRosters(world, records, bytes, rosters)
  local lists = {}
  for record, text in pairs(rosters) do
    local list, problem = roster.read(record.known, text)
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
  if isRestored == false then
    isRestored, detail = restoreWithRosters(world, records, bytes, detail)
  end
  if not isRestored then
    return nil, "cannot restore the snapshot: " .. detail
  end
  for i = 1, #records do
    records[i].hasPresses = true
  end
  return true
end

return snapshot
