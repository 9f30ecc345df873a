local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

describe("footsteps", function()
  it(
    "come once a stride, on alternate feet, with the name of the ground",
    everyWay(function(scene)
      scene:block(-1, -1, -5, 2, 0, 5, { material = "stone" })
      scene:block(2, -1, -5, 3.7, 0, 5, { material = "stone", userData = { surface = "moss" } })
      scene:block(3.7, -1, -5, 9, 0, 5)
      local hero = support.hero(scene, { 0, 0, 0 }, "footsteps", { stride = 1.45 })
      local steps = support.listenFor(hero, "footstep")
      scene:steer(hero, 0)
      scene:run(1.5)
      assert.same({ "stone", "moss", "", "" }, steps)
      near(6 - 4 * 1.45, hero:getPolicyState("footsteps").distance)
      assert.is_false(hero:getPolicyState("footsteps").isLeft)
      scene:run(0.4)
      assert.is_true(hero:getPolicyState("footsteps").isLeft)
    end)
  )

  it(
    "do not come from being carried, from walking into a wall, or in the air",
    everyWay(function(scene)
      local deck = scene:kinematic({ 4, 1, 4 }, { 0, -0.5, 0 })
      local hero = support.hero(scene, { 0, 0, 0 }, "footsteps", { stride = 0.5 })
      local steps = support.listenFor(hero, "footstep")
      scene:call(deck, "setVelocity", 0, 0, 2)
      scene:run(1)
      scene:block(Scene.REACH, 0.5, -9, 1, 3, 9)
      scene:steer(hero, 0)
      scene:run(1)
      scene:steer(hero, 180)
      Scene.tap(hero, "jump")
      scene:run(0.5)
      assert.same({}, steps)
    end)
  )
end)
