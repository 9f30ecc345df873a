-- Describes the shape of a node's collider, in the node's frame.
local level = require("surefoot.level")

local shapes = {}

-- A flat mesh gets a box this thick.
local MIN_THICKNESS = 1e-4

---@param vertices number[]
---@return table keys Of a box that is a compound's part.
local function boxAround(vertices)
  local box = { shape = "box", position = {}, size = {} }
  for axis = 1, 3 do
    local low, high = math.huge, -math.huge
    for i = axis, #vertices, 3 do
      low, high = math.min(low, vertices[i]), math.max(high, vertices[i])
    end
    box.position[axis], box.size[axis] = (low + high) / 2, math.max(high - low, MIN_THICKNESS)
  end
  return box
end

---Blender draws an empty node as a cube from -1 to 1.
---@param scale number[]
---@return table keys
local function boxOfEmpty(scale)
  local size = {}
  for axis = 1, 3 do
    size[axis] = math.max(2 * math.abs(scale[axis]), MIN_THICKNESS)
  end
  return { size = size }
end

---@param parts table[]
---@param choice surefoot.scene.Choice
---@return table keys
local function compoundOf(parts, choice)
  if choice.hasOwnMaterial then
    for _, part in ipairs(parts) do
      part.material = nil
    end
  end
  return { parts = parts }
end

---A convex shape has one material, which is the first that its mesh has.
---@param triangles surefoot.Level
---@param choice surefoot.scene.Choice
---@return string method, table keys
local function describeTriangles(triangles, choice)
  local mesh = level.toMesh(triangles, choice.keys.material)
  mesh.materials = not choice.hasOwnMaterial and mesh.materials or nil
  local material = mesh.materials and mesh.materials[1].material
  if choice.shape == "box" then
    return "addCompound", { parts = { boxAround(mesh.vertices) }, material = material }
  elseif choice.shape == "hull" or (choice.shape == nil and choice.keys.type == "dynamic") then
    return "addHull", { points = mesh.vertices, material = material }
  end
  return "addMesh", mesh
end

---Returns the world's method that adds the shape, and its keys. It returns nothing if there turns out to be no
---geometry, or nil and the cause if that cannot be read.
---@param source surefoot.level.Source
---@param entry surefoot.scene.Entry
---@param choice surefoot.scene.Choice
---@return string? method, table|string|nil keysOrCause
function shapes.describe(source, entry, choice)
  if entry.own.triangleCount == 0 then
    return "addBox", boxOfEmpty(entry.keptScale or entry.node.scale)
  elseif source.parts and not choice.shape then
    local parts, cause = source:parts(entry.toFrame, entry.place)
    return parts and "addCompound", parts and compoundOf(parts, choice) or cause
  end
  local triangles, cause = source:triangles(entry.toFrame, entry.place, entry.ownToFrame)
  if not triangles or #triangles.indices == 0 then
    return nil, cause
  end
  return describeTriangles(triangles, choice)
end

return shapes
