-- A mod is a policy like any other, but its hooks are wrappers that run the mod's own functions in the sandbox.
-- So a character with no mods pays nothing, and a reload reaches every character's copy.
local changes = require("surefoot.sandbox.changes")
local character = require("surefoot.character")
local check = require("surefoot.check")
local core = require("surefoot.core")
local failures = require("surefoot.sandbox.failures")
local policy = require("surefoot.policy")
local policyList = require("surefoot.policy_list")
local run = require("surefoot.sandbox.run")
local views = require("surefoot.sandbox.views")

check.internal()

local mods = { reloadCount = 0 }

---@class surefoot.Mod
---@field code surefoot.ModCode
---@field original surefoot.Policy The policy that the current text returned. Only copies are handed out.
---@field originals table<string, surefoot.Policy> The same for every version, by `textChecksum`, for old snapshots.
---@field hooks table<string, function> The wrappers, by the hook's name.
local Mod = {}
Mod.__index = Mod

---The mod that each wrapper belongs to.
---@type table<function, surefoot.Mod>
local owners = setmetatable({}, { __mode = "kv" })

---@param copy surefoot.Policy
---@return surefoot.Mod?
local function modOf(copy)
  for _, hook in ipairs(policy.HOOKS) do
    if owners[copy[hook]] then
      return owners[copy[hook]]
    end
  end
  return nil
end

---@param record surefoot.CharacterRecord
---@param copy surefoot.Policy
---@param message string
local function switchOff(record, copy, message)
  if not copy.switchedOff then
    copy.switchedOff = true
    failures.queue(record, copy.name, message)
  end
end

---@param a any
---@param b any
---@param compared table<table, table>
---@return boolean
local function isSameData(a, b, compared)
  if type(a) ~= "table" or type(b) ~= "table" or compared[a] == b then
    return a == b or compared[a] == b and b ~= nil
  elseif compared[a] then
    return false
  end
  compared[a] = b
  for key, value in pairs(a) do
    if not isSameData(value, b[key], compared) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---Updates a copy to the current text. It takes the settings that the text changed and the state that the
---text added, and keeps the rest.
---@param copy surefoot.Policy
function Mod:upgrade(copy)
  local new, old = policy.instantiate(self.original), self.originals[copy.textChecksum]
  for key, value in pairs(new) do
    local isEdited = old and not isSameData(old[key], value, {})
    if key ~= "name" and key ~= "state" and (isEdited or copy[key] == nil) then
      copy[key] = value
    end
  end
  for key in pairs(old or {}) do
    if new[key] == nil then
      copy[key] = nil
    end
  end
  copy.state = copy.state or {}
  for key, value in pairs(new.state) do
    if copy.state[key] == nil and not (old and old.state[key] ~= nil) then
      copy.state[key] = value
    end
  end
  copy.textChecksum, copy.switchedOff = new.textChecksum, nil
end

---Resets the state, strings and tables of a copy, after the mod has put something there that cannot be saved.
---@param copy surefoot.Policy
function Mod:reset(copy)
  local fresh = policy.instantiate(self.original)
  for key, value in pairs(copy) do
    if key == "state" or (key ~= "name" and (type(value) == "string" or type(value) == "table")) then
      copy[key] = fresh[key]
    end
  end
end

---Makes sure that a message starts with the mod's file and a line.
---@param code surefoot.ModCode
---@param f function
---@param message string
---@return string
local function withPosition(code, f, message)
  local info = debug.getinfo(f, "S")
  local file = info.source == code.chunkName and info.short_src or code.chunkName:sub(2)
  return message:sub(1, #file + 1) == file .. ":" and message or ("%s:%d: %s"):format(file, info.linedefined, message)
end

-- A pool, so that a call makes no garbage. Calls can nest: a query can call the game, which can step another world.
---@type surefoot.ModCall[]
local callPool = {}

---@param hook string
---@param copy surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param x? any
---@param y? any
---@param z? number
function Mod:runHook(hook, copy, m, state, x, y, z)
  local code, record = self.code, rawget(m, "_record")
  local call = table.remove(callPool) or changes.newJournal() --[[@as surefoot.ModCall]]
  call.code, call.policy, call.motion, call.record = code, copy, m, record
  changes.remember(call, m, record)
  local outerCall = views.setCall(call)
  record.isTrial = true
  local succeeded, message = run(code, code.functions[hook], views.self, views.motion, state, x, y, z)
  record.isTrial = false
  views.setCall(outerCall)
  local unsavable = core.findUnsavable(copy, code.budgets.memory)
  if succeeded then
    message = unsavable or changes.findProblem(call, m, hook == "tick" and x or 0, code.budgets.maxSpeed)
  end
  if unsavable then
    self:reset(copy)
  end
  if message then
    switchOff(record, copy, withPosition(code, code.functions[hook], message))
    changes.undo(call, m, record)
  end
  call.code, call.policy, call.motion, call.record = nil, nil, nil, nil
  callPool[#callPool + 1] = call
  if call.hasTeleported and not message then
    record.character:teleport(m.x, m.y, m.z) -- Now the sensors and the riders hear of it.
  end
end

---@param mod surefoot.Mod
---@param hook string
---@return function
local function newWrapper(mod, hook)
  return function(copy, m, state, x, y, z)
    -- A snapshot from before a reload brings back the settings of that time.
    if copy.textChecksum ~= mod.original.textChecksum then
      mod:upgrade(copy)
    end
    -- A mod that has failed may still have to undo what its earlier calls did to the body.
    if (hook == "onRemove" or not copy.switchedOff) and mod.code.functions[hook] then
      mod:runHook(hook, copy, m, state, x, y, z)
    end
  end
end

---Switches to a version of the text, for every character that has the mod or has had it.
---@param code surefoot.ModCode
---@param original surefoot.Policy
function Mod:useVersion(code, original)
  local isReload = self.code ~= nil
  for hook, wrapper in pairs(self.hooks) do
    original[hook] = original[hook] and wrapper
  end
  self.code, self.original, self.originals[original.textChecksum] = code, original, original
  mods.reloadCount = mods.reloadCount + (isReload and 1 or 0)
  for record in pairs(isReload and character.records or {}) do
    for _, copy in pairs(record.policyHistory) do
      if modOf(copy) == self then
        self:upgrade(copy)
        policyList.install(record, record.policies)
      end
    end
  end
end

---@return surefoot.Mod
function mods.new()
  local mod = setmetatable({ originals = {}, hooks = {} }, Mod)
  for _, hook in ipairs(policy.HOOKS) do
    mod.hooks[hook] = newWrapper(mod, hook)
    owners[mod.hooks[hook]] = mod
  end
  return mod
end

---For a character that has been rewound to before a reload. Its mods must have the hooks of their present text.
---@param record surefoot.CharacterRecord
function mods.catchUp(record)
  for _, copy in ipairs(record.policies) do
    local mod = modOf(copy)
    if mod and copy.textChecksum ~= mod.original.textChecksum then
      mod:upgrade(copy)
    end
  end
  policyList.install(record, record.policies)
end

---A mod may keep a reference to one character's state, and make it unsavable while it runs for another.
---That must not stop the game from saving.
---@param record surefoot.CharacterRecord
function mods.switchOffUnsavable(record)
  for _, copy in ipairs(record.policies) do
    local mod = modOf(copy)
    local problem = mod and core.findUnsavable(copy, mod.code.budgets.memory)
    if mod and problem then
      mod:reset(copy)
      switchOff(record, copy, mod.code.chunkName:sub(2) .. ": " .. problem)
    end
  end
end

return mods
