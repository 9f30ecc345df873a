local Scene = require("spec.support.scene")
local bytes = require("spec.support.snapshot_bytes")
local surefoot = require("surefoot")

describe("comparing two snapshots", function()
  local function build()
    local scene = Scene.new()
    local made = { world = scene.world, floor = scene:floor() }
    made.vase = scene:box({ 1, 1, 1 }, { 5, 5, 0 }, { type = "dynamic", id = "vase" })
    made.door = scene:box({ 1, 1, 1 }, { 9, 0, 0 }, { id = "door" })
    made.door:setEnabled(false)
    made.first, made.second = scene:character({ 0, 0, 0 }), scene:character({ 2, 0, 0 })
    made.second:addPolicy({ name = "bag", state = { items = { { count = 1 } }, total = 3 }, tick = type })
    scene:ticks(2)
    return made
  end

  for expected, change in pairs({
    ["the world differs in its gravity"] = "world:setGravity(0, 0, 0)",
    ["static collider 1 of those with no id differs in its placement"] = "floor:setLayer(2)",
    ['the static collider "door" differs in its placement'] = "door:setEnabled(true)",
    ['the static collider "door" differs in its position'] = "door:teleport(1, 2, 3)",
    ['the dynamic collider "vase" differs in its angular velocity'] = "vase:setAngularVelocity(0, 1e-300, 0)",
    ["character 1 differs in its position"] = "second:setMass(1) first:teleport(1, 0, 0)",
    ["character 2 differs in its mass"] = "second:setMass(1)",
    ["character 2 differs in its input direction"] = "second:setMove(1, 0, 0)",
    ["character 1 differs in its held"] = "first:setAction('jump', true)",
    ["character 1 differs in its walk.speed"] = "first:getPolicy('walk').speed = 1",
    ["character 2 differs in its bag.state.items[1].count"] = "second:getPolicyState('bag').items[1].count = 2",
    ["character 2 differs in its policies"] = "second:removePolicy('jump')",
    ["the controller with the id 9 is in only one of them"] = "world:newController({ id = 9 })",
  }) do
    it("says that " .. expected, function()
      local made, same = build(), build().world:save()
      require("spec.support.load")(change, "=change", "t", made)()
      assert.are.same({ false, expected }, { surefoot.compareSnapshots(same, made.world:save()) })
      assert.are.same({ false, expected }, { surefoot.compareSnapshots(made.world:save(), same) })
    end)
  end

  it("names an object that only one has, and no other", function()
    local function withIds(...)
      local world = surefoot.newWorld()
      for _, id in ipairs({ ... }) do
        world:newController({ id = id })
      end
      return world:save()
    end
    local function message(first, second)
      return (select(2, surefoot.compareSnapshots(first, second)))
    end
    assert.equal('the controller "a" is in only one of them', message(withIds("b", "c", "d"), withIds("a", "b")))
    assert.equal('the controller "b" is in only one of them', message(withIds("a", "b"), withIds("a", "c")))
    assert.equal('the controller "a" differs in its id', message(withIds("a", "b"), withIds("b", "a")))
  end)

  it("names an object with no id that only one has", function()
    local world = surefoot.newWorld()
    world:newController({})
    local one = world:save()
    world:newController({})
    local two = world:save()
    world:addSphere({ radius = 1, type = "dynamic" })
    assert.same({ false, "controller 2 is in only one of them" }, { surefoot.compareSnapshots(one, two) })
    assert.same({ false, "controller 2 is in only one of them" }, { surefoot.compareSnapshots(two, one) })
    assert.same(
      { false, "dynamic collider 1 is in only one of them" },
      { surefoot.compareSnapshots(two, world:save()) }
    )
  end)

  it("takes an integer and a float of one value for the same, and looks on", function()
    local snapshot = build().world:save()
    local integer = "total\2" .. bytes.u32(3) .. bytes.u32(0)
    local float = "total\3" .. bytes.f64(3)
    local isFloat = snapshot:find(float, 1, true)
    local other = bytes.replace(snapshot, isFloat and float or integer, isFloat and integer or float)
    assert.are.same({ true }, { surefoot.compareSnapshots(snapshot, other) })
    assert.is_false(
      (
        surefoot.compareSnapshots(
          snapshot,
          bytes.replace(snapshot, isFloat and float or integer, "total\3" .. bytes.f64(4))
        )
      )
    )
  end)

  it("says which one it cannot read", function()
    local snapshot = build().world:save()
    for length = 0, #snapshot - 1, 7 do
      local areSame, message = surefoot.compareSnapshots(snapshot, bytes.seal(snapshot:sub(1, length)))
      assert.is_true(areSame == nil and message:find("the second snapshot") ~= nil)
    end
  end)
end)
