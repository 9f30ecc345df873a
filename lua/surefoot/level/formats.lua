-- Opens a level file with the reader for its format.
local Files = require("surefoot.level.files")
local assimp = require("surefoot.level.assimp")
local check = require("surefoot.check")
local gltf = require("surefoot.level.gltf")
local map = require("surefoot.level.map")

check.internal()

---An open level file. Its methods return nil and the cause if they fail. `toFrame` is applied to the file's
---coordinates, and `ownToFrame` to a mesh that is in its node's. `node` is a place in the list of nodes. With none,
---`triangles` reads them all.
---@class surefoot.level.Source
---@field triangles fun(self, toFrame: number[], node?: integer, ownToFrame?: number[]): surefoot.Level?, string?
---@field nodes fun(self): surefoot.level.Node[]?, string? A parent comes before its children.
---@field channels? fun(self, node: integer): table<string, surefoot.level.Channel>?, string? By what they move.
---@field parts? fun(self, toFrame: surefoot.Matrix, node: integer): table[]?, string? For `addCompound`.
---@field close fun(self)

---A node as its file has it. Its transform is relative to its parent.
---@class surefoot.level.Node
---@field name? string
---@field parent? integer
---@field properties? table
---@field keys? table The keys that its collider has unless its properties say otherwise.
---@field triangleCount integer An estimate, which is 0 only if it has no geometry.
---@field matrix? number[] Sixteen numbers. Without it, the next three apply.
---@field translation? number[]
---@field rotation? number[]
---@field scale? number[]

---@class surefoot.level.Channel
---@field interpolation "STEP"|"LINEAR"|"CUBICSPLINE"
---@field times number[]
---@field values number[]

---@class (exact) surefoot.level.Format
---@field open fun(bytes: string, files: surefoot.level.Files): surefoot.level.Source?, string?
---@field upAxis? "z"
---@field scale? number
---@field hasModels? boolean Whether its nodes have axes of their own, which turn and scale with the file.

-- By file extension. Assimp knows more, but some of its readers (COLLADA, PLY) crash or hang on a damaged file.
---@type table<string, surefoot.level.Format>
local FORMATS = {
  obj = { open = assimp.openObj },
  stl = { open = assimp.openStl },
  fbx = { open = assimp.openFbx },
  gltf = { open = gltf.openText, hasModels = true },
  glb = { open = gltf.openBinary, hasModels = true },
  map = { open = map.open, upAxis = "z", scale = 1 / 32 },
}

local formats = {}

---@param path string
---@param options surefoot.LevelOptions
---@return surefoot.level.Source? source
---@return string? cause
---@return surefoot.level.Format? format
function formats.open(path, options)
  local format = FORMATS[(path:match("%.(%w+)$") or ""):lower()]
  if not format then
    return nil, "its name must end in .obj, .gltf, .glb, .map, .fbx or .stl"
  end
  local files = Files.new(path, options)
  local bytes, cause = files:readMain()
  if not bytes then
    return nil, cause
  end
  local source, fault = format.open(bytes, files)
  return source, fault, format
end

return formats
