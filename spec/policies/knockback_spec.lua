local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function hit(scene, hero, x, y, z)
  local state = hero:getPolicyState("knockback")
  x, y, z = scene:toWorld(x, y, z)
  state.x, state.y, state.z = state.x + x, state.y + y, state.z + z
end

describe("knockback", function()
  it(
    "skids v² / 2a along the ground, from the sum of its hits, whatever the input",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "knockback", { stunTime = 1, friction = 10 })
      local speeds = support.listenFor(hero, "knockback")
      scene:steer(hero, 180)
      scene:ticks(1)
      local from = scene:position(hero)
      hit(scene, hero, 3, 0, 0)
      hit(scene, hero, 0, 0, 4)
      scene:run(0.9)
      near({ from + 1.25 * 0.6, 0, 1.25 * 0.8 }, scene:at(hero))
      near({ 5 }, speeds)
      assert.equal(1, #speeds)
    end)
  )

  it(
    "throws the body in a parabola",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "knockback", { stunTime = 2 })
      scene:steer(hero, 90)
      hit(scene, hero, 2, 6, 0)
      scene:run(1)
      near({ 2, 6 - Scene.GRAVITY / 2, 0 }, scene:at(hero))
    end)
  )

  it(
    "ignores a jump, and gives control back after stunTime",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "knockback", { stunTime = 0.5 })
      hit(scene, hero, 1e-9, 0, 0)
      scene:steer(hero, 0)
      scene:ticks(1)
      Scene.tap(hero, "jump")
      scene:run(0.5 - scene.dt)
      assert.equal("stun", hero:getMode())
      near({ 0, 0, 0 }, scene:at(hero))
      scene:run(0.5)
      assert.equal("ground", hero:getMode())
      near({ Scene.SPEED / 2, 0, 0 }, scene:at(hero))
    end)
  )

  it(
    "stuns with no hit, and interrupts flight",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "fly", { action = "" })
      support.add(hero, "knockback")
      hero:getPolicyState("knockback").stun = 1
      scene:run(1)
      near({ 0, -Scene.GRAVITY / 2, 0 }, scene:at(hero))
      scene:ticks(1)
      assert.equal("fly", hero:getMode())
    end)
  )
end)
