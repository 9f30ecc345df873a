-- A station with a crowd that queues at a door.
local palette = require("palette")
local surefoot = require("surefoot")

local crowd = {}

local DOOR_WIDTH, WALL_LENGTH, WALL_HEIGHT, WALL_Z = 1.2, 3, 1.5, -1.5
local WALKERS_PER_SIDE = 7

local function addWall(stage, side)
  local at = { side * (DOOR_WIDTH + WALL_LENGTH) / 2, 0, WALL_Z }
  stage:add("box", { at = at, size = { WALL_LENGTH, WALL_HEIGHT, 0.3 }, colour = palette.stone })
  local post = { side * (DOOR_WIDTH / 2 + 0.15), 0, WALL_Z }
  stage:add("box", { at = post, size = { 0.3, 2.4, 0.4 }, colour = palette.wood, pattern = "plain" })
end

-- They go through the door, round the end of the wall on their side, and back to the door.
local function addWalkers(stage, side, colour)
  local route = { { 0, 0, WALL_Z - 0.5 }, { 0, 0, -4 }, { side * 5, 0, -4 }, { side * 5, 0, 2 }, { side * 1.5, 0, 2 } }
  local waypoints = {}
  for i, point in ipairs(route) do
    waypoints[i] = stage:toWorld(point)
  end
  for i = 0, WALKERS_PER_SIDE - 1 do
    local policies = surefoot.presets.walker({
      follow = { waypoints = waypoints, loop = true, radius = 0.5 },
      walk = { speed = 1.8 + 0.2 * i },
    })
    local position = { side * (0.6 + i % 4), 0, 1 + math.floor(i / 4) }
    stage:addCharacter({ position = position, height = 1.4, mass = 30, pushable = true, policies = policies }, colour)
  end
end

crowd.door = {
  name = "Crowd",
  hint = "They queue, give way and go round you. You are heavier, so you can push through.",
  build = function(stage)
    for side = -1, 1, 2 do
      addWall(stage, side)
      addWalkers(stage, side, side < 0 and palette.blue or palette.green)
    end
    local lintel = { DOOR_WIDTH + 0.6, 0.3, 0.4 }
    stage:add("box", { at = { 0, 2.4, WALL_Z }, size = lintel, colour = palette.wood, pattern = "plain" })
    stage:addGem(0, 1, -5.5)
  end,
}

return crowd
