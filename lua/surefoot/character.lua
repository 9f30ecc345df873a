-- A character is a controller with input (input.lua) and a list of policies (policy_list.lua).
-- Both are kept in its record, a table that the game never sees.
local check = require("surefoot.check")
local core = require("surefoot.core")
local input = require("surefoot.input")
local policyList = require("surefoot.policy_list")
local presets = require("surefoot.presets")

check.internal()

---The snapshot code in C reads `input`, `policies`, `policyIds` and `wasGrounded` by name.
---@class surefoot.CharacterRecord
---@field character surefoot.Character
---@field input surefoot.Input
---@field policies surefoot.Policy[] It is replaced and never edited, so that a running tick can finish with it.
---@field byName table<string, surefoot.Policy>
---@field policyHistory surefoot.PolicyHistory
---@field policyIds string The ids of `policies` in the policy history, one per line.
---@field hooks table<string, surefoot.Policy[]> For each hook's name, the policies that have that hook.
---@field skipped table<string, true> The names of the policies that do not run in this tick.
---@field hasSkipped boolean False if `skipped` is known to be empty.
---@field hasPresses boolean False if `input.pressed` is known to be empty.
---@field hasHitHooks boolean Whether any policy has `onHit`.
---@field wasGrounded boolean What `onLand` or `onLeaveGround` last told the policies.
---@field failures surefoot.ModFailure[] The world's queue.
---@field onPolicyError? fun(character: surefoot.Character, name: string, message: string)

---@class surefoot.Character: surefoot.Controller
local Character = core.Character

local character = {}

---The records of the characters of every world, so that reloading a mod can find them.
---@type table<surefoot.CharacterRecord, true>
character.records = setmetatable({}, { __mode = "k" })

---@param world surefoot.World
---@param settings? surefoot.CharacterSettings
---@return surefoot.CharacterRecord
function character.new(world, settings)
  local policies = (type(settings) == "table" and settings or {}).policies
  if policies == nil then
    policies = presets.default()
  end
  local record = {
    input = input.new(),
    policyHistory = {},
    skipped = {},
    hasSkipped = false,
    hasPresses = false,
    wasGrounded = false,
  }
  policyList.install(record, policyList.instantiateAll(policies))
  record.failures, character.records[record] = core.worldRecord(world).failures, true
  -- Make the key first, with a placeholder: running out of memory must not leave a body without its record.
  record.character = world --[[@as any]]
  record.character = core.newCharacter(world, settings, record)
  input.lookAlongGround(record.input, record.character:getUp())
  return record
end

local setControllerCallback = core.Controller.setCallback

---Takes a controller's callbacks, and also "policyError" `(character, name, message)`, which reports that a mod
---has failed and is switched off.
---@param name "hit"|"filter"|"ride"|"crush"|"stuck"|"policyError"
---@param callback? function
function Character:setCallback(name, callback)
  if name ~= "policyError" then
    setControllerCallback(self, name, callback)
    return
  end
  local record = core.characterRecord(self)
  if callback ~= nil then
    check.type(callback, "function", "the callback")
  end
  record.onPolicyError = callback
end

---The velocity is in world space.
---@type fun(self: surefoot.Character, x: number, y: number, z: number)
Character.setVelocity = core.setVelocity

---@type fun(self: surefoot.Character, x: number, y: number, z: number)
Character.addVelocity = core.addVelocity

return character
