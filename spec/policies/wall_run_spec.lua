local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local RUN = { minSpeed = 3, speed = 6, duration = 1, rise = 2, gravityScale = 0.5, push = 5, jumpHeight = 1 }
local PULL = Scene.GRAVITY / 2

-- A wall on the +Z side of the origin, which the body touches.
local function addWall(scene, keys, endX)
  return scene:block(-50, -50, Scene.REACH, endX or 50, 50, 2, keys)
end

-- Returns a character in the air that has just touched the wall, at a run along +X.
local function runner(scene, settings)
  local hero = scene:character({ 0, 0, 0 })
  support.add(hero, "wallRun", Scene.merge(RUN, settings))
  scene:steer(hero, 10)
  scene:ticks(1)
  return hero, scene:at(hero)
end

describe("wallRun", function()
  it(
    "follows a shallow arc along the wall for its duration, and only once",
    everyWay(function(scene)
      addWall(scene)
      local hero, from = runner(scene)
      scene:run(1)
      assert.equal("wallRun", hero:getMode())
      near({ from[1] + 6, from[2] + 2 - PULL / 2, 0 }, scene:at(hero))
      scene:run(0.25, function()
        assert.equal("air", hero:getMode())
      end)
    end)
  )

  it(
    "kicks off the wall, and keeps its speed along it",
    everyWay(function(scene)
      addWall(scene)
      local hero = runner(scene)
      local kicks = support.listenFor(hero, "wallJump")
      scene:run(0.5)
      local from = scene:at(hero)
      hero:setMove(0, 0, 0)
      scene:steer(hero, 0)
      hero:removePolicy("walk")
      Scene.tap(hero, "jump")
      scene:run(0.5)
      near({ from[1] + 3, from[2] + math.sqrt(2 * Scene.GRAVITY) / 2 - Scene.GRAVITY / 8, -2.5 }, scene:at(hero))
      assert.same({ true }, kicks)
    end)
  )

  it(
    "cannot steer against the kick for lockTime",
    everyWay(function(scene)
      addWall(scene)
      local hero = runner(scene, { lockTime = 0.5 })
      hero:getPolicy("walk").airControl = 1
      scene:run(0.5)
      Scene.tap(hero, "jump")
      scene:run(0.5)
      near(-2.5, scene:at(hero)[3])
      scene:run(0.1)
      assert.is_true(scene:get(hero, "getVelocity")[3] > -4)
    end)
  )

  it(
    "ends with the wall",
    everyWay(function(scene)
      addWall(scene, nil, 3)
      local hero = runner(scene)
      scene:ticks(1)
      support.runUntilMode(scene, hero, "air")
      near(3 + 6 * scene.dt, (scene:position(hero)), 6 * scene.dt + 1e-6)
    end)
  )

  it(
    "ends when the input lets go",
    everyWay(function(scene)
      addWall(scene)
      local hero = runner(scene)
      scene:ticks(2)
      assert.equal("wallRun", hero:getMode())
      hero:setMove(0, 0, 0)
      scene:ticks(1)
      assert.equal("air", hero:getMode())
    end)
  )

  it(
    "does not begin too slowly, or in too fast a fall",
    everyWay(function(scene)
      addWall(scene)
      for _, settings in ipairs({ { minSpeed = 4 }, { maxFallSpeed = 0 } }) do
        local hero = runner(scene, settings)
        scene:ticks(3, function()
          assert.equal("air", hero:getMode())
        end)
        hero:destroy()
      end
    end)
  )

  it(
    "is relative to a wall that moves",
    everyWay(function(scene)
      scene:call(addWall(scene, { type = "kinematic" }), "setVelocity", -1, 1.5, 0)
      local hero, from = runner(scene)
      scene:run(1)
      near({ from[1] + 5, from[2] + 1.5 + 2 - PULL / 2, 0 }, scene:at(hero))
    end)
  )
end)
