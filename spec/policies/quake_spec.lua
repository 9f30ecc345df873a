local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local surefoot = require("surefoot")

local UNITS = { gravity = 800 }

-- Quake 3's player, in its own units.
local function player(scene, position)
  local policies = surefoot.policies
  local hero = scene:character(position or { 0, 0, 0 }, nil, {
    radius = 15,
    height = 56,
    skin = 0.125,
    stepHeight = 18,
    maxSlope = math.acos(0.7),
    policies = {
      policies.jump({ height = 270 ^ 2 / 1600, coyoteTime = 0, bufferTime = 0.15, cut = 1 }),
      policies.quake({ speed = 320, stopSpeed = 100, acceleration = 10, airAcceleration = 1, friction = 6 }),
      policies.gravity({ maxFallSpeed = math.huge }),
    },
  })
  scene:ticks(1)
  return hero
end

local function onFloor(scene)
  scene:block(-5000, -50, -5000, 5000, 0, 5000)
  return player(scene)
end

local function speedOf(scene, hero)
  local v = scene:get(hero, "getVelocity")
  return math.sqrt(v[1] ^ 2 + v[3] ^ 2)
end

describe("quake, in Quake 3's units,", function()
  it(
    "gains 3200 per second minus friction, up to 320",
    everyWay(function(scene)
      local hero, dt = onFloor(scene), scene.dt
      scene:call(hero, "setMove", 1, 0, 0)
      scene:ticks(1)
      near(3200 * dt, speedOf(scene, hero))
      scene:ticks(1)
      near(6400 * dt - math.min(math.max(3200 * dt, 100) * 6 * dt, 3200 * dt), speedOf(scene, hero))
      scene:run(0.25)
      near(320, speedOf(scene, hero))
    end, UNITS)
  )

  it(
    "loses 6 times its speed per second, and 600 below the stop speed",
    everyWay(function(scene)
      local hero = onFloor(scene)
      for speed, loss in pairs({ [320] = 1920, [80] = 600 }) do
        scene:call(hero, "setVelocity", speed, 0, 0)
        scene:ticks(1)
        near(speed - loss * scene.dt, speedOf(scene, hero))
      end
    end, UNITS)
  )

  it(
    "stops from 320 in 45 units, less at most a tick's travel",
    everyWay(function(scene)
      local hero = onFloor(scene)
      scene:call(hero, "setVelocity", 320, 0, 0)
      scene:run(0.5)
      near(220 / 6 + 100 ^ 2 / 1200 - 160 * scene.dt, (scene:position(hero)), 160 * scene.dt)
      near(0, speedOf(scene, hero))
    end, UNITS)
  )

  it("jumps at 270, and peaks at 45.6 after 0.3375 s", function()
    local scene = Scene.new(UNITS, { hz = 80, tilted = true })
    local hero = onFloor(scene)
    Scene.tap(hero, "jump")
    scene:ticks(1)
    near(270 - 10, scene:get(hero, "getVelocity")[2])
    scene:ticks(26)
    near({ 45.5625, 0 }, { support.height(scene, hero), scene:get(hero, "getVelocity")[2] })
  end)

  for rise, height in pairs({ [18] = 18, [18.5] = 0 }) do
    it(
      ("%s a step of %g"):format(height > 0 and "climbs" or "is stopped by", rise),
      everyWay(function(scene)
        local hero = onFloor(scene)
        scene:block(50, 0, -500, 900, rise, 500)
        scene:call(hero, "setMove", 1, 0, 0)
        scene:run(1)
        near(height, support.height(scene, hero), 1e-4)
      end, UNITS)
    )
  end

  it(
    "gains speed by strafing in the air",
    everyWay(function(scene)
      local hero = player(scene)
      scene:call(hero, "setVelocity", 320, 0, 0)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(0.5)
      near(320, speedOf(scene, hero))
      scene:call(hero, "setMove", 0, 0, 1)
      scene:run(0.5)
      near(math.sqrt(320 ^ 2 + 160 ^ 2), speedOf(scene, hero))
    end, UNITS)
  )

  it(
    "meets no friction if it jumps as it lands",
    everyWay(function(scene)
      local hero = onFloor(scene)
      scene:call(hero, "setVelocity", 600, 0, 0)
      for _ = 1, 3 do
        Scene.tap(hero, "jump")
        near(0.675, support.land(scene, hero), scene.dt + 1e-9)
      end
      near(600, speedOf(scene, hero))
      scene:ticks(1)
      near(600 * (1 - 6 * scene.dt), speedOf(scene, hero))
    end, UNITS)
  )

  it(
    "surfs a steep ramp: speed into it turns into height, and none along it is lost",
    everyWay(function(scene)
      local sine, cosine = math.sin(math.rad(60)), 0.5
      scene:box({ 4000, 100, 4000 }, { 50 * sine, -50 * cosine, 0 }, { rotation = Scene.turn(60, 0, 0, 1) })
      local hero = player(scene, { 0, scene.isBox and 15 * sine / cosine + 0.125 or 15.125, 0 })
      scene:call(hero, "setVelocity", 1000, 0, 700)
      scene:run(0.5)
      local uphill = 1000 * cosine - 800 * sine * 0.5
      near({ uphill * cosine, uphill * sine, 700 }, scene:get(hero, "getVelocity"), 0.01)
    end, UNITS)
  )
end)
