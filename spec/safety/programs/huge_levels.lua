-- Small files that ask for very much. It prints the message for each, and is meant to run with little memory.
local Gltf = require("spec.support.gltf")
local maps = require("spec.support.maps")
local surefoot = require("surefoot")

local function gltf(spoil)
  local file = Gltf.new()
  file:node({ mesh = file:floor() })
  return "a.glb", spoil(file.root, file) or file:glb()
end

local function try(name, data)
  print(select(2, surefoot.readLevel(name, { data = data })))
  print(select(2, surefoot.newWorld():addScene(name, { data = data })))
end

try("a.glb", "glTF\2\0\0\0\48\0\0\0\0\0\0\72JSON" .. '{"asset":{"version":"2.0"}} ')
try(gltf(function(root)
  root.extras = { json = ("["):rep(1e5) .. ("]"):rep(1e5) }
end))
try(gltf(function(root)
  root.extras = { json = "[" .. ("0,"):rep(4e6) .. "0]" }
end))
try(gltf(function(root)
  root.accessors[2].count, root.accessors[2].bufferView = 2 ^ 31 - 2, nil
end))
try(gltf(function(root, file) -- Each node lists the next one twice.
  for i = 1, 40 do
    root.nodes[i].children = { file:add("nodes", {}), i }
  end
end))
try(gltf(function(root, file)
  local count = file:add("accessors", { type = "VEC3", componentType = Gltf.FLOAT, count = 2e9 })
  root.nodes[1].extensions = { EXT_mesh_gpu_instancing = { attributes = { SCALE = count } } }
end))
try(gltf(function(root)
  local packed = { buffer = 0, byteLength = 48, byteStride = 12, count = 4e7, mode = "ATTRIBUTES" }
  root.bufferViews[1].extensions = { EXT_meshopt_compression = packed }
end))
try("a.map", maps.world("{" .. ("(0 0 0)(0 1 0)(1 0 0) a\n"):rep(1025) .. "}"))
try("a.map", (" "):rep(64 * 1024 * 1024 + 1))
try("a.map", maps.world(("{}"):rep(2e6)))
