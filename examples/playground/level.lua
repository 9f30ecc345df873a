-- A stage made from a level file.
local Stage = require("stage")
local addProps = require("level.props")
local findStart = require("level.start")
local rotation = require("rotation")
local vector = require("vector")

local FALL = 20 -- how far below the level the hero may fall before starting again

local function widen(bounds, node, vertices)
  for i = 1, #vertices, 3 do
    local point = vector.add(node.position, rotation.apply(node.rotation, { unpack(vertices, i, i + 2) }))
    for axis = 1, 3 do
      bounds.low[axis] = math.min(bounds.low[axis], point[axis])
      bounds.high[axis] = math.max(bounds.high[axis], point[axis])
    end
  end
end

local function setUpCollider(stage, collider)
  local name = collider:getName()
  if collider:isOneWay() then
    collider:setLayer(Stage.ACTOR_LAYER) -- The camera follows the hero through it.
  elseif collider:isSensor() and name ~= "water" and name ~= "ladder" then
    collider:setCallback("enter", function()
      stage.news = "Entered " .. (name or "a sensor")
    end)
  end
end

-- Returns the level's bounds and its number of triangles, or nil and a message.
local function addNodes(stage, isMap)
  local bounds = { low = { math.huge, math.huge, math.huge }, high = { -math.huge, -math.huge, -math.huge } }
  local triangleCount = 0
  for _, node in ipairs(stage.scene.nodes) do
    local triangles, problem = stage.scene:readNode(node)
    if problem then
      return nil, problem
    elseif triangles then
      widen(bounds, node, triangles.vertices)
      triangleCount = triangleCount + #triangles.indices / 3
    end
    if node.collider then
      setUpCollider(stage, node.collider)
    end
    addProps(stage, node, triangles, isMap)
  end
  if triangleCount == 0 then
    return nil, "it has no triangles"
  end
  return bounds, triangleCount
end

-- Returns a message if it fails.
local function fill(stage, path, options)
  local scene, problem = stage.world:addScene(path, options)
  if not scene then
    return problem
  end
  stage.scene = scene
  local format = path:lower():match("%w*$")
  local bounds, countOrCause = addNodes(stage, format == "map")
  if not bounds then
    return ("cannot play '%s': %s"):format(path, countOrCause)
  end
  local size, start, yaw = vector.between(bounds.low, bounds.high), findStart(stage, bounds, format, options.upAxis)
  local hint = ("%d triangles, %.1f by %.1f m"):format(countOrCause, size[1], size[3])
  stage.stations[1] = { name = path:match("[^/\\]*$"), hint = hint, centre = start, start = start, yaw = yaw }
  stage.bottom = bounds.low[2] - FALL
end

-- `options` are those of world:addScene. Returns the stage, or nil and a message.
return function(path, options)
  local stage = Stage.new(path)
  local problem = fill(stage, path, options)
  if problem then
    stage:destroy()
    return nil, problem
  end
  return stage
end
