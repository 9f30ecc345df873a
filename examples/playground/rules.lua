-- The player's choice of rules: a preset, the mods that are on, and the numbers that have been tuned.
local surefoot = require("surefoot")

local Rules = { PRESETS = { "platformer", "shooter", "quake", "default" } }
Rules.__index = Rules

-- The course cannot be finished without these, so they go in front of a preset that lacks them.
local NEEDED = { "swim", "ladder", "surface", "crouch" }

function Rules.new(mods)
  return setmetatable({ preset = Rules.PRESETS[1], mods = mods, tuned = {}, version = 0 }, Rules)
end

local function find(list, name)
  for index, policy in ipairs(list) do
    if policy.name == name then
      return index
    end
  end
end

-- A mod takes the place of the rule that has its name. Otherwise it runs last but for gravity.
local function addMod(list, policy)
  local index = find(list, policy.name)
  if index then
    list[index] = policy
  else
    table.insert(list, find(list, "gravity"), policy)
  end
end

function Rules:listPolicies()
  local list = surefoot.presets[self.preset]()
  for _, name in ipairs(NEEDED) do
    if not find(list, name) then
      table.insert(list, 1, surefoot.policies[name]())
    end
  end
  for _, mod in ipairs(self.mods) do
    if mod.isOn and mod.policy then
      addMod(list, mod.policy)
    end
  end
  return list
end

function Rules:applyTo(hero)
  local crouching = hero:getPolicyState("crouch")
  hero:setPolicies(self:listPolicies())
  -- Under a low roof the old rule could not stand the hero up, so the new one must know how tall to stand.
  if crouching and crouching.active then
    hero:getPolicy("crouch").state = crouching
  end
  for name, settings in pairs(self.tuned) do
    for key, value in pairs(hero:getPolicy(name) and settings or {}) do
      hero:getPolicy(name)[key] = value
    end
  end
  self.version = self.version + 1
end

function Rules:choosePreset(hero, preset)
  self.preset, self.tuned = preset, {}
  self:applyTo(hero)
end

function Rules:nextPreset()
  for index, preset in ipairs(Rules.PRESETS) do
    if preset == self.preset then
      return Rules.PRESETS[index % #Rules.PRESETS + 1]
    end
  end
end

-- Does nothing if the rule would refuse the value.
function Rules:tune(hero, name, key, value)
  local construct = surefoot.policies[name]
  if not construct or pcall(construct, { [key] = value }) then
    self.tuned[name] = self.tuned[name] or {}
    self.tuned[name][key], hero:getPolicy(name)[key] = value, value
    self.version = self.version + 1
  end
end

return Rules
