local Scene = require("spec.support.scene")

local near, merge, G = Scene.near, Scene.merge, Scene.GRAVITY
local MASS = 70
local ON_ITS_SIDE = Scene.turn(90, 1, 0, 0)

local WAYS = {
  { shape = "capsule", hz = 60 },
  { shape = "box", hz = 30, mesh = true, tilted = true },
  { shape = "capsule", hz = 240, mesh = true, tilted = true, shortcuts = false },
}

-- The body of a spec that runs `case(scene, value)` for each value in each of the ways, on a floor.
local function across(values, case)
  return function()
    for _, way in ipairs(WAYS) do
      for i, value in ipairs(values) do
        local scene = Scene.new(way)
        scene:floor()
        local ok, failure = pcall(case, scene, value)
        assert(ok, ("%s (case %d, %s at %d Hz)"):format(tostring(failure), i, way.shape, way.hz))
      end
    end
  end
end

local function atMost(limit, actual, what)
  assert(actual <= limit, ("%s: expected at most %g, got %g"):format(what, limit, actual))
end

local function speedOf(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

-- Each lies on the floor, with its top at `top`. Its inertia about Z is `inertia`.
local LITTER = {
  { kind = "Cylinder", top = 0.25, keys = { radius = 0.04, height = 0.25, mass = 1 }, inertia = 0.0057 },
  { kind = "Sphere", top = 0.04, keys = { radius = 0.02, mass = 0.05 }, inertia = 0.4 * 0.05 * 0.02 ^ 2 },
  { kind = "Sphere", top = 0.3, keys = { radius = 0.15, mass = 0.5 }, inertia = 0.4 * 0.5 * 0.15 ^ 2 },
  {
    kind = "Cylinder",
    top = 0.3,
    keys = { radius = 0.15, height = 2, mass = 5, rotation = ON_ITS_SIDE },
    inertia = 0.5 * 5 * 0.15 ^ 2,
  },
}

local function addLitter(scene, litter, x, keys)
  return scene:add(litter.kind, merge(litter.keys, keys, { type = "dynamic", position = { x, litter.top / 2, 0 } }))
end

local function addSled(scene, mass)
  return scene:box({ 6, 0.2, 3 }, { 0, 0.1, 0 }, { type = "dynamic", mass = mass, friction = 0 })
end

describe("a character on litter", function()
  it(
    "goes no higher than its top, and no faster than a fall from there",
    across(LITTER, function(scene, litter)
      local prop, hero = addLitter(scene, litter, 0.6), scene:character({ 0, 0, 0.02 }, { walk = { speed = 2 } })
      local hasTrodden = false
      scene:steer(hero, 0)
      scene:run(1.5, function()
        if hero:getGround() == prop then
          hasTrodden = true
          hero:setMove(0, 0, 0)
        end
        atMost(litter.top + 0.02, scene:at(hero)[2], "the height")
        atMost(math.sqrt(2 * G * (litter.top + 0.02)), speedOf(hero:getGroundVelocity()), "the speed of the ride")
      end)
      assert(hasTrodden, "it never stood on the litter")
    end)
  )

  it(
    "gets no more energy from a spinning one than that had, even if it jumps off",
    across({ LITTER[2], LITTER[3], LITTER[4] }, function(scene, litter)
      local prop = addLitter(scene, litter, 0, { friction = 0 })
      local spin = 10 / (litter.top / 2)
      scene:call(prop, "setAngularVelocity", 0, 0, spin)
      local hero = scene:character({ 0, litter.top + 0.01, 0 }, { walk = { airControl = 0 } })
      local hasTrodden = false
      scene:run(0.3, function()
        if hero:getGround() == prop then
          hasTrodden = true
          Scene.tap(hero, "jump")
        end
        local velocity = scene:get(hero, "getVelocity")
        atMost(litter.inertia * spin ^ 2 / 2, MASS * (velocity[1] ^ 2 + velocity[3] ^ 2) / 2, "its energy")
      end)
      assert(hasTrodden, "it never stood on the litter")
    end)
  )

  it(
    "stays behind when the game flings the litter away",
    across({ LITTER[1], LITTER[3] }, function(scene, litter)
      local prop, hero = addLitter(scene, litter, 0), scene:character({ 0, litter.top, 0 })
      scene:ticks(2)
      scene:call(prop, "setVelocity", 20, 0, 0)
      scene:run(0.1, function()
        atMost(litter.keys.mass * 20 ^ 2 / 2, MASS * scene:get(hero, "getVelocity")[1] ^ 2 / 2, "its energy")
      end)
    end)
  )

  it(
    "rides a platform that the litter lies on",
    across({ 0.1, 5 }, function(scene, mass)
      local lift = scene:kinematic({ 9, 0.2, 9 }, { 0, 0.9, 0 }, { friction = 2 })
      scene:box({ 0.5, 0.1, 0.5 }, { 0, 1.05, 0 }, { type = "dynamic", mass = mass })
      local hero = scene:character({ 0, 1.1, 0 })
      scene:ticks(2)
      scene:call(lift, "setVelocity", 1, 1, 0)
      scene:runOnGround(hero, 0.5)
      near({ 1, 1, 0 }, scene:get(hero, "getVelocity"), 0.01)
    end)
  )
end)

describe("a character on a sled", function()
  it(
    "goes along when the game sets a light pallet moving",
    across({ 1, 5 }, function(scene, mass)
      local pallet = scene:box({ 1.1, 0.15, 0.8 }, { 0, 0.075, 0 }, { type = "dynamic", mass = mass, friction = 0 })
      local hero = scene:character({ 0, 0.15, 0 })
      scene:ticks(2)
      scene:call(pallet, "setVelocity", 2, 0, 0)
      scene:runOnGround(hero, 0.5)
      near({ 1, 1 }, { scene:at(pallet)[1], scene:at(hero)[1] }, 0.01)
    end)
  )

  it(
    "shares the momentum of an impulse with it",
    across({ 1, 70, 500 }, function(scene, mass)
      local sled, hero = addSled(scene, mass), scene:character({ 0, 0.2, 0 })
      scene:ticks(2)
      scene:call(sled, "applyImpulse", 2 * (mass + MASS), 0, 0)
      scene:runOnGround(hero, 0.2)
      near({ 2, 0, 0 }, scene:get(hero, "getVelocity"), 0.01)
      near({ 2, 0, 0 }, scene:get(sled, "getVelocity"), 0.01)
    end)
  )

  it(
    "shares the sled's momentum when it drops onto it",
    across({ 1, 70 }, function(scene, mass)
      local sled, hero = addSled(scene, mass), scene:character({ 0, 0.25, 0 })
      scene:call(sled, "setVelocity", 3, 0, 0)
      scene:run(0.4)
      near(3 * mass / (mass + MASS), scene:get(hero, "getVelocity")[1], 0.01)
      near(3 * mass / (mass + MASS), scene:get(sled, "getVelocity")[1], 0.01)
    end)
  )

  it(
    "does not slow it by jumping and landing again",
    across({ 20 }, function(scene, mass)
      local sled, hero = addSled(scene, mass), scene:character({ 0, 0.2, 0 }, { walk = { airControl = 0 } })
      scene:ticks(2)
      scene:call(sled, "setVelocity", 3, 0, 0)
      Scene.tap(hero, "jump")
      near(1.2, scene:peak(hero, 1.2), 0.01)
      near({ 3, 0, 0 }, scene:get(hero, "getVelocity"), 0.01)
      near(scene:at(sled)[1], scene:at(hero)[1], 0.01)
    end)
  )

  it(
    "keeps its place on a heavy one that turns, and turns with it",
    across({ 1e6 }, function(scene, mass)
      local sled, hero = addSled(scene, mass), scene:character({ 2, 0.2, 0 })
      scene:call(sled, "setAngularVelocity", 0, math.pi / 2, 0)
      scene:runOnGround(hero, 1)
      near({ 0, 0.2, -2 }, scene:at(hero), 0.01)
      near(math.pi / 2 * scene.dt, hero:getGroundTurn(), 1e-4)
    end)
  )

  it(
    'is left behind if its ride is "none"',
    across({ 20 }, function(scene, mass)
      local sled, hero = addSled(scene, mass), scene:character({ 0, 0.2, 0 })
      sled:setRide("none")
      scene:ticks(2)
      scene:call(sled, "setVelocity", 3, 0, 0)
      near(0, scene:drift(hero, 0.3), 0.001)
      near(3, scene:get(sled, "getVelocity")[1], 0.01)
    end)
  )
end)
