-- A character is a controller with input and policies. These live in its record, which the game never sees.
local check = require("surefoot.check")
local core = require("surefoot.core")
local motion = require("surefoot.motion")
local policy = require("surefoot.policy")
local presets = require("surefoot.presets")
local roster = require("surefoot.roster")

check.internal()

local recordOf, recordAndVector, type = core.characterRecord, core.recordAndVector, type

---@class surefoot.Input
---@field moveX number
---@field moveY number
---@field moveZ number
---@field lookX number
---@field lookY number
---@field lookZ number
---@field held table<string, true>
---@field pressed table<string, true>
---@field axes table<string, number>

---@class surefoot.CharacterRecord
---@field character surefoot.Character
---@field input surefoot.Input
---@field policies surefoot.Policy[] Replaced, never changed, so that a tick under way can finish.
---@field byName table<string, surefoot.Policy>
---@field known table<string, surefoot.Policy> Every policy that it has had, by its line in a roster.
---@field roster string
---@field hooks table<string, surefoot.Policy[]> The policies that have each function.
---@field skipped table<string, true>
---@field wantsHits boolean
---@field wasGrounded boolean As the hooks were last told.
---@field hasPresses boolean
---@field hasSkipped boolean
---@field failures surefoot.ModFailure[] The world's queue.
---@field onPolicyError? fun(character: surefoot.Character, name: string, message: string)

---@alias surefoot.ModFailure { record: surefoot.CharacterRecord, name: string, message: string }

---@class surefoot.Character: surefoot.Controller
local Character = core.Character

local character = {}

---Of every world, for a reload to find.
---@type table<surefoot.CharacterRecord, true>
character.records = setmetatable({}, { __mode = "k" })

---@param record surefoot.CharacterRecord
---@param policies surefoot.Policy[] The character's own copies.
function character.install(record, policies)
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
  record.roster = roster.write(record.known, policies)
  record.policies, record.byName, record.hooks, record.wantsHits = policies, byName, hooks, #hooks.onHit > 0
end

---@param list surefoot.Policy[]
---@return surefoot.Policy[]
local function instantiateAll(list)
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

---@param world surefoot.World
---@param settings? surefoot.CharacterSettings
---@return surefoot.CharacterRecord
function character.new(world, settings)
  local policies = (type(settings) == "table" and settings or {}).policies
  if policies == nil then
    policies = presets.default()
  end
  local input = { held = {}, pressed = {}, axes = {} }
  input.moveX, input.moveY, input.moveZ, input.lookX, input.lookY, input.lookZ = 0.0, 0.0, 0.0, 0.0, 0.0, -1.0
  local record =
    { input = input, known = {}, skipped = {}, wasGrounded = false, hasPresses = false, hasSkipped = false }
  character.install(record, instantiateAll(policies))
  record.failures, character.records[record] = core.worldRecord(world).failures, true
  -- Nothing may fail once the body is in the world, so the key is made first.
  record.character = world --[[@as any]]
  record.character = core.newCharacter(world, settings, record)
  return record
end

---The game is told once the step is over.
---@param record surefoot.CharacterRecord
---@param name string
---@param message string
function character.queueFailure(record, name, message)
  record.failures[#record.failures + 1] = { record = record, name = name, message = message }
end

---@param failure surefoot.ModFailure
function character.reportFailure(failure)
  local record = failure.record
  if record.character:isDestroyed() then
    return
  elseif record.onPolicyError then
    record.onPolicyError(record.character, failure.name, failure.message)
  else
    io.stderr:write('surefoot: the policy "', failure.name, '" is switched off: ', failure.message, "\n")
  end
end

local setControllerCallback = core.Controller.setCallback

---As a controller's, and "policyError" `(character, name, message)`: a mod has failed and is switched off.
---@param name "hit"|"filter"|"ride"|"crush"|"stuck"|"policyError"
---@param callback? function
function Character:setCallback(name, callback)
  if name ~= "policyError" then
    setControllerCallback(self, name, callback)
    return
  end
  local record = recordOf(self)
  if callback ~= nil then
    check.type(callback, "function", "the callback")
  end
  record.onPolicyError = callback
end

---Where the player wants to go, in world space, until it is set again. A length above 1 counts as 1.
---@param x number
---@param y number
---@param z number
function Character:setMove(x, y, z)
  local record, length = recordAndVector(self, x, y, z)
  local input = record.input
  length = length > 1 and length or 1
  input.moveX, input.moveY, input.moveZ = x / length, y / length, z / length
end

---@return number x, number y, number z
function Character:getMove()
  local input = recordOf(self).input
  return input.moveX, input.moveY, input.moveZ
end

---The way it faces, for policies to read. It is kept at unit length.
---@param x number
---@param y number
---@param z number
function Character:setLook(x, y, z)
  local record, length = recordAndVector(self, x, y, z)
  local input = record.input
  length = length > 0 and length or 1
  input.lookX, input.lookY, input.lookZ = x / length, y / length, z / length
end

---@return number x, number y, number z
function Character:getLook()
  local input = recordOf(self).input
  return input.lookX, input.lookY, input.lookZ
end

---@param name string
---@param value number
function Character:setAxis(name, value)
  local axes = recordOf(self).input.axes
  check.type(name, "string", "the axis's name")
  check.number(value, "value")
  axes[name] = value ~= 0 and value + 0.0 or nil -- so that equal input saves as equal bytes
end

---A button. A press and release between two ticks still counts as a press.
---@param name string
---@param down boolean?
function Character:setAction(name, down)
  local record = recordOf(self)
  local input = record.input
  if type(name) ~= "string" or (down and down ~= true) then
    check.type(name, "string", "the action's name")
    check.type(down, "boolean", "down")
  end
  if down and not input.held[name] then
    input.pressed[name], record.hasPresses = true, true
  end
  input.held[name] = down or nil
end

---In the world's frame.
---@type fun(self: surefoot.Character, x: number, y: number, z: number)
Character.setVelocity = core.setVelocity

---@type fun(self: surefoot.Character, x: number, y: number, z: number)
Character.addVelocity = core.addVelocity

---Installs a list, and lets the policies that are not in it undo what they did to the body.
---@param record surefoot.CharacterRecord
---@param list surefoot.Policy[]
local function replacePolicies(record, list)
  local watchers, m = record.hooks.onRemove, motion.new()
  character.install(record, list)
  for _, each in ipairs(watchers) do
    if record.byName[each.name] ~= each and motion.fill(m, record) then
      each.onRemove(each, m, each.state)
    end
  end
end

---Replaces all its policies with fresh copies of these.
---@param list surefoot.Policy[]
function Character:setPolicies(list)
  replacePolicies(recordOf(self), instantiateAll(list))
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
local function indexFor(record, place)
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
  table.insert(list, indexFor(record, place), policy.instantiate(added))
  character.install(record, list)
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

return character
