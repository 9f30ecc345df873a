-- What the glTF specification says of a file's triangles.
local Gltf = require("spec.support.gltf")
local Scene = require("spec.support.scene")
local files = require("spec.support.level_files")
local pages = require("spec.docs.pages")
local surefoot = require("surefoot")

local file

local function read(data, name)
  return surefoot.readLevel(name or "a.glb", { data = data or file:glb() })
end

local function assertLevel(bounds, area, data)
  local level = assert(read(data))
  Scene.near(bounds, files.bounds(level), 1e-4)
  Scene.near({ area, 0 }, { files.areas(level).up, files.areas(level).down }, 1e-3)
end

local function assertFloor(data)
  assertLevel({ 0, 0, 0, 2, 0, 3 }, 6, data)
end

local function assertRefused(cause, data)
  local level, message = read(data)
  assert.is_nil(level)
  assert(message:find(cause, 1, true), ("'%s' should say '%s'"):format(message, cause))
end

describe("a glTF file", function()
  before_each(function()
    file = Gltf.new()
  end)

  describe("has triangles", function()
    it("in a strip or a fan, with indices of any size or none", function()
      for mode, order in pairs({ [4] = { 0, 1, 2, 0, 2, 3 }, [5] = { 0, 1, 3, 2 }, [6] = { 0, 1, 2, 3 } }) do
        for _, indexType in ipairs({ Gltf.UNSIGNED_BYTE, Gltf.UNSIGNED_SHORT, Gltf.UNSIGNED_INT }) do
          file = Gltf.new()
          file:node({
            mesh = file:mesh(Gltf.FLOOR, nil, { mode = mode, indices = file:accessor("SCALAR", order, indexType) }),
          })
          assertFloor()
        end
        local positions = {}
        for i = 0, 3 * #order - 1 do
          positions[i + 1] = Gltf.FLOOR[3 * order[math.floor(i / 3) + 1] + i % 3 + 1]
        end
        file = Gltf.new()
        file:node({ mesh = file:mesh(positions, nil, { mode = mode }) })
        assertFloor()
        assert.equal(4 * 3, #read().vertices)
      end
    end)

    it("from a sparse accessor over an interleaved view", function()
      local view = file:view(Gltf.pack({ 0, 0, 0, 9, 7, 7, 7, 9, 7, 7, 7, 9, 2, 0, 0, 9 }), 16)
      local indices =
        { bufferView = file:view(Gltf.pack({ 1, 2 }, Gltf.UNSIGNED_BYTE)), componentType = Gltf.UNSIGNED_BYTE }
      local sparse =
        { count = 2, indices = indices, values = { bufferView = file:view(Gltf.pack({ 0, 0, 3, 2, 0, 3 })) } }
      local accessor = { bufferView = view, componentType = Gltf.FLOAT, type = "VEC3", count = 4, sparse = sparse }
      file:node({ mesh = file:mesh(file:add("accessors", accessor), Gltf.FLOOR_INDICES) })
      assertFloor()
      accessor.bufferView = nil -- The last corner is now at the origin too.
      assertLevel({ 0, 0, 0, 2, 0, 3 }, 3)
      accessor.count = 2
      assertRefused("out of range")
    end)

    for name, case in pairs({
      ["normalized shorts"] = { Gltf.SHORT, true, 32767, -32768 },
      ["normalized bytes"] = { Gltf.BYTE, true, 127, -127 },
      ["plain shorts"] = { Gltf.SHORT, false, 1, -1 },
    }) do
      it("that are quantised as " .. name, function()
        local high, low = case[3], case[4]
        local positions =
          file:accessor("VEC3", { low, 0, low, low, 0, high, high, 0, high, high, 0, low }, case[1], case[2])
        file.root.extensionsRequired = { "KHR_mesh_quantization" }
        file:node({
          mesh = file:mesh(positions, Gltf.FLOOR_INDICES),
          translation = { 1, 0, 1.5 },
          scale = { 1, 1, 1.5 },
        })
        assertFloor()
      end)
    end

    -- Both fixtures hold a 2 by 3 floor of 48 triangles, with one inner vertex raised by 1. They were packed by
    -- `gltfpack -c` and by `draco_encoder`.
    it("that are compressed by meshoptimizer", function()
      local level = assert(surefoot.readLevel("spec/fixtures/meshopt.glb"))
      Scene.near({ 0, 0, 0, 2, 1, 3 }, files.bounds(level), 1e-3)
      Scene.near({ 48 * 3, 6, 0 }, { #level.indices, files.areas(level).up, files.areas(level).down }, 1e-2)
    end)

    it("that are compressed by Draco", function()
      local bytes = pages.read("spec/fixtures/floor.drc")
      local function addMesh(view)
        local draco = { KHR_draco_mesh_compression = { bufferView = view, attributes = { POSITION = 0 } } }
        local indices = file:add("accessors", { componentType = Gltf.UNSIGNED_SHORT, type = "SCALAR", count = 48 * 3 })
        local positions = file:add("accessors", { componentType = Gltf.FLOAT, type = "VEC3", count = 35 })
        file:node({ mesh = file:mesh(positions, nil, { indices = indices, extensions = draco }) })
      end
      file.root.extensionsRequired = { "KHR_draco_mesh_compression" }
      addMesh(file:view(bytes))
      local level = assert(read())
      Scene.near({ 0, 0, 0, 2, 1, 3 }, files.bounds(level), 1e-3)
      Scene.near({ 48 * 3, 6, 0 }, { #level.indices, files.areas(level).up, files.areas(level).down }, 1e-2)
      addMesh(file:view(bytes:sub(1, 40)))
      assertRefused("Draco-compressed data is damaged")
    end)

    it("for each instance, within its node's transform", function()
      local attributes = {
        TRANSLATION = file:accessor("VEC3", { 10, 0, 0, 20, 0, 0 }),
        ROTATION = file:accessor("VEC4", { 0, 0, 0, 32767, 0, 32767, 0, 0 }, Gltf.SHORT, true),
        SCALE = file:accessor("VEC3", { 1, 1, 1, 2, 1, 1 }),
      }
      file:node({
        mesh = file:floor(),
        scale = { 2, 1, 1 },
        extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } },
      })
      assertLevel({ 20, 0, -3, 40, 0, 3 }, 12 + 24)
    end)

    it("moved by the weights of its morph targets, and a node's weights come first", function()
      local function target(height)
        return { POSITION = file:accessor("VEC3", { 0, height, 0, 0, height, 0, 0, height, 0, 0, height, 0 }) }
      end
      local node = { mesh = file:floor({ targets = { target(4), { NORMAL = 0 }, target(10) } }) }
      file:node(node)
      assertFloor()
      file.root.meshes[1].weights = { 0.5, 1, 0.25 }
      assertLevel({ 0, 4.5, 0, 2, 4.5, 3 }, 6)
      node.weights = { -1, 0, 0 }
      assertLevel({ 0, -4, 0, 2, -4, 3 }, 6)
    end)

    it("placed by the joints of its skin, and not by its own node", function()
      local joints = file:accessor("VEC4", { 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0 }, Gltf.UNSIGNED_BYTE)
      local weights =
        file:accessor("VEC4", { 255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0, 51, 204, 0, 0 }, Gltf.UNSIGNED_BYTE, true)
      local hip = file:node({ translation = { 0, 5, 0 } })
      local skin = { joints = { hip, file:node({ translation = { 10, 0, 0 } }, hip) } }
      local mesh = file:floor({ attributes = { JOINTS_0 = joints, WEIGHTS_0 = weights } })
      file:node({ mesh = mesh, skin = file:add("skins", skin), translation = { 99, 0, 0 } })
      assertLevel({ 0, 5, 0, 10, 5, 3 }, 30)
      local function shift(x, y)
        return 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1
      end
      local view = file:view(Gltf.pack({ shift(0, -4) }) .. Gltf.pack({ shift(-5, -4) }))
      skin.inverseBindMatrices =
        file:add("accessors", { bufferView = view, componentType = Gltf.FLOAT, type = "MAT4", count = 2 })
      assertLevel({ 0, 1, 0, 6, 1, 3 }, 18)
      skin.joints[2] = nil
      assertRefused("a joint that its skin lacks")
    end)

    it("of its default scene alone, or of all its nodes if it has no scene", function()
      local mesh = file:floor()
      file:node({ mesh = mesh, translation = { 0, 7, 0 } })
      file.root.scene = file:add("scenes", { nodes = { file:add("nodes", { mesh = mesh }) } })
      assertFloor()
      file.root.scene, file.root.scenes = nil, nil
      assertLevel({ 0, 0, 0, 2, 7, 3 }, 12)
    end)

    it("at the end of a very long chain of nodes", function()
      local parent
      for _ = 1, 20000 do
        parent = file:node({ translation = { 0, 0.5, 0 } }, parent)
      end
      file:node({ mesh = file:floor() }, parent)
      assertLevel({ 0, 10000, 0, 2, 10000, 3 }, 6)
    end)
  end)

  describe("is not refused for", function()
    for name, spoil in pairs({
      ["lights that share a name, and cameras with nothing in them"] = function(root)
        root.extensions = { KHR_lights_punctual = { lights = { { name = "a" }, { name = "a", type = 7 } } } }
        root.cameras, root.nodes[1].camera, root.extensionsRequired =
          { { type = "perspective" } }, 5, { "KHR_lights_punctual" }
      end,
      ["extras with glTF's own keys"] = function(root)
        root.nodes[1].extras = { asset = { version = "1" }, sparse = { count = 1 }, extensionsRequired = { "X" } }
      end,
      ["broken images, textures and materials"] = function(root)
        root.images, root.textures, root.materials = { { uri = "data:," }, { bufferView = 99 } }, { 5 }, { "stone" }
        root.meshes[1].primitives[1].material = 3
      end,
      ["a broken normal, mesh, skin, animation or view that it does not use"] = function(root)
        root.meshes[1].primitives[1].attributes.NORMAL = file:add("accessors", { type = "VEC9" })
        file:add("meshes", { primitives = { { attributes = { POSITION = 99 }, indices = 99 } } })
        file:add("bufferViews", { buffer = 7, byteStride = 3 })
        root.skins, root.animations =
          { {} }, { { samplers = { {} }, channels = { { target = { node = 0, path = "scale" } } } }, 5 }
      end,
      ["a morph target with no weight, joints with no skin, and a joint that is not in the scene"] = function(root)
        root.meshes[1].primitives[1].targets, root.meshes[1].weights = { { POSITION = 99 } }, { json = "[null]" }
        root.meshes[1].primitives[1].attributes.JOINTS_0 = 99
        root.nodes[1].skin = file:add("skins", { joints = { file:add("nodes", {}) } })
      end,
      ["empty lists, null for a number, and a mesh with nothing in it"] = function(root)
        root.nodes[1].matrix, root.nodes[1].translation = { json = "[]" }, { json = "[null, 0, 0]" }
        file:node({ mesh = file:add("meshes", {}) })
      end,
      ["a stride that is no multiple of 4"] = function(root)
        root.accessors[1].bufferView = file:view(Gltf.pack(Gltf.FLOOR):gsub(("."):rep(12), "%0abc"), 15)
      end,
      ["a missing buffer that it does not use"] = function(root)
        root.buffers = { { byteLength = #file.bytes }, { byteLength = 9, uri = "absent.bin" } }
      end,
      ["an unknown required extension that only its materials use"] = function(root)
        root.materials, root.extensionsRequired = { { extensions = { VENDOR_glitter = {} } } }, { "VENDOR_glitter" }
      end,
      ["lines, and a primitive with no positions"] = function(root)
        table.insert(root.meshes[1].primitives, { mode = 1, attributes = { POSITION = 99 } })
        table.insert(root.meshes[1].primitives, { attributes = { COLOR_0 = 0 } })
      end,
      ["a name that is not UTF-8, and an index with a decimal point"] = function(root)
        root.nodes[1].name, root.nodes[1].mesh = "caf\233", { json = "0.0" }
      end,
    }) do
      it(name, function()
        file:node({ mesh = file:floor() })
        spoil(file.root)
        assertFloor()
      end)
    end
  end)

  describe("loses no geometry in silence:", function()
    for cause, spoil in pairs({
      ["VENDOR_curves"] = function(root)
        root.extensionsRequired, root.materials = { "VENDOR_curves" }, { { extensions = { VENDOR_curves = {} } } }
        root.meshes[1].extensions = { VENDOR_curves = {} }
      end,
      ["nodes[0]: mesh must be the number of an item"] = function(root)
        root.nodes[1].mesh = "0"
      end,
      ["nodes[0]: translation must be a list of 3 numbers"] = function(root)
        root.nodes[1].translation = { 1, 2 }
      end,
      ["meshes[0]: attributes is missing"] = function(root)
        table.insert(root.meshes[1].primitives, { indices = 1 })
      end,
      ["accessors[0]: its type does not suit"] = function(root)
        root.accessors[1].type = "VEC4"
      end,
      ["a vertex index is out of range"] = function(root)
        root.accessors[1].count = 3
      end,
      ["lies outside its buffer"] = function(root)
        root.accessors[1].byteOffset = 4
      end,
      ["a vertex is not a number"] = function()
        file.bytes = Gltf.pack({ 0 / 0 }) .. file.bytes:sub(5)
      end,
      ["its own ancestor"] = function(root)
        root.nodes[1].children = { 0 }
      end,
    }) do
      it(cause, function()
        file:node({ mesh = file:floor() })
        spoil(file.root)
        assertRefused(cause)
      end)
    end
  end)

  it("gives the vertices that snapshots of version 1 were made with, to the bit", function()
    local world = require("spec.fixtures.version1_level")()
    assert(world:restore(pages.read("spec/fixtures/version1_level.snapshot")))
  end)
end)
