-- A stage made from a level file.
local Stage = require("stage")
local meshes = require("draw.meshes")
local palette = require("palette")

local COLOURS = { palette.paving, palette.stone, palette.green, palette.blue, palette.wood, palette.purple }
local FALL = 20 -- how far below the level the hero may fall before starting again
local GRID_LINES = 16 -- the search for a start casts rays down on a grid of this size
local MAX_FLOORS = 8

local function boundsOf(vertices)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for i, value in ipairs(vertices) do
    local axis = (i - 1) % 3 + 1
    low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
  end
  return low, high
end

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

-- A file does not say where to start. Take the floor nearest to the middle of the level's base.
local function findStart(world, low, high)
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

-- One colour for each material.
local function addMeshes(stage, level)
  local colours, used = {}, 0
  for _, group in ipairs(level.groups) do
    local material = group.material or ""
    if not colours[material] then
      colours[material], used = COLOURS[used % #COLOURS + 1], used + 1
    end
    local prop = { at = { 0, -0.5, 0 }, size = { 1, 1, 1 }, colour = colours[material], pattern = "grid" }
    stage:decorate("mesh", prop).mesh = meshes.fromTriangles(level.vertices, level.indices, group.first, group.count)
  end
end

-- `options` are those of world:addLevel. Returns the stage, or nil and a message.
return function(path, options)
  local stage = Stage.new(path)
  local collider, level = stage.world:addLevel(path, options)
  if not collider then
    stage.world:destroy()
    return nil, level
  end
  addMeshes(stage, level)
  local low, high = boundsOf(level.vertices)
  local start = findStart(stage.world, low, high)
  local hint = ("%d triangles, %.1f by %.1f m"):format(#level.indices / 3, high[1] - low[1], high[3] - low[3])
  stage.stations[1] = { name = path:match("[^/\\]*$"), hint = hint, centre = start, start = start }
  stage.bottom = low[2] - FALL
  return stage
end
