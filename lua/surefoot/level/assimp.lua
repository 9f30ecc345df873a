-- The formats that Assimp reads: OBJ, STL and FBX. In a scene, each of their named objects is a node at the origin.
local check = require("surefoot.check")
local loader = require("surefoot.loader")
local matrix = require("surefoot.level.matrix")
local plainObj = require("surefoot.level.obj")
local tidyNames = require("surefoot.level.names")
local text = require("surefoot.level.text")

check.internal()

---@class surefoot.level.AssimpSource: surefoot.level.Source
---@field private importer table
---@field private extension string
---@field private bytes string
---@field private originalNames? table<string, string>
---@field private whole surefoot.Level In the file's coordinates, once `nodes` has read it.
---@field private groupsOfNode surefoot.LevelGroup[][]
local Source = {}
Source.__index = Source

---Copies some groups of a level, with the vertices that they use.
---@param whole surefoot.Level
---@param groups surefoot.LevelGroup[]
---@param toFrame surefoot.Matrix
---@return surefoot.Level
local function extract(whole, groups, toFrame)
  local points, indices, copies, numbers = {}, {}, {}, {}
  local step = matrix.determinant(toFrame) < 0 and -1 or 1 -- A mirror must not turn triangles over.
  for i, group in ipairs(groups) do
    copies[i] =
      { first = math.floor(#indices / 3) + 1, count = group.count, object = group.object, material = group.material }
    for middle = 3 * group.first - 1, 3 * (group.first + group.count - 1), 3 do
      for corner = middle - step, middle + step, step do
        local vertex = whole.indices[corner]
        if not numbers[vertex] then
          for at = 3 * vertex - 2, 3 * vertex do
            points[#points + 1] = whole.vertices[at]
          end
          numbers[vertex] = math.floor(#points / 3)
        end
        indices[#indices + 1] = numbers[vertex]
      end
    end
  end
  return { vertices = matrix.appendPoints(toFrame, points, {}), indices = indices, groups = copies }
end

function Source:triangles(toFrame, node)
  if node then
    return extract(self.whole, self.groupsOfNode[node], toFrame)
  end
  local level, cause = self.importer.read("level." .. self.extension, self.bytes, toFrame)
  if not level then
    return nil, (cause:gsub("^No suitable reader.*", "it is not a well-formed ." .. self.extension .. " file"))
  end
  return tidyNames(level, self.originalNames)
end

function Source:nodes()
  local whole, cause = self:triangles(matrix.scaling(1, 1, 1))
  if not whole then
    return nil, cause
  end
  local nodes, placeOfName = {}, {}
  self.whole, self.groupsOfNode = whole, {}
  for _, group in ipairs(whole.groups) do
    local place = placeOfName[group.object or false] or #nodes + 1
    placeOfName[group.object or false] = place
    nodes[place], self.groupsOfNode[place] =
      nodes[place] or { name = group.object, triangleCount = 0 }, self.groupsOfNode[place] or {}
    nodes[place].triangleCount = nodes[place].triangleCount + group.count
    table.insert(self.groupsOfNode[place], group)
  end
  return nodes
end

function Source.close() end

---@param extension string
---@param bytes string
---@param originalNames? table<string, string>
---@return surefoot.level.Source?, string?
local function open(extension, bytes, originalNames)
  local importer, cause = loader.load("importer")
  local fields = { importer = importer, extension = extension, bytes = bytes, originalNames = originalNames }
  return importer and setmetatable(fields, Source), cause
end

local assimp = {}

---@param bytes string
---@return surefoot.level.Source?, string?
function assimp.openObj(bytes)
  local decoded, cause = text.decode(bytes)
  if not decoded then
    return nil, cause
  end
  local plain, fault, originalNames = plainObj(decoded)
  if not plain then
    return nil, fault
  end
  return open("obj", plain, originalNames)
end

---A binary STL may start with "solid" too, but it has zero bytes within it.
---@param bytes string
---@return surefoot.level.Source?, string?
function assimp.openStl(bytes)
  local start = text.decode(bytes:sub(1, 64)) or ""
  local decoded = start:lower():find("^%s*solid") and text.decode(bytes) or ""
  decoded = decoded:find("ENDFACET", 1, true) and decoded:lower() or decoded
  return open("stl", decoded:find("endfacet", 1, true) and decoded or bytes)
end

---@param bytes string
---@return surefoot.level.Source?, string?
function assimp.openFbx(bytes)
  return open("fbx", bytes)
end

return assimp
