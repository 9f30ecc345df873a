-- For a longer run: SUREFOOT_FUZZ_SEEDS=20000 scripts/test --sanitize spec/safety/levels_spec.lua
local processes = require("spec.safety.support.processes")

local FIRST_SEED = tonumber(os.getenv("SUREFOOT_FUZZ_FIRST")) or 1
local SEEDS = tonumber(os.getenv("SUREFOOT_FUZZ_SEEDS")) or 500
local SEEDS_A_PROCESS = 2000

describe("level files", function()
  it("that are damaged at random give a scene or a message", function()
    local last = FIRST_SEED + SEEDS - 1
    for first = FIRST_SEED, last, SEEDS_A_PROCESS do
      local count = math.min(SEEDS_A_PROCESS, last - first + 1)
      local readCount =
        tonumber(processes.program(("damage_levels.lua %d %d"):format(first, count)):match("read (%d+)"))
      assert.is_true(count < 100 or (readCount > count / 20 and readCount < count))
    end
  end)

  it("that are past a limit are refused within 500 MB #unix #checkout", function()
    local interpreter = os.getenv("SUREFOOT_INTERPRETER") or arg[-1]
    -- The sanitizer reserves far more address space than that, whatever it uses.
    local cap = interpreter:find("sanitize") and "" or "ulimit -v 500000; "
    local lines = processes
      .shell(("sh -c '%s\"$0\" spec/safety/programs/huge_levels.lua' '%s'"):format(cap, interpreter))
      :gmatch("[^\n]+")
    for _, cause in ipairs({
      "a chunk is longer than the file",
      "nested more than 128 deep",
      "more than 4 million values",
      "more than 8 million triangles",
      "more than 250,000 nodes",
      "more than 250,000 nodes",
      "compressed data is damaged",
      "more than 1,024 faces",
      "64 MiB",
      "more than 65,536 brushes",
    }) do
      assert.matches(cause, lines(), 1, true)
      assert.matches(cause, lines(), 1, true)
    end
  end)
end)
