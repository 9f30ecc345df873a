local mixes = require("spec.properties.mixes")

describe("random mixes of the built-in policies, under random input,", function()
  it("give no error, no NaN, no overlap and no stuck mode, and replay exactly", function()
    local modes = {}
    for seed = 1, 12 do
      mixes.run(seed, 600, modes)
    end
    local MODES = "air dash fly ground groundPound hang ladder mantle rootMotion slide stun swim swing wallRun"
    for mode in MODES:gmatch("%S+") do
      assert.is_true(modes[mode], "nobody was in the mode " .. mode)
    end
  end)
end)
