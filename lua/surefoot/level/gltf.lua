-- glTF files. This unpacks a GLB and fetches side files, and csrc/importer/gltf/ does the rest.
local check = require("surefoot.check")
local loader = require("surefoot.loader")
local tidyNames = require("surefoot.level.names")
local text = require("surefoot.level.text")

check.internal()

local MAX_SIDE_FILES = 256
-- In bytes.
local HEADER_SIZE, LENGTH_OFFSET, CHUNK_HEADER_SIZE = 12, 8, 8

---@class surefoot.level.GltfSource: surefoot.level.Source
---@field private file surefoot.importer.Gltf
---@field private files surefoot.level.Files
---@field private sideFileCount integer
local Source = {}
Source.__index = Source

---Calls a method of the file. If that needs a side file, this fetches it and tries again.
---@private
---@param method string
---@param ... any
---@return any result, string? cause
function Source:call(method, ...)
  while true do
    local result, cause, missing = self.file[method](self.file, ...)
    if not missing then
      return result, cause
    elseif self.sideFileCount == MAX_SIDE_FILES then
      return nil, ("it has more than %d side files"):format(MAX_SIDE_FILES)
    end
    local bytes, fault = self.files:readSide(missing)
    if bytes then
      bytes, fault = self.file:giveSideFile(missing, bytes)
    end
    if not bytes then
      return nil, ("its side file '%s': %s"):format(missing:sub(1, 200), fault)
    end
    self.sideFileCount = self.sideFileCount + 1
  end
end

function Source:triangles(toFrame, node, ownToFrame)
  local level, cause = self:call("triangles", toFrame, node, ownToFrame)
  return level and tidyNames(level), cause
end

function Source:nodes()
  return self:call("nodes")
end

function Source:channels(node)
  return self:call("channels", node)
end

function Source:close()
  self.file:close()
end

---@param bytes string
---@param binaryChunk string
---@param files surefoot.level.Files
---@return surefoot.level.Source?, string?
local function open(bytes, binaryChunk, files)
  local importer, cause = loader.load("importer")
  if not importer then
    return nil, cause
  end
  local json, fault = text.decode(bytes)
  if not json then
    return nil, fault
  end
  local file, problem = importer.openGltf(text.forceUtf8(json), binaryChunk)
  return file and setmetatable({ file = file, files = files, sideFileCount = 0 }, Source), problem
end

---@param bytes string
---@param offset integer
---@return integer
local function littleEndian32(bytes, offset)
  local a, b, c, d = bytes:byte(offset + 1, offset + 4)
  return a + 256 * (b + 256 * (c + 256 * d))
end

---Returns the chunk at an offset, or nil if the bytes end within it, and then the next offset.
---@param bytes string
---@param offset integer
---@return string? chunk, integer offset
local function readChunk(bytes, offset)
  local start = offset + CHUNK_HEADER_SIZE
  local finish = start <= #bytes and start + littleEndian32(bytes, offset) or start
  return finish <= #bytes and bytes:sub(start + 1, finish) or nil, finish + -finish % 4
end

local gltf = {}

---@param bytes string
---@param files surefoot.level.Files
---@return surefoot.level.Source?, string?
function gltf.openText(bytes, files)
  return open(bytes, "", files)
end

---@param bytes string
---@param files surefoot.level.Files
---@return surefoot.level.Source?, string?
function gltf.openBinary(bytes, files)
  if #bytes < HEADER_SIZE + CHUNK_HEADER_SIZE or bytes:sub(1, 4) ~= "glTF" then
    return nil, "it does not start as a GLB file does"
  end
  local length = littleEndian32(bytes, LENGTH_OFFSET)
  if #bytes < length then
    return nil, ("it is cut short: %d of %.0f bytes are there"):format(#bytes, length)
  elseif littleEndian32(bytes, 4) ~= 2 then
    return nil, "it is not glTF 2"
  end
  local json, offset = readChunk(bytes, HEADER_SIZE)
  local binaryChunk = ""
  if json and bytes:sub(offset + 5, offset + CHUNK_HEADER_SIZE) == "BIN\0" then
    binaryChunk = readChunk(bytes, offset) --[[@as string]]
  end
  if not (json and binaryChunk) then
    return nil, "it is damaged or cut short: a chunk is longer than the file"
  end
  return open(json, binaryChunk, files)
end

return gltf
