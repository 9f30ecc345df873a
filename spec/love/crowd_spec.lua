-- The playground's crowd, played in real LÖVE.
local run = require("spec.love.run")

describe("the playground's crowd #love", function()
  it("keeps going through its door, and lets the hero push through", function()
    local notes = run.notes("playground", "crowd")
    assert.equal(14, #notes.passes)
    -- The slowest walks its lap of 20 m in 11 s, and is watched for 20 s.
    for _, passes in ipairs(notes.passes) do
      assert.is_true(passes >= 1)
    end
    assert.matches("They queue", notes.text, 1, true)
    assert.is_true(notes.hasCrossed)
  end)
end)
