-- For a longer run: SUREFOOT_FUZZ_SEEDS=20000 scripts/test --sanitize spec/safety/fuzz_spec.lua
local playCalls = require("spec.safety.support.play_calls")
local processes = require("spec.safety.support.processes")

local FIRST_SEED = tonumber(os.getenv("SUREFOOT_FUZZ_FIRST")) or 1
local SEEDS = tonumber(os.getenv("SUREFOOT_FUZZ_SEEDS")) or 100
local SEEDS_A_PROCESS = 250

describe("random calls with extreme values", function()
  it("neither crash, hang, raise nor give a number that is not finite", function()
    local last = FIRST_SEED + SEEDS - 1
    for first = FIRST_SEED, last, SEEDS_A_PROCESS do
      local count = math.min(SEEDS_A_PROCESS, last - first + 1)
      local output = processes.program(("fuzz.lua %d %d"):format(first, count))
      assert.equal(first + count - 1, tonumber(output:match(".*seed (%d+)")))
    end
  end)

  it("are judged by a player that notices each of the last two", function()
    assert.same({ 2, "a result is not finite" }, { playCalls({ "see(1)", "see(1, 0 / 0)" }) })
    assert.equal(1, (playCalls({ "surefoot.newSphere(-1)" })))
  end)
end)
