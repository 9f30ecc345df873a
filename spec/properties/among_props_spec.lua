-- Random worlds with props in them. A failure names its seed; `scripts/soak --props --seed N` runs from there.
local amongProps = require("spec.properties.among_props")

-- A world at 60 Hz with no movers.
local SEED = 2

-- Runs until `spoil(arena, walkers, props)`, which is called after each step, makes a check fail.
local function assertCaught(message, spoil, ticks)
  assert.error_matches(function()
    amongProps.run(SEED, ticks or 3, function(_, ...)
      spoil(...)
    end)
  end, message)
end

local function moveAway(arena, walkers)
  for _, walker in ipairs(walkers) do
    walker.character:setMask(0)
    walker.character:setLayer(0)
  end
  return arena
end

describe("the oracle for props", function()
  it("catches a prop that has left the room", function()
    assertCaught("prop 1, .*: it has left the room", function(arena, _, props)
      props[1].collider:teleport(arena:point(0, -0.1, 0))
    end)
  end)

  it("catches a prop that speeds up or spins up by itself", function()
    assertCaught("J from nowhere", function(arena, _, props)
      props[1].collider:teleport(arena:point(0, 8, 0))
      props[1].collider:setVelocity(arena:vector(0, 0, 0))
    end)
  end)
end)
