-- Crates fall into a heap, in staggered layers. bench/baseline/heap.cpp is the same workload on Bullet alone.
local newRandom = require("bench.random")
local surefoot = require("surefoot")

local TICKS, LARGE_HEAP, DT, MASS = 120, 500, 1 / 60, 20
local SPACING, LAYER_HEIGHT, STAGGER, JITTER = 1.2, 1.3, 0.5, 0.09

-- Returns the milliseconds per tick.
return function(count)
  local world, draw, side = surefoot.newWorld(), newRandom(0), count > LARGE_HEAP and 10 or 5
  world:addBox({ size = { 400, 1, 400 }, position = { 0, -0.5, 0 } })
  for i = 0, count - 1 do
    local column, row, layer = i % side, math.floor(i / side) % side, math.floor(i / (side * side))
    local x = column * SPACING + layer % 2 * STAGGER + JITTER * (2 * draw() - 1)
    local z = row * SPACING + layer % 2 * STAGGER + JITTER * (2 * draw() - 1)
    world:addBox({ size = { 1, 1, 1 }, type = "dynamic", mass = MASS, position = { x, 1 + layer * LAYER_HEIGHT, z } })
  end
  local start = os.clock()
  for _ = 1, TICKS do
    world:step(DT)
  end
  return 1e3 * (os.clock() - start) / TICKS
end
