-- Finds where the hero starts in a level, and which way it faces.
local Stage = require("stage")
local rotation = require("rotation")
local vector = require("vector")

local SPAWN_NAMES = { "spawn", "info_player_start", "info_player_deathmatch" } -- The first that a level has is used.
local HAS_MARKERS = { glb = true, gltf = true, map = true }
local ABOVE_SPAWN, BELOW_SPAWN = 0.1, 1.2 -- how far from a spawn to look for its floor
local GRID_LINES = 16 -- the search for a start casts rays down on a grid of this size
local MAX_FLOORS = 8

-- Adds to `spots` each floor above and below (x, z) that the probe could stand on.
local function findFloors(world, probe, x, z, top, bottom, spots)
  for _ = 1, MAX_FLOORS do
    local hit, _, _, y, _, _, normalY = world:raycast(x, top, z, 0, bottom - top, 0, Stage.SCENERY_LAYER)
    if not hit then
      return
    end
    if normalY > math.cos(probe:getMaxSlope()) and probe:fits(x, y + probe:getRadius(), z) then
      table.insert(spots, { x, y + probe:getRadius(), z })
    end
    top = y - 0.01
  end
end

-- With no spawn, take the floor nearest to the middle of the level's base.
local function findMiddleFloor(world, low, high)
  local probe, spots = world:newController({ radius = Stage.HERO_RADIUS }), {}
  for column = 1, GRID_LINES - 1 do
    for row = 1, GRID_LINES - 1 do
      local x, z = low[1] + (high[1] - low[1]) * column / GRID_LINES, low[3] + (high[3] - low[3]) * row / GRID_LINES
      findFloors(world, probe, x, z, high[2] + 1, low[2] - 1, spots)
    end
  end
  probe:destroy()
  local x, z = (low[1] + high[1]) / 2, (low[3] + high[3]) / 2
  local function distance(spot)
    return (spot[1] - x) ^ 2 + (spot[2] - low[2]) ^ 2 + (spot[3] - z) ^ 2
  end
  table.sort(spots, function(a, b)
    return distance(a) < distance(b)
  end)
  return spots[1] or { x, high[2] + 1, z }
end

-- A map's entity that has a `targetname` is named by that, so its class counts too.
local function findSpawn(scene)
  for _, wanted in ipairs(SPAWN_NAMES) do
    for _, node in ipairs(scene.nodes) do
      if (node.name or ""):lower() == wanted or tostring(node.properties.classname):lower() == wanted then
        return node
      end
    end
  end
end

-- A map's spawn is the middle of a body, and the hero's position is its foot.
local function putOnFloor(world, position)
  local x, y, z = unpack(position)
  local hit, _, _, floorY = world:raycast(x, y + ABOVE_SPAWN, z, 0, -ABOVE_SPAWN - BELOW_SPAWN, 0)
  return { x, hit and floorY or y, z }
end

-- A map's entity faces along its X axis. A glTF node faces along Blender's Y axis, which a Y-up export turns into -Z.
local function yawOf(spawn, format, upAxis)
  local axis = format == "map" and vector.X or upAxis == "z" and vector.Y or { 0, 0, -1 }
  local ahead = rotation.apply(spawn.rotation, axis)
  return math.atan2(-ahead[1], -ahead[3])
end

-- Returns the hero's position and the camera's yaw.
return function(stage, bounds, format, upAxis)
  local spawn = HAS_MARKERS[format] and findSpawn(stage.scene)
  if not spawn then
    return findMiddleFloor(stage.world, bounds.low, bounds.high), 0
  end
  return putOnFloor(stage.world, spawn.position), yawOf(spawn, format, upAxis)
end
