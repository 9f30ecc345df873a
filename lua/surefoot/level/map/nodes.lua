-- Makes nodes of a map's entities.
local core = require("surefoot.core")
local math = require("surefoot.maths")
local patches = require("surefoot.level.map.patch")
local roles = require("surefoot.level.map.roles")

---@class surefoot.map.Node: surefoot.level.Node
---@field keys table
---@field brushes surefoot.map.Brush[]
---@field patches surefoot.map.Patch[]

local nodes = {}

local LIQUIDS = { "water", "slime", "lava" }
-- A normal this short comes from three points in a line.
local LEAST_NORMAL = 1e-9
local FAULTS =
  { unbounded = "a brush is open on one side", empty = "a brush has no volume", flat = "a brush has no volume" }

---@param brush surefoot.map.Brush
---@param withTriangles? boolean
---@return number[]? corners, any indicesOrProblem, integer[]? planeNumbers
function nodes.solve(brush, withTriangles)
  if brush.corners and not withTriangles then
    return brush.corners
  end
  local planes = brush.planes
  for i = 1, #planes, 4 do
    if math.abs(planes[i]) + math.abs(planes[i + 1]) + math.abs(planes[i + 2]) < LEAST_NORMAL then
      return nil, "a brush has a face whose three points are in a line"
    end
  end
  if #brush.textures < 4 then
    return nil, FAULTS.unbounded
  end
  local corners, indices, planeNumbers = core.hullPoints(planes, withTriangles)
  brush.corners = corners
  return corners, corners and indices or FAULTS[indices], planeNumbers
end

---@param points number[]
---@param low number[]
---@param high number[]
local function widenBounds(points, low, high)
  for i, value in ipairs(points) do
    local axis = (i - 1) % 3 + 1
    low[axis], high[axis] = math.min(low[axis] or value, value), math.max(high[axis] or value, value)
  end
end

---The middle of the box around some shapes, or nil if there are none.
---@param brushes surefoot.map.Brush[]
---@param patchList surefoot.map.Patch[]
---@return number[]?
local function middleOf(brushes, patchList)
  local low, high = {}, {}
  for _, brush in ipairs(brushes) do
    widenBounds(nodes.solve(brush) or {}, low, high)
  end
  for _, patch in ipairs(patchList) do
    widenBounds(patch.points, low, high)
  end
  return low[1] and { (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, (low[3] + high[3]) / 2 }
end

---@param word string?
---@return number?
local function numberIn(word)
  local number = word and word:find("^%s*[-+.%deE]+%s*$") and tonumber(word)
  return number and math.abs(number + 0.0) <= 1e7 and number + 0.0 or nil
end

---@param value string?
---@return number[]?
local function vectorIn(value)
  local first, second, third = (value or ""):match("^%s*(%S+)%s+(%S+)%s+(%S+)")
  local x, y, z = numberIn(first), numberIn(second), numberIn(third)
  return x and y and z and { x, y, z }
end

---`angles` is a pitch downward, a turn to the left and a roll. `angle` is only the turn, or -1 for up and -2 for down.
---@param properties table<string, string>
---@return number[]
local function rotationIn(properties)
  local angle = numberIn(properties.angle) or 0
  local angles = vectorIn(properties.angles)
    or angle == -1 and { -90, 0, 0 }
    or angle == -2 and { 90, 0, 0 }
    or { 0, angle, 0 }
  local pitch, yaw, roll = angles[1] * math.pi / 360, angles[2] * math.pi / 360, angles[3] * math.pi / 360
  local sp, cp, sy, cy, sr, cr =
    math.sin(pitch), math.cos(pitch), math.sin(yaw), math.cos(yaw), math.sin(roll), math.cos(roll)
  return {
    sr * cp * cy - cr * sp * sy,
    cr * sp * cy + sr * cp * sy,
    cr * cp * sy - sr * sp * cy,
    cr * cp * cy + sr * sp * sy,
  }
end

---@param node surefoot.map.Node
---@return surefoot.map.Node
local function countTriangles(node)
  node.triangleCount = 0
  for _, brush in ipairs(node.brushes) do
    node.triangleCount = node.triangleCount + math.max(4 * #brush.textures - 12, 1) -- No hull has more.
  end
  for _, patch in ipairs(node.patches) do
    node.triangleCount = node.triangleCount + patches.triangleCount(patch)
  end
  return node
end

---@param entity surefoot.map.Entity
---@param textures table<string, surefoot.map.Texture>
---@return table<surefoot.map.Role, surefoot.map.Brush[]> brushes, surefoot.map.Patch[] patches
local function sortShapes(entity, textures)
  local byRole, solidPatches = { solid = {}, water = {}, slime = {}, lava = {}, origin = {}, nothing = {} }, {}
  for _, brush in ipairs(entity.brushes) do
    table.insert(byRole[roles.ofBrush(brush, textures)], brush)
  end
  for _, patch in ipairs(entity.patches) do
    local texture = textures[patch.texture]
    solidPatches[#solidPatches + 1] = not (texture.role or texture.isSkipped) and patch or nil
  end
  return byRole, solidPatches
end

---The brushes of an entity are where the editor shows them, so its `angle` is no rotation. It is a way to move.
---@param node surefoot.map.Node
---@param entity surefoot.map.Entity
---@param originBrushes surefoot.map.Brush[]
local function place(node, entity, originBrushes)
  local properties = entity.properties
  if not roles.isWorld(entity) then
    node.translation = middleOf(originBrushes, {})
      or vectorIn(properties.origin)
      or middleOf(entity.brushes, entity.patches)
    node.rotation = #entity.brushes + #entity.patches == 0 and rotationIn(properties) or nil
  end
end

---Liquids need colliders of their own, so they become children. An entity that has nothing else is the liquid itself.
---@param list surefoot.map.Node[] The entity's node is the last.
---@param byRole table<surefoot.map.Role, surefoot.map.Brush[]>
local function addLiquids(list, byRole)
  local node, parent = list[#list], #list
  local brushCount = #byRole.solid + #byRole.water + #byRole.slime + #byRole.lava
  for _, liquid in ipairs(LIQUIDS) do
    local brushes, keys = byRole[liquid], { sensor = true, name = "water", collide = node.keys.collide }
    if #brushes > 0 and node.keys.sensor then
      for _, brush in ipairs(brushes) do
        table.insert(node.brushes, brush)
      end
    elseif #brushes == brushCount and #brushes > 0 and node.translation and #node.patches == 0 then
      node.brushes, node.keys = brushes, keys
    elseif #brushes > 0 then
      local child = { name = liquid, parent = parent, keys = keys, brushes = brushes, patches = {} }
      table.insert(list, countTriangles(child))
    end
  end
end

---@param entities surefoot.map.Entity[]
---@param textures table<string, surefoot.map.Texture>
---@return surefoot.map.Node[]
function nodes.list(entities, textures)
  local list, omitted = {}, roles.findOmitted(entities)
  for _, entity in ipairs(entities) do
    if not omitted[entity] then
      local properties, byRole, solidPatches = entity.properties, sortShapes(entity, textures)
      local node = { properties = properties, brushes = byRole.solid, patches = solidPatches }
      node.name = properties.targetname ~= "" and properties.targetname or properties.classname
      node.keys = roles.keysOfClass(properties.classname or "")
      place(node, entity, byRole.origin)
      table.insert(list, node)
      addLiquids(list, byRole)
      countTriangles(node)
    end
  end
  return list
end

return nodes
