-- Two islands, and a ferry between them. The server and every client build the same level.
local surefoot = require("surefoot")

local level = { LAYER = 1 } -- Colliders are on this layer by default.

-- A character's state names its ground by the id.
level.BOXES = {
  { id = "west island", position = { -7, -0.75, 0 }, size = { 10, 1.5, 14 } },
  { id = "east island", position = { 9, -0.25, 0 }, size = { 6, 2.5, 10 } },
  { id = "wall", position = { -7, 1, -5 }, size = { 3, 2, 0.5 } },
  { id = "low step", position = { -9.5, 0.15, 5.5 }, size = { 1, 0.3, 2 } },
  { id = "high step", position = { -10.75, 0.3, 5.5 }, size = { 1.5, 0.6, 2 } },
  { id = "pillar", position = { 9, 2, -2.5 }, size = { 1, 2, 1 } },
}
level.FERRY_SIZE = { 3, 0.4, 3 }

local FERRY_TICKS = 480 -- This is for the way there and back.

-- The ferry's place depends only on the tick, so a client can predict it and no packet has to hold it.
-- Lua's own `math.cos` could give other bits on another machine.
function level.ferryAt(tick)
  local progress = 0.5 - 0.5 * surefoot.math.cos(2 * math.pi * tick / FERRY_TICKS)
  return -0.5 + 5 * progress, -0.2 + progress, 0
end

-- Players start in two rows on the west island.
function level.startOf(id)
  return id % 2 == 1 and -5 or -10, 0, 2 * math.floor((id - 1) / 2) - 3
end

-- Returns a new world, and its ferry.
function level.build()
  local world = surefoot.newWorld()
  for _, box in ipairs(level.BOXES) do
    world:addBox(box)
  end
  local position = { level.ferryAt(0) }
  return world, world:addBox({ id = "ferry", type = "kinematic", position = position, size = level.FERRY_SIZE })
end

return level
