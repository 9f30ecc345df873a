local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local DASH = { speed = 20, duration = 0.21, exitSpeed = 0, cooldown = 0.5 }

describe("dash", function()
  it(
    "covers speed times duration, in the look direction if it has no input",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "dash", DASH)
      scene:call(hero, "setLook", 3, 9, 4)
      Scene.tap(hero, "dash")
      scene:run(0.5)
      near({ 4.2 * 0.6, 0, 4.2 * 0.8 }, scene:get(hero, "getPosition"))
    end)
  )

  it(
    "follows the input direction that it began with, and ends at exitSpeed",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "dash", Scene.merge(DASH, { exitSpeed = 3 }))
      scene:call(hero, "setMove", 0.5, 0, 0)
      Scene.tap(hero, "dash")
      scene:ticks(1)
      hero:setMove(0, 0, 0)
      scene:run(1 - scene.dt)
      near({ 4.2 + 3 * 0.79, 0, 0 }, scene:get(hero, "getPosition"))
    end, { gravity = 0 })
  )

  it(
    "holds its height in the air, once between landings",
    everyWay(function(scene)
      scene:floor()
      local hero = support.hero(scene, { 0, 9, 0 }, "dash", DASH)
      local from = support.height(scene, hero)
      scene:call(hero, "setLook", 1, 0, 0)
      Scene.tap(hero, "dash")
      scene:run(0.2)
      near(from, support.height(scene, hero))
      scene:run(0.7)
      Scene.tap(hero, "dash")
      support.land(scene, hero)
      near(4.2, (scene:position(hero)))
      Scene.tap(hero, "jump")
      scene:ticks(1)
      Scene.tap(hero, "dash")
      support.land(scene, hero)
      near(8.4, (scene:position(hero)))
    end)
  )

  it(
    "waits out its cooldown",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "dash", DASH)
      scene:call(hero, "setLook", 1, 0, 0)
      for _, x in ipairs({ 4.2, 4.2, 8.4 }) do
        Scene.tap(hero, "dash")
        scene:run(0.5)
        near(x, (scene:position(hero)))
      end
    end)
  )

  it(
    "is ended by a jump",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "dash", DASH)
      scene:call(hero, "setLook", 1, 0, 0)
      Scene.tap(hero, "dash")
      scene:ticks(2)
      Scene.tap(hero, "jump")
      near(1, scene:peak(hero, 1), support.apexTolerance(scene))
      near(20 * 2 * scene.dt, (scene:position(hero)))
    end)
  )
end)
