local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local function restore(world, snapshot)
  assert(world:restore(snapshot))
end

describe("a restored snapshot", function()
  it(
    "replays bit for bit after another future, and in a fresh world built alike",
    Scene.everyWay(function(options)
      local field = Playfield.new(options)
      field:play(1, 90)
      local snapshot = field.world:save()
      local first, ending = field:play(2, 60), field.world:save()
      assert.are_not.equal(first[60], field:play(3, 60)[60])
      for _, each in ipairs({ field, Playfield.new(options) }) do
        restore(each.world, snapshot)
        Playfield.assertSame(first, each:play(2, 60))
        assert.is_true(each.world:save() == ending)
      end
    end)
  )

  it("changes nothing when it is taken and restored at every tick, with a detour between", function()
    for seed = 1, tonumber(os.getenv("SUREFOOT_SEEDS")) or 2 do
      local options = Scene.VARIANTS[seed * 3 % #Scene.VARIANTS + 1]
      local field = Playfield.new(options)
      local seen = field:play(seed, 200, function(tick)
        local snapshot = field.world:save()
        field:play(1000 + tick, 2)
        restore(field.world, snapshot)
        assert.is_true(field.world:save() == snapshot)
      end)
      Playfield.assertSame(Playfield.new(options):play(seed, 200), seen)
    end
  end)

  it("reads back as it was saved, before any step", function()
    local field = Playfield.new({ crates = 2 })
    field:play(4, 80)
    local snapshot, seen = field.world:save(), field:look()
    field:play(5, 40)
    restore(field.world, snapshot)
    assert.are.equal(seen, field:look())
  end)

  it("puts back a static collider that was first changed after the save", function()
    local scene = Scene.new()
    local floor, hero = scene:floor(), scene:character({ 0, 0, 0 })
    scene:run(0.1)
    local snapshot = scene.world:save()
    floor:teleport(0, -50, 0)
    floor:setLayer(2)
    scene:run(0.5)
    restore(scene.world, snapshot)
    scene:run(0.5)
    assert.are.same({ 1, floor }, { floor:getLayer(), (hero:getGround()) })
    Scene.near({ 0, 0, 0 }, { hero:getPosition() })
  end)

  it("lets go of its riders when the ground is destroyed, in a world that never stepped", function()
    local function build()
      local scene = Scene.new()
      return scene, scene:floor(), scene:character({ 0, 0, 0 })
    end
    local scene = build()
    scene:run(0.1)
    local other, floor, hero = build()
    restore(other.world, scene.world:save())
    assert.is_true(hero:isGrounded())
    floor:destroy()
    assert.is_false(hero:isGrounded())
  end)

  it("remembers a ground, a sensor and a contact that have been destroyed", function()
    local scene = Scene.new()
    local ramp, hero = scene:ramp(30), scene:character({ 0, 0.2, 0 })
    local sensor, normal = scene:box({ 9, 9, 9 }, { 0, 0, 0 }, { sensor = true }), nil
    hero:addPolicy({
      name = "watch",
      tick = function(_, m)
        normal = { m.normalX, m.normalY, m.normalZ }
      end,
    })
    scene:run(0.5)
    ramp:destroy()
    sensor:destroy()
    restore(scene.world, scene.world:save())
    assert.are.same({ 1 }, { hero:getContactCount(), (hero:getContact(1)) })
    scene:ticks(1)
    Scene.near({ -0.5, math.sqrt(0.75), 0 }, normal)
  end)

  it("keeps a press that no tick has seen yet", function()
    local scene = Scene.new()
    scene:floor()
    local hero = scene:character({ 0, 0, 0 })
    scene:run(0.1)
    Scene.tap(hero, "jump")
    local snapshot = scene.world:save()
    scene:run(2)
    restore(scene.world, snapshot)
    Scene.near(1, scene:peak(hero, 1), 0.005)
    assert.is_true(scene:peak(hero, 1) < 1e-6)
  end)

  it("leaves no trace of a layer that a sensor had meanwhile", function()
    local scene = Scene.new()
    local trap = scene:box({ 1, 1, 1 }, { -20, 0, 0 }, { sensor = true, layer = 2 })
    scene:character({ 0, 0, 0 }, nil, { mask = 1 })
    local start = scene.world:save()
    scene:ticks(3)
    local ending = scene.world:save()
    trap:setLayer(1)
    restore(scene.world, start)
    scene:ticks(3)
    assert.is_true(scene.world:save() == ending)
  end)

  it("leaves the frame clock alone", function()
    local world = surefoot.newWorld({ tickRate = 10 })
    local snapshot = world:save()
    assert.are.equal(0, world:update(0.06))
    assert.is_true(world:save() == snapshot)
    restore(world, snapshot)
    assert.are.equal(1, world:update(0.06))
  end)

  describe("with dynamic colliders", function()
    it("replays the run that was saved, in any world built alike", function()
      local field = Playfield.new({ crates = 4 })
      field:play(1, 50)
      local snapshot = field.world:save()
      local first = field:play(2, 120)
      for _, each in ipairs({ field, Playfield.new({ crates = 4 }) }) do
        restore(each.world, snapshot)
        Playfield.assertSame(first, each:play(2, 120))
      end
    end)

    it("leaves a stack asleep, though it is restored in every tick", function()
      local scene, top = Scene.new(), nil
      scene:floor()
      for i = 1, 8 do
        top = scene:box({ 1, 1, 1 }, { 0, i - 0.5, 0 }, { type = "dynamic" })
      end
      local function restoreAtOnce()
        restore(scene.world, scene.world:save())
      end
      scene:run(3, restoreAtOnce)
      local asleep = scene.world:save()
      scene:run(1, restoreAtOnce)
      assert.is_true(scene.world:save() == asleep)
      Scene.near({ 0, 7.5, 0 }, scene:at(top), 0.02)
    end)

    it("keeps a flying body on its parabola", function()
      local scene = Scene.new()
      local ball = scene:add("Sphere", { radius = 1, type = "dynamic" })
      ball:setVelocity(3, 10, 0)
      scene:run(0.5)
      local snapshot = scene.world:save()
      ball:setVelocity(0, 0, 9)
      scene:run(1)
      restore(scene.world, snapshot)
      scene:run(0.5)
      Scene.near({ 3, 10 - Scene.GRAVITY, 0 }, { ball:getVelocity() })
      Scene.near(3, (ball:getPosition()))
    end)
  end)
end)

describe("a snapshot", function()
  it("does not grow with static geometry, even that which has changed and changed back", function()
    local scene = Scene.new()
    local size = #scene.world:save()
    for i = 1, 100 do
      local box = scene:box({ 1, 1, 1 }, { i, 0, 0 })
      box:setEnabled(false)
      box:setEnabled(true)
    end
    assert.are.equal(size, #scene.world:save())
  end)

  it("has the same bytes whatever order things were changed in", function()
    local function build(order)
      local scene = Scene.new()
      local boxes = { scene:floor(), scene:floor(), scene:floor() }
      local hero = scene:character({ 0, 0, 0 })
      for _, i in ipairs(order) do
        boxes[i]:setLayer(2)
        hero:setAction("button" .. i, true)
        hero:setAxis("axis" .. i, i == order[1] and 1 or 1.0)
        hero:setAxis("idle" .. order[1], 0)
        for key = 1, 20 do
          hero:getPolicyState("walk")[i .. ":" .. key] = key
          hero:getPolicyState("walk")[i * 20 + key] = key
        end
      end
      return scene.world:save()
    end
    assert.is_true(build({ 1, 2, 3 }) == build({ 3, 1, 2 }))
  end)

  it("is not taken or restored within a step, a callback or a filter", function()
    local scene = Scene.new()
    scene:floor()
    local hero, bare, refusals = scene:character({ 0, 0, 0 }), scene:controller({ 5, 1, 0 }), {}
    local snapshot = scene.world:save()
    local function attempt(place)
      return function()
        local _, saving = pcall(scene.world.save, scene.world)
        local _, restoring = pcall(scene.world.restore, scene.world, snapshot)
        refusals[place] = tostring(saving):find("from within") and tostring(restoring):find("from within") and true
      end
    end
    bare:setCallback("hit", attempt("hit"))
    bare:setCallback("filter", attempt("filter"))
    bare:move(0, -2, 0)
    assert.are.same({ hit = true, filter = true }, refusals)
    hero:addPolicy({ name = "meddler", tick = attempt("policy") })
    scene:ticks(1)
    assert.is_true(refusals.policy)
  end)

  it("may be taken and restored between the ticks of an update", function()
    local scene = Scene.new()
    local hero = scene:character({ 0, 0, 0 })
    local snapshot = scene.world:save()
    scene.world:update(3 / 60, function()
      restore(scene.world, snapshot)
    end)
    Scene.near({ 0, -Scene.GRAVITY / 60, 0 }, { hero:getVelocity() })
  end)
end)
