-- Writes glTF files for the specs. Indices count from 0, as in the file.
--
--   local file = Gltf.new()
--   file:node({ name = "Floor", mesh = file:cube() })
--   surefoot.readLevel("a.glb", { data = file:glb() })
local Gltf = {}
Gltf.__index = Gltf

Gltf.BYTE, Gltf.UNSIGNED_BYTE, Gltf.SHORT, Gltf.UNSIGNED_SHORT, Gltf.UNSIGNED_INT, Gltf.FLOAT =
  5120, 5121, 5122, 5123, 5125, 5126
local SIZES = { [5120] = 1, [5121] = 1, [5122] = 2, [5123] = 2, [5125] = 4, [5126] = 4 }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

local function packInteger(value, size)
  local bytes = {}
  value = value % 256 ^ size
  for i = 1, size do
    bytes[i], value = string.char(math.floor(value % 256)), math.floor(value / 256)
  end
  return table.concat(bytes)
end

local function packFloat(value)
  if value ~= value or value == 0 then
    return packInteger(value == 0 and 0 or 0x7FC00000, 4)
  end
  local size, exponent = math.abs(value), 127
  while size >= 2 or size < 1 do
    size, exponent = size * (size < 1 and 2 or 0.5), exponent + (size < 1 and -1 or 1)
  end
  return packInteger((value < 0 and 2 ^ 31 or 0) + exponent * 2 ^ 23 + math.floor((size - 1) * 2 ^ 23 + 0.5), 4)
end

function Gltf.pack(numbers, componentType)
  local parts = {}
  for i, value in ipairs(numbers) do
    parts[i] = (componentType or Gltf.FLOAT) == Gltf.FLOAT and packFloat(value)
      or packInteger(value, SIZES[componentType])
  end
  return table.concat(parts)
end

-- A table is a list if it has a first item. One with the key `json` stands for that text.
local function toJson(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"'
      or type(value) == "number" and ("%.17g"):format(value)
      or tostring(value)
  elseif value.json then
    return value.json
  end
  local members = {}
  for key, member in pairs(value) do
    members[value[1] ~= nil and key or #members + 1] = (value[1] ~= nil and "" or '"' .. key .. '":') .. toJson(member)
  end
  if value[1] ~= nil then
    return "[" .. table.concat(members, ",") .. "]"
  end
  table.sort(members)
  return "{" .. table.concat(members, ",") .. "}"
end

function Gltf.new()
  return setmetatable({ root = { asset = { version = "2.0" }, scenes = { {} } }, bytes = "" }, Gltf)
end

local function append(owner, key, item)
  owner[key] = owner[key] or {}
  table.insert(owner[key], item)
  return #owner[key] - 1
end

function Gltf:add(list, item)
  return append(self.root, list, item)
end

function Gltf:view(bytes, byteStride)
  local view = { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes, byteStride = byteStride }
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", view)
end

function Gltf:accessor(kind, numbers, componentType, normalized)
  local accessor = { type = kind, count = #numbers / WIDTHS[kind], componentType = componentType or Gltf.FLOAT }
  accessor.bufferView, accessor.normalized = self:view(Gltf.pack(numbers, componentType)), normalized
  return self:add("accessors", accessor)
end

-- `positions` is a flat list or an accessor. `primitive` may have further keys, and further attributes.
function Gltf:mesh(positions, indices, primitive)
  primitive = primitive or {}
  primitive.attributes = primitive.attributes or {}
  primitive.attributes.POSITION = type(positions) == "table" and self:accessor("VEC3", positions) or positions
  primitive.indices = indices and self:accessor("SCALAR", indices, Gltf.UNSIGNED_SHORT) or primitive.indices
  return self:add("meshes", { primitives = { primitive } })
end

-- A 2 by 3 floor that faces up.
Gltf.FLOOR, Gltf.FLOOR_INDICES = { 0, 0, 0, 0, 0, 3, 2, 0, 3, 2, 0, 0 }, { 0, 1, 2, 0, 2, 3 }

function Gltf:floor(primitive)
  return self:mesh(Gltf.FLOOR, Gltf.FLOOR_INDICES, primitive)
end

-- From -1 to 1, unless `lift` moves it up.
function Gltf:cube(material, lift)
  local positions = {}
  for corner = 0, 7 do
    positions[3 * corner + 1] = corner >= 4 and 1 or -1
    positions[3 * corner + 2] = (corner % 4 >= 2 and 1 or -1) + (lift or 0)
    positions[3 * corner + 3] = corner % 2 == 1 and 1 or -1
  end
  local indices = {}
  for digit in ("013032467475045051237276026064157173"):gmatch(".") do
    indices[#indices + 1] = tonumber(digit)
  end
  return self:mesh(positions, indices, { material = material and self:add("materials", { name = material }) })
end

-- It becomes a root of the scene, unless it has a parent.
function Gltf:node(node, parent)
  local index = self:add("nodes", node)
  append(parent and self.root.nodes[parent + 1] or self.root.scenes[1], parent and "children" or "nodes", index)
  return index
end

function Gltf:animate(node, path, times, values, interpolation)
  local output = self:accessor(path == "rotation" and "VEC4" or "VEC3", values)
  local sampler = { input = self:accessor("SCALAR", times), output = output, interpolation = interpolation }
  self:add(
    "animations",
    { samplers = { sampler }, channels = { { sampler = 0, target = { node = node, path = path } } } }
  )
  return sampler
end

function Gltf:json()
  self.root.buffers = self.root.buffers or { { byteLength = #self.bytes } }
  return toJson(self.root)
end

function Gltf:glb(json)
  json = json or self:json()
  json = json .. (" "):rep(-#json % 4)
  local chunks = packInteger(#json, 4) .. "JSON" .. json .. packInteger(#self.bytes, 4) .. "BIN\0" .. self.bytes
  return "glTF" .. packInteger(2, 4) .. packInteger(12 + #chunks, 4) .. chunks
end

return Gltf
