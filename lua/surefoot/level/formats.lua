-- The level formats that surefoot reads, and what each needs before Assimp may see it.
-- Assimp knows more, but some of its readers (COLLADA, PLY) crash or hang on a damaged file.
local plainObj = require("surefoot.level.obj")

---@alias surefoot.level.Prepare fun(bytes: string): string?, string?

---@class (exact) surefoot.level.Format
---@field prepare surefoot.level.Prepare gives the bytes to import, or `nil` and the cause
---@field hasSideFiles? boolean whether its geometry may lie in other files

local BYTE_ORDER_MARK = "\239\187\191"
-- In bytes. The header is counted up to the start of the JSON text.
local GLB_HEADER_SIZE, GLB_LENGTH_OFFSET, GLB_JSON_LENGTH_OFFSET = 20, 8, 12

-- Assimp would read these files' packed vertices as plain ones.
local UNSUPPORTED_GLTF_EXTENSIONS = { "KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression" }

---@param prepare surefoot.level.Prepare
---@return surefoot.level.Prepare
local function asText(prepare)
  return function(bytes)
    if bytes:find("\0", 1, true) then
      return nil, "it is not UTF-8 text: it is damaged, or was saved as UTF-16"
    end
    return prepare(bytes:sub(1, 3) == BYTE_ORDER_MARK and bytes:sub(4) or bytes)
  end
end

---@param json string
---@return string? cause
local function findGltfFault(json)
  local required = json:match('"extensionsRequired"%s*:%s*(%b[])') or ""
  for _, extension in ipairs(UNSUPPORTED_GLTF_EXTENSIONS) do
    if required:find(extension, 1, true) then
      return "it needs " .. extension .. "; export it without mesh compression"
    end
  end
  -- Assimp crashes on a sparse accessor that lacks one of its parts.
  for sparse in json:gmatch('"sparse"%s*:%s*(%b{})') do
    for _, part in ipairs({ "indices", "values" }) do
      if not (sparse:match('"' .. part .. '"%s*:%s*(%b{})') or ""):find('"bufferView"%s*:%s*%d') then
        return "a sparse accessor has no " .. part
      end
    end
  end
  if not (json:match('"asset"%s*:%s*(%b{})') or ""):find('"version"%s*:%s*"2') then
    return "it is not glTF 2, or it is cut short"
  end
end

---@type surefoot.level.Prepare
local function prepareGltf(text)
  local cause = findGltfFault(text)
  return not cause and text or nil, cause
end

---@param bytes string
---@param offset integer
---@return integer
local function littleEndian32(bytes, offset)
  local a, b, c, d = bytes:byte(offset + 1, offset + 4)
  return a + 256 * (b + 256 * (c + 256 * d))
end

---@type surefoot.level.Prepare
local function prepareGlb(bytes)
  if #bytes < GLB_HEADER_SIZE or bytes:sub(1, 4) ~= "glTF" then
    return nil, "it does not start as a GLB file does"
  end
  local length, jsonLength = littleEndian32(bytes, GLB_LENGTH_OFFSET), littleEndian32(bytes, GLB_JSON_LENGTH_OFFSET)
  if #bytes < length then
    return nil, ("it is cut short: %d of %d bytes are there"):format(#bytes, length)
  end
  local cause = findGltfFault(bytes:sub(GLB_HEADER_SIZE + 1, math.min(#bytes, GLB_HEADER_SIZE + jsonLength)))
  return not cause and bytes or nil, cause
end

---@type surefoot.level.Prepare
local function unchanged(bytes)
  return bytes
end

---By file extension.
---@type table<string, surefoot.level.Format>
local formats = {
  obj = { prepare = asText(plainObj) },
  gltf = { prepare = asText(prepareGltf), hasSideFiles = true },
  glb = { prepare = prepareGlb, hasSideFiles = true },
  fbx = { prepare = unchanged },
  stl = { prepare = unchanged },
}

return formats
