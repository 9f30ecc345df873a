-- Usage: lua damage_levels.lua FIRST_SEED COUNT
-- Damages small level files at random. Each must give a scene and a level that can be played, or a message.
local Gltf = require("spec.support.gltf")
local maps = require("spec.support.maps")
local newRandom = require("bench.random")
local pages = require("spec.docs.pages")
local surefoot = require("surefoot")

-- It has one of everything that the reader knows.
local function richGltf()
  local file = Gltf.new()
  local lift = file:node({ name = "Lift", mesh = file:cube("moss"), extras = { shape = "hull", list = { 1, { 2 } } } })
  file:animate(lift, "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 1, 0, 0 })
  file:animate(lift, "translation", { 0 }, { 0, 0, 0, 1, 1, 1, 0, 0, 0 }, "CUBICSPLINE")
  local instances = { attributes = { SCALE = file:accessor("VEC3", { 1, 2, 3, 4, 5, 6 }, Gltf.SHORT) } }
  file:node({ mesh = 0, scale = { 1, 2, 3 }, extensions = { EXT_mesh_gpu_instancing = instances } }, lift)
  local indices = { bufferView = file:view("\1"), componentType = Gltf.UNSIGNED_BYTE }
  local sparse = { count = 1, indices = indices, values = { bufferView = 0, byteOffset = 12 } }
  local target =
    { POSITION = file:add("accessors", { type = "VEC3", componentType = Gltf.FLOAT, count = 4, sparse = sparse }) }
  local skinning = file:accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }, Gltf.UNSIGNED_BYTE)
  local mesh =
    file:floor({ mode = 5, targets = { target }, attributes = { JOINTS_0 = skinning, WEIGHTS_0 = skinning } })
  file:node({
    mesh = mesh,
    weights = { 0.5 },
    skin = file:add("skins", { joints = { 0, 1 } }),
    extras = { sensor = true },
  })
  return file
end

local RICH = richGltf()
local ENTITIES = maps.entity(
  "trigger_once",
  "origin=1 2 3",
  maps.box({ 0, 0, 0 }, { 9, 9, 9 }, "*water", maps.VALVE .. " 32 0 0")
) .. maps.entity("light", "angles=1 2 3;_tb_id=1;_tb_group=1")
local SAMPLES = {
  {
    "a.glb",
    RICH:json(),
    pack = function(json)
      return RICH:glb(json)
    end,
  },
  { "a.glb", RICH:glb() },
  { "a.glb", pages.read("spec/fixtures/meshopt_lift.glb") },
  { "a.map", maps.world(maps.PATCH) .. ENTITIES },
  { "a.obj", "o a\nv 0 0 0\nv 0 0 3\nv 2 0 3\nv 2 0 0\nusemtl b\nf 1/1 2 \\\n3 -1\n" },
}
local NUMBERS = {
  "0",
  "1",
  "2",
  "3",
  "-1",
  "4",
  "8",
  "0.5",
  "1e-300",
  "1e7",
  "1e300",
  "255",
  "5120",
  "5125",
  "2147483646",
  "9007199254740993",
}
local WORDS = { "null", "[]", "{}", '"', '""', "true", "{", "}", "(", ")", "\n", "\\", "\0", "\255", "//" }

local function damage(bytes, draw)
  local function upTo(count)
    return math.floor(draw() * count) + 1
  end
  local at, kind = upTo(#bytes), upTo(8)
  local first, last = bytes:find(kind == 5 and '%b""' or "[-%d.]+", at)
  if kind <= 5 and first then
    return bytes:sub(1, first - 1)
      .. (kind <= 3 and NUMBERS[upTo(#NUMBERS)] or WORDS[upTo(#WORDS)])
      .. bytes:sub(last + 1)
  elseif kind == 6 then
    return bytes:sub(1, at - 1) .. bytes:sub(math.max(at + upTo(80) - 40, 1))
  end
  return bytes:sub(1, at - 1) .. string.char(upTo(256) - 1) .. bytes:sub(at + 1)
end

-- Returns whether it could be read.
local function play(name, data)
  local world = surefoot.newWorld()
  local collider, level = world:addLevel(name, { data = data })
  local scene, message = world:addScene(name, { data = data })
  assert(collider or level:find("^cannot read level"))
  assert(scene or message:find("^cannot read scene"))
  assert(not (message or ""):find("vector::") and not (message or ""):find("json.exception"), message)
  world:newCharacter({ position = { 0.5, 1, 0.5 } })
  for _, node in ipairs(scene and scene.nodes or {}) do
    scene:readNode(node)
  end
  if scene then
    scene:animate(0.3)
  end
  world:step(1 / 60)
  world:destroy()
  return scene ~= nil
end

local first, readCount = tonumber(arg[1]), 0
for _, sample in ipairs(SAMPLES) do
  assert(play(sample[1], sample.pack and sample.pack(sample[2]) or sample[2]), sample[1])
end
for seed = first, first + tonumber(arg[2]) - 1 do
  io.write("seed ", seed, "\n")
  io.flush()
  local draw, sample = newRandom(seed), SAMPLES[seed % #SAMPLES + 1]
  local bytes = sample[2]
  for _ = 0, seed % 3 do
    bytes = damage(bytes, draw)
  end
  readCount = readCount + (play(sample[1], sample.pack and sample.pack(bytes) or bytes) and 1 or 0)
end
print("read " .. readCount)
