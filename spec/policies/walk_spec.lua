local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local EASED = { walk = { speed = 5, acceleration = 12, braking = 20, airControl = 0.5 } }

describe("walk", function()
  it(
    "speeds up and brakes over v² / 2a",
    everyWay(function(scene)
      local hero = support.onFloor(scene, nil, nil, EASED)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      near({ 5 - 25 / 24, 0, 0 }, scene:get(hero, "getPosition"))
      hero:setMove(0, 0, 0)
      scene:run(0.5)
      near({ 5 - 25 / 24 + 25 / 40, 0, 0 }, scene:get(hero, "getPosition"))
    end)
  )

  it(
    "has a fraction of its acceleration in the air",
    everyWay(function(scene)
      local hero = scene:character({ 0, 0, 0 }, EASED)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(0.5)
      near(6 * 0.5 ^ 2 / 2, (scene:position(hero)))
    end)
  )

  it(
    "keeps a launch's speed in the air, with or without input along it",
    everyWay(function(scene)
      local hero = scene:character({ 0, 0, 0 }, EASED)
      scene:call(hero, "setVelocity", 20, 0, 0)
      scene:run(0.5)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(0.5)
      near(20, (scene:position(hero)))
    end)
  )
end)

describe("airBraking", function()
  local BRAKING = { walk = { airBraking = 16, airControl = 0 } }

  it(
    "stops a jump within v² / 2a once there is no input, and not before",
    everyWay(function(scene)
      local hero = support.onFloor(scene, nil, nil, BRAKING)
      scene:steer(hero, 0)
      scene:run(0.25)
      Scene.tap(hero, "jump")
      scene:run(0.25)
      near(4, scene:get(hero, "getVelocity")[1])
      local x = scene:position(hero)
      scene:call(hero, "setMove", 0, 0, 0)
      scene:run(0.3)
      near(4 ^ 2 / (2 * 16), scene:position(hero) - x)
      assert.is_false(hero:isGrounded())
    end)
  )

  it("leaves the speed that a jump has inherited from its ground", function()
    local scene = Scene.new()
    local deck = scene:kinematic({ 2, 1, 2 }, { 0, -0.5, 0 })
    local hero = support.hero(scene, { 0, 0, 0 }, nil, nil, BRAKING)
    deck:setVelocity(6, 0, 0)
    scene:ticks(2)
    Scene.tap(hero, "jump")
    scene:run(1.5)
    near({ scene:at(deck)[1], 0, 0 }, scene:at(hero))
  end)

  -- At 4 m/s, the walk cancels the deck's motion, so the body leaves it at rest in the world.
  for _, deckSpeed in ipairs({ 6, 4 }) do
    it(("brakes relative to that ground after a jump against its %d m/s"):format(deckSpeed), function()
      local scene = Scene.new()
      local deck = scene:kinematic({ 40, 1, 2 }, { 0, -0.5, 0 })
      local hero = support.hero(scene, { 0, 0, 0 }, nil, nil, BRAKING)
      deck:setVelocity(deckSpeed, 0, 0)
      scene:steer(hero, 180)
      scene:run(0.5)
      Scene.tap(hero, "jump")
      scene:ticks(2)
      hero:setMove(0, 0, 0)
      scene:run(0.7)
      assert.is_false(hero:isGrounded())
      near(deckSpeed, scene:get(hero, "getVelocity")[1])
    end)
  end

  it("does not hold a body on a steep face", function()
    local scene, sine = Scene.new(), math.sin(math.rad(60))
    scene:ramp(60)
    local hero = support.hero(scene, { 0, scene:restOnRamp(60), 0 }, nil, nil, BRAKING)
    scene:run(1 - scene.dt)
    near(-Scene.GRAVITY * sine ^ 2, scene:get(hero, "getVelocity")[2])
  end)
end)

describe("slope", function()
  it(
    "keeps the speed along the surface, or projects it",
    everyWay(function(scene)
      scene:ramp(30)
      for z, keepSpeed in pairs({ [0] = true, [5] = false }) do
        local rest = scene:restOnRamp(30)
        local hero = scene:character({ 0, rest, z }, { slope = { keepSpeed = keepSpeed } })
        support.land(scene, hero)
        scene:call(hero, "setMove", 1, 0, 0)
        scene:run(1)
        local along = keepSpeed and 4 or 4 * math.cos(math.rad(30))
        near({ along * math.cos(math.rad(30)), rest + along / 2, z }, scene:get(hero, "getPosition"), 1e-5)
      end
    end)
  )

  it(
    "with steep = block stands on a steep face, and walks down it but not up",
    everyWay(function(scene)
      scene:ramp(60)
      local hero = scene:character({ 0, scene:restOnRamp(60), 0 }, { slope = { steep = "block" } })
      scene:ticks(2)
      scene:call(hero, "setMove", 1, 0, 0)
      near(0, scene:drift(hero, 0.5))
      scene:call(hero, "setMove", -1, 0, 0)
      near(2, scene:drift(hero, 0.5), 1e-5)
    end)
  )
end)
