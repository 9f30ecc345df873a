-- C writes and reads a snapshot's bytes. This file gives each character back the policies that it had.
local check = require("surefoot.check")
local core = require("surefoot.core")
local modes = require("surefoot.modes")
local mods = require("surefoot.sandbox.mod")
local policy = require("surefoot.policy")
local policyHistory = require("surefoot.policy_history")
local policyList = require("surefoot.policy_list")
local privateSettings = require("surefoot.private_settings")

check.internal()

---@class surefoot.RestoreOptions
---@field byId? boolean Match objects by their ids, and those with none in order.
---@field settings? boolean With false, controllers and policies keep the settings that they have now.

---@class surefoot.RestoreReport
---@field missing (string|integer)[] The ids that only the snapshot has.
---@field extra (string|integer)[] The ids that only this world has.

---Where each of a character's saved policies goes. See csrc/binding/snapshot/characters.h.
---@class surefoot.Lineup
---@field policies (surefoot.Policy|false)[]
---@field templates (table|false)[]
---@field fields table What the restore must set in the character's record.

local MAX_QUOTED_NAME = 40
local OPTIONS, NO_OPTIONS = { byId = true, settings = true }, {}

local snapshot = {}

---@param records surefoot.CharacterRecord[]
local function listSettingsBytes(records)
  for i = 1, #records do
    local record = records[i]
    record.settingsBytes = record.settingsBytes or privateSettings.listBytes(record.policies)
  end
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[] Those of the living characters, oldest first.
---@return string
function snapshot.save(world, records)
  listSettingsBytes(records)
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

---The character gets back the policies that it had, with their settings.
---@param record surefoot.CharacterRecord
---@param ids string
---@return surefoot.Lineup? lineup, string? problem
local function savedLineup(record, ids)
  local policies, problem = policyHistory.lookUp(record.policyHistory, record.variants, ids)
  if not policies then
    return nil, problem
  end
  for _, each in ipairs(policies) do
    privateSettings.expose(record, each)
  end
  local fields = policyList.fieldsFor(record, policies)
  return { policies = policies, templates = fields.templates, fields = fields }
end

---The character keeps the policies that it has. Each takes the state that was saved under its name.
---@param record surefoot.CharacterRecord
---@param ids string
---@return surefoot.Lineup
local function presentLineup(record, ids)
  local lineup, isTaken = { policies = {}, templates = {}, fields = {} }, {}
  for i, name in ipairs(policyHistory.namesIn(ids)) do
    local each = not isTaken[name] and record.byName[name] or false
    lineup.policies[i], lineup.templates[i] = each, each and { state = policy.newFirstState(each) }
    isTaken[name] = true
  end
  return lineup
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@param options surefoot.RestoreOptions
---@return boolean? isRestored, any detail, any object See csrc/binding/snapshot/save_restore.c.
local function restoreWithLineups(world, records, bytes, options)
  local keepsTuning = options.settings == false
  local isRestored, detail, object = core.restore(world, records, bytes, policy.HOOKS, options.byId, keepsTuning)
  if isRestored ~= false then
    return isRestored, detail, object
  end
  local lineups = {}
  for record, ids in pairs(detail) do
    local lineup, problem = (keepsTuning and presentLineup or savedLineup)(record, ids)
    if not lineup then
      return nil, problem
    end
    lineups[record] = lineup
  end
  isRestored, detail, object = core.restore(world, records, bytes, policy.HOOKS, options.byId, keepsTuning, lineups)
  return isRestored or nil, isRestored == false and "a finaliser has changed its policies meanwhile" or detail, object
end

---@param options any
local function checkOptions(options)
  check.type(options, "table", "the options")
  check.keys(options, OPTIONS, "the options of restore")
  for key, value in pairs(options) do
    check.type(value, "boolean", key)
  end
end

---Where an object is and what it is called, for a message.
---@param object surefoot.Collider|surefoot.Controller|nil
---@return string
local function describe(object)
  if not object or object:isDestroyed() then
    return ""
  end
  local name = object.getName and (object --[[@as surefoot.Collider]]):getName()
  return (" (it is %sat %.6g, %.6g, %.6g)"):format(
    name and 'named "' .. name:sub(1, MAX_QUOTED_NAME) .. '", and ' or "",
    object:getPosition()
  )
end

---@param world surefoot.World
---@param records surefoot.CharacterRecord[] Those of the living characters, oldest first.
---@param bytes string
---@param options? surefoot.RestoreOptions
---@return true?, surefoot.RestoreReport|string|nil
function snapshot.restore(world, records, bytes, options)
  if options ~= nil then
    checkOptions(options)
  end
  listSettingsBytes(records)
  local isRestored, detail, object = restoreWithLineups(world, records, bytes, options or NO_OPTIONS)
  if not isRestored then
    return nil, "cannot restore the snapshot: " .. detail .. describe(object)
  end
  for i = 1, #records do
    modes.resume(records[i])
  end
  if detail then
    return true, detail
  end
  return true
end

---Says whether two snapshots hold the same state, and if not, which object and field differ first.
---@param first string
---@param second string
---@return boolean? areSame Nil if one cannot be read.
---@return string? message
function snapshot.compare(first, second)
  check.type(first, "string", "the first snapshot")
  check.type(second, "string", "the second snapshot")
  local areSame, subject, field = core.compareSnapshots(first, second)
  if areSame == false then
    return false, field and ("%s differs in its %s"):format(subject, field) or subject .. " is in only one of them"
  end
  return areSame, subject
end

---Eight bytes that are equal for equal states, however their objects were made.
---@param bytes string
---@return string? hash
---@return string? message
function snapshot.hash(bytes)
  check.type(bytes, "string", "the snapshot")
  return core.hashSnapshot(bytes)
end

return snapshot
