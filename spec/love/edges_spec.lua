-- The playground's stations where the ground ends, played in real LÖVE.
local run = require("spec.love.run")

describe("the playground's edges #love", function()
  local notes

  lazy_setup(function()
    notes = run.notes("playground", "edges", "--preset platformer")
  end)

  it("throw the hero up from a kicker", function()
    -- The platformer runs at 7 m/s along the slope, and rises against 2.6 times gravity.
    local lip, climb = 2.5 * math.tan(math.rad(30)), 7 * math.sin(math.rad(30))
    assert.near(lip + climb ^ 2 / (2 * 2.6 * 9.81), notes.flight, 0.06)
  end)

  it("let the hero jump up through a shelf, and drop back", function()
    assert.near(1, notes.onShelf, 1e-3)
    assert.near(0, notes.dropped, 1e-3)
  end)

  it("stop a crouching hero at the end of the walkway", function()
    assert.near(1.5, notes.guarded[2], 1e-3)
    assert.near(-48 - 4, notes.guarded[3], 1e-3)
  end)

  it("have the body's switches at the end of the tuning panel", function()
    assert.is_true(notes.stepsInAir)
  end)
end)
