-- The player's choice of policies: a preset, the mods that are on, and what has been tuned.
local surefoot = require("surefoot")

local Loadout = { PRESETS = { "platformer", "shooter", "quake", "default", "adventure" }, DEFAULT_PRESET = "adventure" }
Loadout.__index = Loadout

-- The course cannot be finished without these, so they go in front of a preset that lacks them.
local NEEDED = { "swim", "ladder", "surface", "crouch" }

-- These keep their state when the policies are replaced, so that the hero goes on hanging, swinging or flying.
local CONTINUED = { "planet", "face", "fly", "grapple", "ledgeGrab" }

-- The body's settings that the player can switch, each with its setter.
Loadout.SWITCHES = { { key = "flatFoot", set = "setFlatFoot" }, { key = "stepInAir", set = "setStepInAir" } }

function Loadout.new(mods)
  return setmetatable(
    { preset = Loadout.DEFAULT_PRESET, mods = mods, tuned = {}, switchedOn = {}, version = 0 },
    Loadout
  )
end

local function find(list, name)
  for index, policy in ipairs(list) do
    if policy.name == name then
      return index
    end
  end
end

-- A mod takes the place of the policy that has its name. Otherwise it runs just before gravity, unless it has a phase.
local function addMod(list, policy)
  local index = find(list, policy.name)
  if index then
    list[index] = policy
  elseif not policy.phase then
    table.insert(list, find(list, "gravity"), policy)
  end
end

function Loadout:listPolicies()
  local list = surefoot.presets[self.preset]()
  for _, name in ipairs(NEEDED) do
    if not find(list, name) then
      table.insert(list, 1, surefoot.policies[name]())
    end
  end
  table.insert(list, find(list, "gravity") + 1, surefoot.policies.ledgeGuard({ action = "sneak" }))
  for _, mod in ipairs(self.mods) do
    if mod.isOn and mod.policy then
      addMod(list, mod.policy)
    end
  end
  return list
end

function Loadout:addModsByPhase(hero)
  for _, mod in ipairs(self.mods) do
    if mod.isOn and mod.policy and not hero:getPolicy(mod.policy.name) then
      hero:addPolicy(mod.policy, "auto")
    end
  end
end

function Loadout:replacePolicies(hero)
  local crouching, states = hero:getPolicyState("crouch"), {}
  for _, name in ipairs(CONTINUED) do
    states[name] = hero:getPolicyState(name)
  end
  hero:setPolicies(self:listPolicies())
  self:addModsByPhase(hero)
  -- Under a low roof the old policy could not stand the hero up, so the new one must know how tall to stand.
  if crouching and crouching.active then
    hero:getPolicy("crouch").state = crouching
  end
  for name, old in pairs(states) do
    local new = hero:getPolicyState(name) or {}
    for key, value in pairs(old) do
      new[key] = value
    end
  end
end

function Loadout:applyTo(hero)
  self:replacePolicies(hero)
  for name, settings in pairs(self.tuned) do
    for key, value in pairs(hero:getPolicy(name) and settings or {}) do
      hero:getPolicy(name)[key] = value
    end
  end
  for _, switch in ipairs(Loadout.SWITCHES) do
    hero[switch.set](hero, self.switchedOn[switch.key] == true)
  end
  self.version = self.version + 1
end

function Loadout:choosePreset(hero, preset)
  self.preset, self.tuned = preset, {}
  self:applyTo(hero)
end

function Loadout:nextPreset()
  for index, preset in ipairs(Loadout.PRESETS) do
    if preset == self.preset then
      return Loadout.PRESETS[index % #Loadout.PRESETS + 1]
    end
  end
end

-- Does nothing if the policy would refuse the value.
function Loadout:tune(hero, name, key, value)
  local construct = surefoot.policies[name]
  if not construct or pcall(construct, { [key] = value }) then
    self.tuned[name] = self.tuned[name] or {}
    self.tuned[name][key], hero:getPolicy(name)[key] = value, value
    self.version = self.version + 1
  end
end

return Loadout
