---@meta surefoot.importer

-- The C module behind `readLevel` and `addScene`. It is private.
local importer = {}

---The version of surefoot that it was built from.
---@type string
importer.version = ""

---Reads an OBJ, STL or FBX file with Assimp.
---@param name string Its extension picks the format.
---@param bytes string It may not be empty.
---@param toFrame surefoot.Matrix
---@return surefoot.Level? level
---@return string cause why there is no level
function importer.read(name, bytes, toFrame) end

---An open glTF file. A method that fails returns nil and the cause, and then the URI of a side file if it needs one.
---@class surefoot.importer.Gltf
local Gltf = {}

---@param json string
---@param binaryChunk string It is empty unless the file is a GLB.
---@return surefoot.importer.Gltf? file
---@return string? cause
function importer.openGltf(json, binaryChunk) end

---@param uri string
---@param bytes string
---@return any isTaken, string? cause
function Gltf:giveSideFile(uri, bytes) end

---@return surefoot.level.Node[]? nodes, string? cause, string? missingFile
function Gltf:nodes() end

---@param toFrame surefoot.Matrix
---@param node? integer With none, it reads all.
---@param ownToFrame? surefoot.Matrix For a node.
---@return surefoot.Level? level, string? cause, string? missingFile
function Gltf:triangles(toFrame, node, ownToFrame) end

---@param node integer
---@return table<string, surefoot.level.Channel>? channels, string? cause, string? missingFile
function Gltf:channels(node) end

---Frees its memory at once.
function Gltf:close() end

return importer
