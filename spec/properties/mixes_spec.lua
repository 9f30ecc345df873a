local Gym = require("spec.properties.gym")
local Playfield = require("spec.support.playfield")
local mixes = require("spec.properties.mixes")
local surefoot = require("surefoot")

local MODES = "air dash fly ground groundPound hang ladder mantle rootMotion slide stun swim swing wallRun"

describe("random mixes of the built-in policies, under random input,", function()
  it("give no error, no NaN, no overlap and no stuck mode, and replay exactly", function()
    local modes = {}
    for seed = 1, 12 do
      mixes.run(seed, 600, modes)
    end
    for mode in MODES:gmatch("%S+") do
      assert.is_true(modes[mode], "nobody was in the mode " .. mode)
    end
  end)
end)

describe("the adventure preset, under random input,", function()
  it("makes no garbage in any of its modes", function()
    local jit = rawget(_G, "jit")
    finally(function()
      collectgarbage("restart")
      return jit and jit.on()
    end)
    if jit then
      jit.off()
      jit.flush()
    end
    local gym = Gym.new(0, function()
      return surefoot.presets.adventure()
    end)
    local random, garbage, modes = Playfield.random(0), 0, {}
    local ticks = gym.scene.ticks
    function gym.scene.ticks(...) -- The gym's own garbage is left out.
      local before = collectgarbage("count")
      ticks(...)
      garbage = garbage + collectgarbage("count") - before
    end
    collectgarbage("stop")
    for tick = 1, 12000 do
      gym:direct(random)
      gym:step()
      garbage = tick > 4000 and garbage or 0
      for _, player in ipairs(gym.players) do
        modes[player:getMode()] = tick
      end
    end
    assert.equal(0, garbage)
    for mode in MODES:gmatch("%S+") do
      assert.is_true((modes[mode] or 0) > 4000, "nobody was in the mode " .. mode)
    end
  end)
end)
