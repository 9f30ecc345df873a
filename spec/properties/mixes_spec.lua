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

  it("is compiled once by LuaJIT, so that the compiler's garbage dies away", function()
    local jit = rawget(_G, "jit")
    if not (jit and jit.status()) then
      return
    end
    local counts = { stop = 0, flush = 0 }
    local function count(what)
      counts[what] = (counts[what] or 0) + 1
    end
    finally(function()
      jit.attach(count)
    end)
    local gym = Gym.new(0, function()
      return surefoot.presets.adventure()
    end)
    local random = Playfield.random(0)
    local function tracesIn(ticks)
      counts.stop = 0
      for _ = 1, ticks do
        gym:direct(random)
        gym:step()
      end
      return counts.stop
    end
    jit.flush()
    jit.attach(count, "trace")
    local early = tracesIn(10000)
    local late = tracesIn(10000)
    assert.equal(0, counts.flush)
    assert.is_true(late < early / 3, ("%d traces, and then %d"):format(early, late))
  end)
end)
