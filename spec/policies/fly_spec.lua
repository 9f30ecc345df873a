local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

describe("fly", function()
  it(
    "speeds up and slows down at a steady rate, in three dimensions",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "fly", { speed = 7, acceleration = 30 })
      scene:call(hero, "setMove", 0, 0.6, 0.8)
      Scene.tap(hero, "fly")
      scene:run(1)
      local distance = 7 - 7 ^ 2 / (2 * 30)
      near({ 0, 0.6 * distance, 0.8 * distance }, scene:at(hero))
      hero:setMove(0, 0, 0)
      scene:run(1)
      near({ 0, 0.6 * 7, 0.8 * 7 }, scene:at(hero))
    end)
  )

  it(
    "rises with jump and sinks with crouch, no faster than its speed",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "fly", { action = "", speed = 2, acceleration = math.huge })
      hero:setAction("jump", true)
      scene:run(1)
      near({ 0, 2, 0 }, scene:at(hero))
      hero:setAction("jump", false)
      hero:setAction("crouch", true)
      scene:steer(hero, 0)
      scene:run(1)
      near({ math.sqrt(2), 2 - math.sqrt(2), 0 }, scene:at(hero))
    end)
  )

  it(
    "falls after a second press",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "fly")
      hero:teleport(scene:toWorld(0, 9, 0))
      Scene.tap(hero, "fly")
      scene:run(0.5)
      assert.equal("fly", hero:getMode())
      Scene.tap(hero, "fly")
      scene:run(1)
      near({ 0, 9 - Scene.GRAVITY / 2, 0 }, scene:at(hero))
    end)
  )
end)
