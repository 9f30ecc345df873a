local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function inTheAir(scene, height, settings)
  local hero = support.onFloor(scene, "groundPound", settings)
  hero:teleport(scene:toWorld(0, height, 0))
  return hero
end

describe("groundPound", function()
  it(
    "hangs for its windup, drives straight down, and reports the impact",
    everyWay(function(scene)
      local hero = inTheAir(scene, 10, { windup = 0.21, speed = 20 })
      local impacts = support.listenFor(hero, "groundPound")
      scene:steer(hero, 0)
      Scene.tap(hero, "crouch")
      scene:run(0.5)
      assert.equal("groundPound", hero:getMode())
      near({ 0, 10 - 20 * 0.29, 0 }, scene:at(hero))
      support.land(scene, hero)
      near({ 0, 0, 0 }, scene:at(hero), 1e-4)
      near({ 20 }, impacts)
    end)
  )

  it(
    "does nothing on the ground, or near it",
    everyWay(function(scene)
      local hero = inTheAir(scene, 0.7, { minHeight = 0.8 })
      local impacts = support.listenFor(hero, "groundPound")
      Scene.tap(hero, "crouch")
      near(math.sqrt(2 * 0.7 / Scene.GRAVITY), support.land(scene, hero), scene.dt)
      Scene.tap(hero, "crouch")
      scene:ticks(1)
      assert.equal("ground", hero:getMode())
      assert.same({}, impacts)
    end)
  )

  it(
    "becomes an ordinary fall after maxTime",
    everyWay(function(scene)
      local hero = inTheAir(scene, 100, { windup = 0, speed = 20, maxTime = 0.5 })
      Scene.tap(hero, "crouch")
      scene:run(1.5)
      assert.equal("air", hero:getMode())
      near(100 - 20 * 1.5 - Scene.GRAVITY / 2, support.height(scene, hero))
    end)
  )

  it(
    "lands on the spot of a moving deck that it jumped from",
    everyWay(function(scene)
      local deck = scene:kinematic({ 2, 1, 2 }, { 0, -0.5, 0 })
      local hero = support.hero(scene, { 0, 0, 0 }, "groundPound")
      scene:call(deck, "setVelocity", 9, 0, 0)
      scene:ticks(2)
      Scene.tap(hero, "jump")
      scene:run(0.45)
      Scene.tap(hero, "crouch")
      scene:ticks(1)
      assert.equal("groundPound", hero:getMode())
      support.land(scene, hero)
      near({ scene:position(deck), 0, 0 }, scene:at(hero), 1e-4)
    end)
  )
end)
