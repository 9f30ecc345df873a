local Gym = require("spec.properties.gym")
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local lfs = require("lfs")
local surefoot = require("surefoot")

describe("the text of the built-in policy", function()
  local FOLDER = "lua/surefoot/policies/"
  local SETTINGS = { follow = { waypoints = { { -7, 0, 0 }, { 0, 0, -3 }, { 3, 0, 2 } }, loop = true } }
  local TICKS, MAX_SEEDS = 300, 40

  -- The adventure preset, with this in the place of the policy that has the name.
  local function play(seed, name, policy)
    local gym = Gym.new(seed, function()
      return surefoot.presets.adventure()
    end)
    for _, player in ipairs(gym.players) do
      if player:getPolicy(name) then
        player:removePolicy(name)
      end
      if policy then
        player:addPolicy(Scene.merge(policy, SETTINGS[name]), "auto")
      end
    end
    return gym:play(seed, TICKS)
  end

  -- A game in which the policy matters.
  local function findGame(name)
    for seed = 0, 7 * MAX_SEEDS, 7 do
      local seen = play(seed, name, surefoot.policies[name]())
      if table.concat(seen) ~= table.concat(play(seed, name, nil)) then
        return seed, seen
      end
    end
    error("the policy did nothing")
  end

  for file in lfs.dir(FOLDER) do
    local name = file:match("^(.*)%.lua$")
    if name then
      it(name .. " does the same in the sandbox as outside it", function()
        local seed, trusted = findGame(name)
        Playfield.assertSame(trusted, play(seed, name, assert(surefoot.loadPolicyFile(FOLDER .. file))))
      end)
    end
  end
end)
