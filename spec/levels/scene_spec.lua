local Gltf = require("spec.support.gltf")
local Scene = require("spec.support.scene")
local files = require("spec.support.level_files")
local garbage = require("spec.support.garbage")
local surefoot = require("surefoot")

local near, DT = Scene.near, 1 / 60
local file, world

local function add(options)
  return world:addScene("a.glb", Scene.merge({ data = file:glb() }, options))
end

-- The height of whatever is below a point, that object, and its material there.
local function below(x, z)
  local object, _, _, y, _, _, _, _, triangle = world:raycast(x, 50, z, 0, -100, 0)
  return y, object, object and object:getMaterial(triangle)
end

local function countObjects()
  return #world:overlap(surefoot.newBox(1000, 1000, 1000), 0, 0, 0)
end

describe("a scene", function()
  before_each(function()
    file, world = Gltf.new(), surefoot.newWorld()
  end)

  after_each(function()
    world:destroy()
  end)

  it("has every node, with its parent, its properties and its place in the world", function()
    local extras = { json = '{ "team": "red", "count": 4294967296, "list": [1.5, null, true], "none": {} }' }
    local tower =
      file:node({ name = "Tower", translation = { 10, 0, 0 }, rotation = Scene.turn(90, 0, 1, 0), scale = { 2, 2, 2 } })
    file:node({ name = "Spawn", translation = { 1, 2, 0 }, rotation = Scene.turn(30, 0, 1, 0), extras = extras }, tower)
    file:node({ name = "Spawn", extras = 5 })
    local scene = assert(add())
    local spawn = scene:find("Spawn")
    assert.same({ 3, true, true }, { #scene.nodes, spawn == scene.nodes[2], spawn.parent == scene:find("Tower") })
    assert.same({ team = "red", count = 4294967296, list = { 1.5, nil, true }, none = {} }, spawn.properties)
    near({ 10, 4, -2 }, spawn.position)
    near(Scene.turn(120, 0, 1, 0), spawn.rotation)
    near({ 2, 2, 2 }, spawn.scale)
    assert.same({ {}, 0 }, { scene.nodes[3].properties, countObjects() })
    assert.is_nil(scene:find("spawn"))
  end)

  it("puts each triangle where readLevel does, under mirrors, shears and flattening", function()
    local mesh = file:cube()
    local parent =
      file:node({ mesh = mesh, scale = { 1, -2, 3 }, rotation = Scene.turn(170, 1, 2, 3), translation = { 1, 2, 3 } })
    file:node({ mesh = mesh, rotation = Scene.turn(200, 3, -1, 1), translation = { 3, 0, 0 } }, parent)
    file:node({ mesh = mesh, scale = { 0, 1, 1 }, rotation = Scene.turn(185, 0, 0, 1), translation = { -4, 0, 0 } })
    file:node({ mesh = mesh, scale = { 1, 0, 1 }, rotation = Scene.turn(175, 0.1, 1, 0), translation = { -4, 3, 3 } })
    file:node({ mesh = mesh, matrix = { 0, 1, 0, 0, -2, 0, 0.5, 0, 0, 0, 1, 0, 5, 0, -3, 1 } })
    local options = { scale = { 1, 0.5, 2 }, upAxis = "z", position = { 1, 0, 0 }, rotation = Scene.turn(20, 1, 1, 0) }
    assert(add(options))
    local other, hits = surefoot.newWorld(), 0
    assert(other:addLevel("a.glb", Scene.merge({ data = file:glb() }, options)))
    for i = 0, 40 * 40 - 1 do
      local x, z = i % 40 * 0.51 - 10, math.floor(i / 40) * 0.51 - 10
      local expected = select(4, other:raycast(x, 50, z, 0, -100, 0))
      near(expected or 99, below(x, z) or 99, 1e-4) -- readLevel has its transforms in single precision.
      hits = hits + (expected and 1 or 0)
    end
    assert.is_true(hits > 200)
  end)

  it("is turned to the world's up", function()
    file:node({ name = "Spawn", translation = { 1, 5, 2 } })
    for _, case in ipairs({
      { 0, 0, -1, 1, -2, 5 },
      { 0, 1, 0, 1, -5, -2 },
      { -1, 0, 0, 5, -1, 2 },
      { 0, 0, 0, 1, 5, 2 },
    }) do
      world:setGravity(case[1], case[2], case[3])
      near({ case[4], case[5], case[6] }, assert(add()).nodes[1].position, 0)
    end
  end)

  describe("gives a node", function()
    it("a collider at its place, with its name and the materials of its mesh", function()
      file:node({ name = "Block", mesh = file:cube("moss"), translation = { 5, 1, 0 } })
      local collider = assert(add({ layer = 4, material = "dust" })):find("Block").collider
      assert.same({ 2, collider, "moss" }, { below(5, 0) })
      assert.same(
        { "Block", "static", 4, 5, 1, 0 },
        { collider:getName(), collider:getType(), collider:getLayer(), collider:getPosition() }
      )
    end)

    it("the keys among its properties, as Blender or a hand writes them", function()
      local mesh = file:cube("moss")
      local keys =
        { oneWay = 1, layer = "8", material = "ice", type = "Kinematic", id = "shelf", ride = "none", colour = "red" }
      file:node({ mesh = mesh, extras = keys })
      file:node({ mesh = mesh, extras = { sensor = "True", name = "water", oneWay = 0 } })
      for _, no in ipairs({ false, 0, "false" }) do
        file:node({ mesh = mesh, extras = { collide = no, mass = "heavy" } })
      end
      local nodes = assert(add({ layer = 2 })).nodes
      local shelf, pool = world:getObject("shelf"), nodes[2].collider
      assert.same(
        { true, 8, "ice", "kinematic", "none" },
        { shelf:isOneWay(), shelf:getLayer(), shelf:getMaterial(1), shelf:getType(), shelf:getRide() }
      )
      assert.same({ true, "water", 2, 2 }, { pool:isSensor(), pool:getName(), pool:getLayer(), countObjects() })
    end)

    it("a box or a hull around its mesh", function()
      local wedge = file:mesh(
        { 0, 0, 0, 4, 0, 0, 0, 0, 4, 0, 4, 0 },
        { 0, 1, 2, 0, 3, 1 },
        { material = file:add("materials", { name = "oak" }) }
      )
      for i, shape in ipairs({ "mesh", "hull", "box" }) do
        file:node({ mesh = wedge, translation = { 10 * i, 0, 0 }, extras = { shape = shape } })
      end
      assert(add())
      near({ 0, 2, 4 }, { below(11, 1), below(21, 1), (below(31, 1)) })
      assert.same({ "oak", "oak" }, { select(3, below(21, 1)), (select(3, below(31, 1))) })
    end)

    it("a box of its scale, if it is empty and asks for one", function()
      file:node({ scale = { 3, -2, 1 }, extras = { shape = "box" } })
      assert(add())
      near({ 2, 99, 99 }, { below(2.9, 0.9), below(3.1, 0) or 99, below(0, 1.1) or 99 })
    end)

    it("a hull with its mass in its middle, if it is dynamic", function()
      file:node({ mesh = file:cube(), scale = { 9, 1, 9 }, translation = { 0, -1, 0 } })
      file:node({ mesh = file:cube(nil, 3), translation = { 0, 1, 0 }, extras = { type = "dynamic", mass = 4 } })
      local crate = assert(add()).nodes[2].collider
      crate:applyImpulse(2, 0, 0, 0, 4, 0)
      near({ 0.5, 0, 0 }, { crate:getVelocity() })
      near({ 0, 0, 0 }, { crate:getAngularVelocity() })
      for _ = 1, 120 do
        world:step(DT)
      end
      near(-2, select(2, crate:getPosition()), 0.01)
    end)

    it("a child for each instance", function()
      local instances =
        { EXT_mesh_gpu_instancing = { attributes = { TRANSLATION = file:accessor("VEC3", { 5, 0, 0, 9, 1, 0 }) } } }
      file:node({ name = "Rock", mesh = file:cube(), extensions = instances, extras = { shape = "hull" } })
      local nodes = assert(add()).nodes
      assert.same({ 3, "Rock", true }, { #nodes, nodes[3].name, nodes[3].parent == nodes[1] })
      near({ 99, 1, 99, 2 }, { below(0, 0) or 99, below(5, 0), below(7, 0) or 99, (below(9, 0)) })
    end)

    it("what the option 'node' says, in the end", function()
      local mesh = file:cube("moss")
      file:node({ name = "Bush", mesh = mesh, extras = { collide = false, type = "plant", layer = 2 } })
      file:node({ name = "Wall", mesh = mesh, translation = { 5, 0, 0 } })
      file:node({ name = "Floor", mesh = mesh, translation = { 9, 0, 0 } })
      local answers = { Bush = { type = "static", material = "leaves" }, Wall = false }
      local scene = assert(add({
        node = function(node)
          return answers[node.name]
        end,
      }))
      assert.same(
        { "leaves", 2, "moss" },
        { select(3, below(0, 0)), scene:find("Bush").collider:getLayer(), select(3, below(9, 0)) }
      )
      assert.is_nil(scene:find("Wall").collider)
    end)

    it("triangles to draw, in its own frame, even if it has no collider", function()
      file:node({
        mesh = file:floor(),
        translation = { 7, 7, 7 },
        rotation = Scene.turn(90, 1, 0, 0),
        scale = { 2, 1, 1 },
        extras = { collide = false },
      })
      file:node({})
      local scene = assert(add())
      assert.same({ 0, 0, 0, 4, 0, 3 }, files.bounds(scene:readNode(scene.nodes[1])))
      assert.is_nil(scene:readNode(scene.nodes[2]))
    end)
  end)

  it("can come from an OBJ file, with a node for each object", function()
    local data =
      "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 3 0\nv 0 3 1\nv 1 3 0\no Floor\nf 1 2 3\no Shelf\nusemtl oak\nf 4 5 6\n"
    local scene = assert(world:addScene("a.obj", { data = data, scale = { -2, 1, 1 } }))
    assert.same({ 3, scene:find("Shelf").collider, "oak" }, { below(-0.5, 0.5) })
    assert.same({ 0, scene:find("Floor").collider }, { below(-8, 1) })
    assert.same({ up = 81, down = 0 }, files.areas(scene:readNode(scene:find("Floor"))))
  end)

  it("is not refused for a broken mesh or animation that no collider uses", function()
    file:node({ mesh = file:cube() })
    local bush = file:node({ name = "Bush", mesh = file:mesh(Gltf.FLOOR, { 0, 1, 9 }), extras = { collide = false } })
    file:animate(bush, "scale", { 1, 0 }, { 1, 1, 1, 2, 2, 2 })
    local scene = assert(add())
    assert.matches("out of range", select(2, scene:readNode(scene:find("Bush"))))
    file:node({ mesh = 0 }, bush)
    assert.matches('"Bush": keyframes are out of order', select(2, add()))
  end)

  it("is refused whole for a wrong property, and names the node", function()
    file:node({ mesh = file:cube(), extras = { id = "first" } })
    local node = { name = "Door", mesh = 0 }
    file:node(node)
    for key, value in pairs({
      type = "door",
      friction = "rough",
      shape = "cone",
      collide = "never",
      sensor = 2,
      id = "first",
    }) do
      node.extras = { [key] = value }
      local scene, message = add({
        node = function()
          return key ~= "collide" and { userData = 1 } or nil
        end,
      })
      assert.is_nil(scene)
      assert.matches("^cannot read scene 'a.glb': the node \"Door\": [^:]*" .. key, message)
      assert.equal(0, countObjects())
    end
  end)

  it("blames the file when the game's keys are right beside the file's", function()
    local node = { mesh = file:cube() }
    file:node(node)
    for extras, answer in pairs({
      [{ sensor = true, friction = "rough" }] = { detectDynamic = true },
      [{ type = "dynamic", friction = "rough" }] = { centerOfMass = "shape" },
      [{ friction = "rough" }] = { centerOfMass = "shape" },
    }) do
      node.extras = extras
      local scene, message = add({
        node = function()
          return answer
        end,
      })
      assert.is_nil(scene)
      assert.matches("friction", message)
    end
  end)

  it("gives each collider those of the options that it can have", function()
    file:node({ mesh = file:cube(), extras = { sensor = true } })
    file:node({ mesh = 0, extras = { type = "dynamic", shape = "box" } })
    local function types(options)
      local nodes = assert(add(options)).nodes
      return { nodes[1].collider:getType(), nodes[2].collider:getType() }
    end
    assert.same({ "kinematic", "dynamic" }, types({ type = "kinematic", oneWay = true }))
    assert.same({ "static", "dynamic" }, types({ type = "dynamic" }))
    assert.same({ "static", "dynamic" }, types({ sensor = true, detectDynamic = true }))
    local function centred()
      return { centerOfMass = "shape" }
    end
    assert.same({ "static", "dynamic" }, types({ node = centred }))
  end)

  it("leaves a one-way node solid and static, whatever the options", function()
    file:node({ mesh = file:cube(), extras = { oneWay = true } })
    for _, options in ipairs({ { sensor = true }, { type = "dynamic" } }) do
      local scene = assert(add(options))
      assert.equal("static", scene.nodes[1].collider:getType())
      near(1, (below(0, 0)))
      scene:destroy()
    end
  end)

  it("lets its sensors detect props if the options say so, and refuses a solid node that asks for it", function()
    local node, hasEntered = { mesh = file:cube() }, false
    file:node(node)
    assert(add({ sensor = true, detectDynamic = true })).nodes[1].collider:setCallback("enter", function()
      hasEntered = true
    end)
    world:addSphere({ radius = 0.2, type = "dynamic" })
    world:step(DT)
    assert.is_true(hasEntered)
    node.extras = { detectDynamic = true }
    assert.matches("detectDynamic needs", (select(2, add())))
  end)

  it("raises the game's own mistakes at its line, and adds nothing", function()
    file:node({ mesh = file:cube() })
    file:node({ name = "Last", mesh = 0 })
    local function answer(value)
      return {
        node = function(node)
          return node.name and value
        end,
      }
    end
    local mistakes =
      { nod = { nod = print }, node = { node = 1 }, loop = { loop = 1 }, layer = { layer = "a" }, id = { id = "a" } }
    mistakes.position, mistakes.sensr, mistakes.mass, mistakes.result =
      { position = { 1 } }, answer({ sensr = true }), answer({ mass = -1 }), answer(5)
    mistakes.shape, mistakes["id must"] = answer({ shape = "cone" }), answer({ id = {} })
    mistakes.detectDynamic = answer({ detectDynamic = true, oneWay = true })
    for word, options in pairs(mistakes) do
      local ok, message = pcall(function()
        world:addScene("a.glb", Scene.merge({ data = file:glb() }, options))
      end)
      assert.is_false(ok, word)
      assert.matches("^[^:]*scene_spec.lua:%d+: .*" .. word, message)
      assert.equal(0, countObjects())
    end
  end)

  it("destroys its colliders, and then says so", function()
    file:node({ mesh = file:cube() })
    local scene = assert(add())
    local checkpoint = world:checkpoint()
    scene:destroy()
    scene:destroy()
    assert.same({ 0, true }, { countObjects(), scene:isDestroyed() })
    world:rewind(checkpoint)
    scene:destroy()
    assert.equal(0, countObjects())
    assert.error_matches(function()
      scene:animate(0)
    end, "has been destroyed")
  end)

  describe("is animated", function()
    local function newLift(path, times, values, interpolation, extras)
      file:animate(file:node({ mesh = file:cube(), extras = extras }), path, times, values, interpolation)
    end

    local function heightsAt(scene, times)
      local heights = {}
      for i, time in ipairs(times) do
        scene:animate(time)
        world:step(DT)
        heights[i] = select(2, scene.nodes[1].collider:getPosition())
        near(heights[i], scene.nodes[1].position[2], 1e-12)
      end
      return heights
    end

    it("in steps", function()
      newLift("translation", { 1, 2, 4 }, { 0, 3, 0, 0, 5, 0, 0, 1, 0 }, "STEP")
      near({ 3, 3, 5, 5, 1, 1 }, heightsAt(assert(add()), { 0, 1.9, 2, 3.9, 4, 9 }))
    end)

    it("along straight lines, from its pose at the time 0, and stays at the end", function()
      newLift("translation", { 1, 2, 4 }, { 0, 3, 0, 0, 5, 0, 0, 1, 0 })
      local scene = assert(add())
      assert.same({ 4, "kinematic", 4 }, { below(0, 0), scene.nodes[1].collider:getType(), scene.duration })
      near({ 3, 4, 3, 1 }, heightsAt(scene, { -5, 1.5, 3, 9 }))
    end)

    it("with the size that it has at the time 0, unless it is told to stay", function()
      file:animate(file:node({ mesh = file:cube(), scale = { 0, 0, 0 } }), "scale", { 0, 1 }, { 3, 3, 3, 5, 5, 5 })
      newLift("translation", { 0, 1 }, { 9, 0, 0, 9, 5, 0 }, nil, { type = "static" })
      assert(add()):animate(1)
      world:step(DT)
      near({ 3, 1 }, { below(2.9, 0), (below(9, 0)) })
    end)

    it("with its size at rest, if it grows from nothing", function()
      file:animate(file:node({ mesh = file:cube(), scale = { 2, 2, 2 } }), "scale", { 0, 1 }, { 0, 0, 0, 2, 2, 2 })
      local empty = { translation = { 9, 0, 0 }, scale = { 3, 3, 3 }, extras = { shape = "box" } }
      file:animate(file:node(empty), "scale", { 0, 1 }, { 0, 0, 0, 3, 3, 3 })
      local parent = file:node({ translation = { -9, 0, 0 }, rotation = Scene.turn(30, 1, 2, 3) })
      file:node({ mesh = 0, rotation = Scene.turn(-30, 1, 2, 3) }, parent)
      file:animate(parent, "scale", { 0, 1 }, { 1, 0, 1, 1, 1, 1 })
      local collider = assert(add()).nodes[4].collider
      near({ 2, 3 }, { below(1.9, 0), (below(11.9, 0)) })
      collider:teleport(-9, 0, 0, 0, 0, 0, 1)
      near({ 1, 1 }, { below(-9.9, -0.9), (below(-8.1, 0.9)) })
    end)

    it("with its shape at rest though that is flat, and takes a thin slab as it is", function()
      file:animate(file:node({ mesh = file:floor(), scale = { 1, 0, 1 } }), "scale", { 0, 1 }, { 0, 0, 0, 1, 0, 1 })
      local slab = file:node({ mesh = file:cube(), translation = { -90, 0, 0 } })
      file:animate(slab, "scale", { 0, 1 }, { 50, 1 / 1024, 50, 1, 1, 1 })
      assert(add())
      near({ 0, 1 / 1024 }, { below(1, 1), (below(-50, 0)) })
    end)

    it("with a skin that follows its rig from the time 0", function()
      local rig, mesh = file:node({}), file:floor()
      local attributes = file.root.meshes[1].primitives[1].attributes
      attributes.JOINTS_0 = file:accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 })
      attributes.WEIGHTS_0 = file:accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
      file:node({ mesh = mesh, skin = file:add("skins", { joints = { file:node({}, rig) } }) }, rig)
      file:animate(rig, "translation", { 0, 1 }, { 0, 5, 0, 0, 6, 0 })
      local scene = assert(add())
      near(5, (below(1, 1)))
      scene:seek(1)
      near(6, (below(1, 1)))
    end)

    it("though decorations have more keyframes than the limit", function()
      local times, values = {}, {}
      for i = 1, 2000 do
        times[i], values[3 * i - 2], values[3 * i - 1], values[3 * i] = i, 0, i, 0
      end
      file:animate(file:node({}), "translation", times, values)
      for i = 1, 2001 do
        local target = { node = file:node({ mesh = i == 2001 and file:cube() or nil }), path = "translation" }
        table.insert(file.root.animations[1].channels, { sampler = 0, target = target })
      end
      assert(add()):seek(7)
      near(8, (below(0, 0)))
    end)

    it("along a cubic spline", function()
      -- The height is the cube of the time, so its slope is 3 at the time 1 and 27 at the time 3.
      newLift("translation", { 1, 3 }, { 0, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0 }, "CUBICSPLINE")
      near({ 1, 3.375, 8, 27 }, heightsAt(assert(add()), { 0, 1.5, 2, 5 }))
    end)

    it("in a loop, if the node or the game asks", function()
      newLift("translation", { 0, 2 }, { 0, 0, 0, 0, 4, 0 }, nil, { loop = 1 })
      near({ 1, 3 }, heightsAt(assert(add()), { 4.5, -0.5 }))
      file.root.nodes[1].extras = nil
      near({ 1 }, heightsAt(assert(add({ loop = true })), { 4.5 }))
      file.root.nodes[1].extras = { loop = false }
      near({ 4 }, heightsAt(assert(add({ loop = true })), { 4.5 }))
    end)

    it("at a steady rate of turn, the short way, and takes its children and riders round", function()
      local q = Scene.turn(160, 0, 1, 0)
      local hub = file:node({})
      file:animate(hub, "rotation", { 0, 2 }, { 0, 0, 0, 1, -q[1], -q[2], -q[3], -q[4] })
      file:node({ mesh = file:cube(), translation = { 5, -1, 0 } }, hub)
      local marker = file:node({ translation = { 0, 0, 2 } }, hub)
      local scene, hero = assert(add()), world:newCharacter({ position = { 5, 0, 0 } })
      for tick = 1, 105 do
        scene:animate(tick * DT)
        world:step(DT)
        local angle = math.rad(80 * tick * DT)
        near({ 5 * math.cos(angle), 0, -5 * math.sin(angle) }, { hero:getPosition() }, 1e-5)
        near({ 2 * math.sin(angle), 0, 2 * math.cos(angle) }, scene.nodes[marker + 1].position, 1e-5)
      end
    end)

    it("at once by seek, and a collider that the game has destroyed is left out", function()
      newLift("translation", { 0, 2 }, { 0, 0, 0, 0, 4, 0 })
      local scene = assert(add())
      scene:seek(1)
      near(3, (below(0, 0)))
      scene.nodes[1].collider:destroy()
      scene:animate(2)
      near({ 0, 4, 0 }, scene.nodes[1].position)
    end)

    it("with no garbage", function()
      newLift("rotation", { 0, 2 }, { 0, 0, 0, 1, 0, 1, 0, 0 })
      file:animate(0, "translation", { 0, 2 }, { 0, 0, 0, 0, 4, 0 })
      local scene, time = assert(add()), 0
      assert.equal(
        0,
        garbage.of(function()
          time = time + 0.001
          scene:animate(time)
        end)
      )
    end)

    -- `gltfpack -cc` packed a cube that rises by 4 and turns by 90° in 2 s. It filters such keyframes.
    it("by compressed keyframes", function()
      local scene = assert(world:addScene("spec/fixtures/meshopt_lift.glb"))
      scene:seek(1)
      near({ 0, 2, 0 }, scene:find("Lift").position, 1e-3)
      near(Scene.turn(45, 0, 1, 0), scene:find("Lift").rotation, 1e-3)
      near({ 3, 99 }, { (below(1.3, 0)), below(0.9, 0.9) or 99 }, 1e-2)
    end)
  end)
end)
