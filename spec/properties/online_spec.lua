local Match = require("spec.properties.match")
local replay = require("spec.properties.replay")

local SEEDS = tonumber(os.getenv("SUREFOOT_SEEDS"))

describe("a random match with props, in which things come and go,", function()
  it("is the same with rollbacks at random ticks as without", function()
    for seed = 1, SEEDS or 3 do
      Match.checkRollbacks(seed, 250)
    end
  end)
end)

describe("a client with other objects in its world", function()
  it("replays its character from the server's states to the bit, and no state is over 512 bytes", function()
    for seed = 1, SEEDS or 3 do
      for _, preset in ipairs({ "adventure", "quake" }) do
        for _, size in ipairs(replay.run(seed, 600, preset)) do
          assert.is_true(size <= 512)
        end
      end
    end
  end)
end)
