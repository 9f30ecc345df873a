local play = require("spec.safety.support.thread_game")
local processes = require("spec.safety.support.processes")

describe("two worlds on two threads end as each does alone", function()
  local alone
  setup(function()
    alone = { play(1), play(2) }
    assert.are_not.equal(alone[1], alone[2])
  end)

  it("on POSIX threads #unix", function()
    local path = processes.buildHarness()
    local harness, source = processes.loadHarness(path), 'return require("spec.safety.support.thread_game")(%d)'
    os.remove(path)
    for _ = 1, 3 do
      assert.same(alone, { harness.runOnThreads(source:format(1), source:format(2)) })
    end
  end)

  it("on love.thread #love", function()
    local output = processes.shell("love spec/safety/programs/threads")
    assert.same(alone, { output:match("snapshot (%x+)%s+snapshot (%x+)") })
  end)
end)
