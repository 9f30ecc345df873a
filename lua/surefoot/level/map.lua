-- Quake `.map` files. A brush is a convex solid, given by the planes of its faces.
local mapNodes = require("surefoot.level.map.nodes")
local matrix = require("surefoot.level.matrix")
local parser = require("surefoot.level.map.parser")
local patches = require("surefoot.level.map.patch")
local roles = require("surefoot.level.map.roles")
local text = require("surefoot.level.text")

local MAX_BYTES, MAX_TRIANGLES, MAX_COORDINATE = 64 * 1024 * 1024, 8e6, 1e7

---@class surefoot.level.MapSource: surefoot.level.Source
---@field private text string
---@field private list surefoot.map.Node[]
---@field private textures table<string, surefoot.map.Texture>
local Source = {}
Source.__index = Source

---Appends a mesh, and starts a group wherever the material changes.
---@param level surefoot.Level
---@param toFrame surefoot.Matrix
---@param mesh { vertices: number[], indices: integer[], object: string?, materialAt: fun(triangle: integer): string }
local function appendMesh(level, toFrame, mesh)
  local indices, groups, base = level.indices, level.groups, math.floor(#level.vertices / 3)
  local step = matrix.determinant(toFrame) < 0 and -1 or 1 -- A mirror must not turn triangles over.
  matrix.appendPoints(toFrame, mesh.vertices, level.vertices)
  for triangle = 1, math.floor(#mesh.indices / 3) do
    local group, material = groups[#groups], mesh.materialAt(triangle)
    if not group or group.object ~= mesh.object or group.material ~= material then
      group = { first = math.floor(#indices / 3) + 1, count = 0, object = mesh.object, material = material }
      groups[#groups + 1] = group
    end
    group.count = group.count + 1
    for corner = 3 * triangle - 1 - step, 3 * triangle - 1 + step, step do
      indices[#indices + 1] = base + mesh.indices[corner]
    end
  end
end

---@private
---@param level surefoot.Level
---@param toFrame surefoot.Matrix
---@param node surefoot.map.Node
---@return string? cause
function Source:appendNode(level, toFrame, node)
  for _, brush in ipairs(node.brushes) do
    local corners, indices, planeNumbers = mapNodes.solve(brush, true)
    if not (corners and planeNumbers) then
      return parser.describe(self.text, brush.at, indices)
    end
    local function materialAt(triangle)
      return brush.textures[planeNumbers[triangle]]
    end
    appendMesh(level, toFrame, { vertices = corners, indices = indices, object = node.name, materialAt = materialAt })
  end
  for _, patch in ipairs(node.patches) do
    local vertices, indices = patches.tessellate(patch)
    local function materialAt()
      return patch.texture
    end
    appendMesh(level, toFrame, { vertices = vertices, indices = indices, object = node.name, materialAt = materialAt })
  end
  return nil
end

---With no node, it gives what is solid.
function Source:triangles(toFrame, place)
  local level = { vertices = {}, indices = {}, groups = {} }
  for _, node in ipairs(place and { self.list[place] } or self.list) do
    local isWanted = place or not (node.keys.sensor or node.keys.collide == false)
    local cause = isWanted and self:appendNode(level, toFrame, node)
    if cause then
      return nil, cause
    end
  end
  for _, value in ipairs(level.vertices) do
    if math.abs(value) > MAX_COORDINATE then
      return nil, "a vertex lies beyond 1e7"
    end
  end
  return level
end

function Source:parts(toFrame, place)
  local node, parts = self.list[place], {}
  for i, brush in ipairs(node.brushes) do
    local corners, problem = mapNodes.solve(brush)
    if not corners then
      return nil, parser.describe(self.text, brush.at, problem)
    end
    local material = roles.materialOf(brush, self.textures)
    parts[i] = { shape = "hull", points = matrix.appendPoints(toFrame, corners, {}), material = material }
  end
  for _, patch in ipairs(node.patches) do
    local vertices, indices = patches.tessellate(patch)
    vertices = matrix.appendPoints(toFrame, vertices, {})
    table.insert(parts, { shape = "mesh", vertices = vertices, indices = indices, material = patch.texture })
  end
  return parts
end

function Source:nodes()
  return self.list
end

function Source.close() end

---@param list surefoot.map.Node[]
---@return number
local function countTriangles(list)
  local count = 0
  for _, node in ipairs(list) do
    count = count + node.triangleCount
  end
  return count
end

local map = {}

---@param bytes string
---@return surefoot.level.Source?, string?
function map.open(bytes)
  if #bytes > MAX_BYTES then
    return nil, "a .map file may hold 64 MiB"
  end
  local decoded, cause = text.decode(bytes)
  if not decoded then
    return nil, cause
  end
  decoded = decoded:find("\r", 1, true) and decoded:gsub("\r\n?", "\n") or decoded
  local entities, fault = parser.parse(decoded)
  if not entities or #entities == 0 then
    return nil, fault or "it has no entities"
  end
  local textures = roles.newTextures()
  local list = mapNodes.list(entities, textures)
  if countTriangles(list) > MAX_TRIANGLES then
    return nil, "it has more than 8 million triangles"
  end
  return (setmetatable({ text = decoded, list = list, textures = textures }, Source))
end

return map
