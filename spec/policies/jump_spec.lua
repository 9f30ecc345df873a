local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local G = Scene.GRAVITY

describe("jump", function()
  it(
    "reaches its height under the rising gravity",
    everyWay(function(scene)
      local hero = support.onFloor(scene, nil, nil, { jump = { height = 1.5 }, gravity = { rise = 2, fall = 2 } })
      Scene.tap(hero, "jump")
      near(1.5, scene:peak(hero, 1), support.apexTolerance(scene, 2 * G))
    end)
  )

  it(
    "keeps a fraction of its rise when the button is let go",
    everyWay(function(scene)
      local hero = support.onFloor(scene, nil, nil, { jump = { height = 2, cut = 0.5 } })
      hero:setAction("jump", true)
      scene:run(0.5)
      hero:setAction("jump", false)
      local left = (math.sqrt(4 * G) - G / 2) ^ 2 / (2 * G)
      near(2 - left + left / 4, scene:peak(hero, 0.5), support.apexTolerance(scene))
    end)
  )

  it(
    "adds nothing to a faster launch within its coyote time, and cuts none of it",
    everyWay(function(scene)
      local hero = support.onFloor(scene, nil, nil, { jump = { coyoteTime = 0.1, cut = 0 } })
      scene:ticks(1)
      scene:call(hero, "setVelocity", 0, G, 0)
      Scene.tap(hero, "jump")
      near(G / 2, scene:peak(hero, 1.5))
    end)
  )
end)

describe("gravity", function()
  it(
    "leaves a faster fall than maxFallSpeed as it is",
    everyWay(function(scene)
      local hero = scene:character({ 0, 0, 0 }, { gravity = { maxFallSpeed = 3 } })
      scene:call(hero, "setVelocity", 0, -9000, 0)
      scene:run(0.5)
      near(-4500, support.height(scene, hero))
    end)
  )

  it(
    "falls no faster than maxFallSpeed",
    everyWay(function(scene)
      local hero = scene:character({ 0, 0, 0 }, { gravity = { maxFallSpeed = 3 } })
      scene:run(1)
      near(-3 + 9 / (2 * G), support.height(scene, hero))
    end)
  )

  it(
    "hangs past the apex, which stays as high",
    everyWay(function(scene)
      local hero = scene:character({ 0, 0, 0 }, { gravity = { fall = 2, hang = 0.25, hangSpeed = 2 } })
      scene:call(hero, "setVelocity", 0, 3, 0)
      near(0.45, scene:peak(hero, 1), support.apexTolerance(scene, 10))
      -- It rises for 0.3 s, hangs for 0.4 s and 0.4 m, and falls for 0.3 s from 2 m/s.
      near(0.45 - 0.4 - (2 * 0.3 + 20 * 0.3 ^ 2 / 2), support.height(scene, hero))
    end, { gravity = 10 })
  )

  it(
    "does not hang when it walks off an edge, even after an earlier jump",
    everyWay(function(scene)
      local floor = scene:floor()
      local hero = support.hero(scene, { 0, 0, 0 }, nil, nil, { gravity = { hang = 0.25 } })
      Scene.tap(hero, "jump")
      support.land(scene, hero)
      floor:destroy()
      scene:run(0.5)
      near(-G / 8, support.height(scene, hero))
    end)
  )
end)

describe("airJump", function()
  local function tapAtApex(scene, hero)
    Scene.tap(hero, "jump")
    scene:run(0.5)
  end

  -- At 8 m/s², a jump of 1 m takes 0.5 s to its apex.
  it(
    "jumps as often as its count, and again after landing",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "airJump", { count = 2, height = 1 })
      for _ = 1, 2 do
        for _, height in ipairs({ 1, 2, 3, 2 }) do
          tapAtApex(scene, hero)
          near(height, support.height(scene, hero))
        end
        support.land(scene, hero)
      end
    end, { gravity = 8 })
  )

  it(
    "rises as high out of a fast fall",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "airJump", { height = 1 })
      scene:run(1)
      local from = support.height(scene, hero)
      tapAtApex(scene, hero)
      near(from + 1, support.height(scene, hero))
    end, { gravity = 8 })
  )

  it(
    "spends the press, so that the buffer gives no second jump",
    everyWay(function(scene)
      scene:floor()
      local hero = support.hero(scene, { 0, 0.1, 0 }, "airJump", { height = 0.1 }, { jump = { bufferTime = 2 } })
      Scene.tap(hero, "jump")
      support.land(scene, hero)
      near(0, scene:peak(hero, 0.5))
    end)
  )
end)

describe("wallJump", function()
  local function againstWall(scene, settings, changes)
    scene:block(Scene.REACH, -50, -50, 2, 50, 50)
    local hero = scene:character({ 0, 0, 0 }, changes)
    support.add(hero, "wallJump", settings)
    scene:call(hero, "setMove", 1, 0, 0)
    return hero
  end

  it(
    "slides down a wall that it leans on, and falls when it lets go",
    everyWay(function(scene)
      local hero = againstWall(scene, { slideSpeed = 2 })
      scene:run(1)
      near(-2 + 4 / (2 * G), support.height(scene, hero), G * scene.dt ^ 2 / 2)
      assert.is_true(hero:getPolicyState("wallJump").sliding)
      hero:setMove(0, 0, 0)
      scene:run(0.5)
      near({ 0, -2 - G / 2, 0 }, scene:get(hero, "getVelocity"))
      assert.is_false(hero:getPolicyState("wallJump").sliding)
    end)
  )

  it(
    "kicks up and away, and cannot steer back until the lock ends",
    everyWay(function(scene)
      local hero = againstWall(scene, { height = 1, push = 5, lockTime = 0.21 }, { walk = { acceleration = 10 } })
      scene:run(0.5)
      local from = support.height(scene, hero)
      Scene.tap(hero, "jump")
      scene:run(0.5)
      near({ -5 * 0.5 + 10 * 0.29 ^ 2 / 2, from + 1, 0 }, scene:get(hero, "getPosition"), 10 * scene.dt ^ 2 / 8 + 1e-6)
    end, { gravity = 8 })
  )

  for late, kicks in pairs({ [0.05] = true, [0.3] = false }) do
    it(
      ("%s %g s after leaving the wall"):format(kicks and "still kicks" or "does not kick", late),
      everyWay(function(scene)
        local hero = againstWall(scene, { coyoteTime = 0.15 })
        scene:run(0.2)
        scene:call(hero, "setMove", -1, 0, 0)
        scene:run(late)
        Scene.tap(hero, "jump")
        scene:ticks(1)
        assert.equal(kicks, scene:get(hero, "getVelocity")[2] > 0)
      end)
    )
  end
end)
