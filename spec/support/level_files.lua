-- Writes small level files for the specs, and measures what is read from them.
local files = {}

local function uint32(value)
  local bytes = {}
  for i = 1, 4 do
    bytes[i], value = value % 256, math.floor(value / 256)
  end
  return string.char(bytes[1], bytes[2], bytes[3], bytes[4])
end

local FLOATS = { [0] = uint32(0), [1] = uint32(0x3f800000), [2] = uint32(0x40000000) }

local function floats(list)
  local bytes = {}
  for i, value in ipairs(list) do
    bytes[i] = FLOATS[value]
  end
  return table.concat(bytes)
end

-- One triangle of area 1 that faces up: (0, 0, 0), (0, 0, 1), (2, 0, 0).
files.buffer = floats({ 0, 0, 0, 0, 0, 1, 2, 0, 0 })

-- The same, as a binary STL.
files.stl = (" "):rep(80) .. uint32(1) .. floats({ 0, 1, 0 }) .. files.buffer .. "\0\0"

-- A triangle at the height 5, in a file that says that Z is up and that its unit is the metre.
files.zUpFbx = [[; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UpAxisSign", "int", "Integer", "",1
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "CoordAxisSign", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",100
} }
Objects: {
  Geometry: 1, "Geometry::slab", "Mesh" {
    Vertices: *9 { a: 0,0,5,2,0,5,0,3,5 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::slab", "Mesh" { Version: 232 }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
]]

local GLTF = [[{
  "asset": { "version": "2.0" }, $top
  "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": $nodes,
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
  "materials": [{ "name": "moss", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
  "textures": [{ "source": 0 }], "images": [{ "uri": "absent.png" }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" $accessor }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "buffers": [{ "byteLength": 36 $uri }]
}]]

-- That triangle as glTF text. `parts` may give `uri`, and JSON for `nodes`, `top` and `accessor`.
function files.gltf(parts)
  return (
    GLTF:gsub("$(%l+)", {
      top = parts.top or "",
      accessor = parts.accessor or "",
      nodes = parts.nodes or '[{ "mesh": 0, "name": "slab" }]',
      uri = parts.uri and (', "uri": "%s"'):format(parts.uri) or "",
    })
  )
end

function files.glb(parts)
  local json = files.gltf(parts or {})
  json = json .. (" "):rep(-#json % 4)
  local chunks = uint32(#json) .. "JSON" .. json .. uint32(#files.buffer) .. "BIN\0" .. files.buffer
  return "glTF" .. uint32(2) .. uint32(12 + #chunks) .. chunks
end

-- An OBJ file of one level face, from x, z pairs.
function files.polygon(corners)
  local lines, face = {}, { "f" }
  for i = 1, #corners, 2 do
    lines[#lines + 1] = ("v %g 0 %g"):format(corners[i], corners[i + 1])
    face[#face + 1] = #lines
  end
  return table.concat(lines, "\n") .. "\n" .. table.concat(face, " ") .. "\n"
end

-- The area that faces up and the area that faces down, seen from above.
function files.areas(level)
  local v, up, down = level.vertices, 0, 0
  for i = 1, #level.indices, 3 do
    local a, b, c = 3 * level.indices[i] - 2, 3 * level.indices[i + 1] - 2, 3 * level.indices[i + 2] - 2
    local area = ((v[b + 2] - v[a + 2]) * (v[c] - v[a]) - (v[b] - v[a]) * (v[c + 2] - v[a + 2])) / 2
    up, down = up + math.max(area, 0), down + math.max(-area, 0)
  end
  return { up = up, down = down }
end

-- The least x, y and z, then the greatest, to five decimals.
function files.bounds(level)
  local bounds = { math.huge, math.huge, math.huge, -math.huge, -math.huge, -math.huge }
  for i, value in ipairs(level.vertices) do
    local axis, rounded = (i - 1) % 3 + 1, math.floor(value * 1e5 + 0.5) / 1e5
    bounds[axis], bounds[axis + 3] = math.min(bounds[axis], rounded), math.max(bounds[axis + 3], rounded)
  end
  return bounds
end

return files
