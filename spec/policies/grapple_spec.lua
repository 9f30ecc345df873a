local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local CENTRE = Scene.HEIGHT / 2 + Scene.SKIN

-- A character whose centre is at a point, and who throws the rope at the origin, where a roof begins.
local function thrower(scene, x, y, settings, roofKeys)
  local roof = scene:block(-1, 0, -1, 1, 1, 1, roofKeys)
  local hero = scene:character({ x, y - CENTRE, 0 })
  support.add(hero, "grapple", settings)
  scene:call(hero, "setLook", -x, -y, 0)
  hero:setAction("grapple", true)
  return hero, roof
end

local function ropeLength(scene, hero)
  local x, y, z = scene:position(hero)
  return math.sqrt(x * x + (y + CENTRE) ^ 2 + z * z)
end

-- Of a pendulum, for any amplitude: the period for small swings, over an arithmetic-geometric mean.
local function period(length, amplitude)
  local a, b = 1, math.cos(amplitude / 2)
  for _ = 1, 5 do
    a, b = (a + b) / 2, math.sqrt(a * b)
  end
  return 2 * math.pi * math.sqrt(length / Scene.GRAVITY) / a
end

describe("grapple", function()
  it(
    "swings as a pendulum, with its period and its energy",
    everyWay(function(scene)
      local hero = thrower(scene, 4, -3)
      local lengths, crossings, lastX = support.listenFor(hero, "grapple"), {}, 4
      scene:run(11, function(tick)
        local x = scene:position(hero)
        if x * lastX < 0 then
          table.insert(crossings, (tick - x / (x - lastX)) * scene.dt)
        end
        lastX = x
        near(5, ropeLength(scene, hero))
      end)
      near({ 5 }, lengths)
      near(1, (crossings[5] - crossings[1]) / 2 / period(5, math.acos(0.6)), 1e-3)
      near(-3 - CENTRE, scene:peak(hero, 3), 5e-3)
    end)
  )

  it(
    "reels in to minLength, and out to its range",
    everyWay(function(scene)
      local hero = thrower(scene, 0, -5, { range = 6, minLength = 2, reelSpeed = 2 })
      hero:setAxis("reel", 1)
      scene:run(1)
      near(3, ropeLength(scene, hero))
      scene:run(2)
      near(2, ropeLength(scene, hero))
      hero:setAxis("reel", -1)
      scene:run(3)
      near(6, ropeLength(scene, hero))
    end)
  )

  for _, case in ipairs({
    { "doubles its speed on half the rope", { reelSpeed = 2 }, 2 },
    { "keeps its speed on half the rope, with no reelBoost", { reelSpeed = 2, reelBoost = 0 }, 1 },
    { "loses speed to drag", { reelSpeed = 0, drag = 0.5 }, math.exp(-1) },
  }) do
    it(
      case[1],
      everyWay(function(scene)
        local hero = thrower(scene, 0, -8, case[2])
        scene:call(hero, "setVelocity", 1, 0, 0)
        hero:setAxis("reel", 1)
        scene:run(2)
        local x, y = scene:position(hero)
        local v = scene:get(hero, "getVelocity")
        near(case[3], (x * v[2] - (y + CENTRE) * v[1]) / ropeLength(scene, hero), 0.01)
      end, { gravity = 0 })
    )
  end

  it(
    "does not reach past its range",
    everyWay(function(scene)
      local hero = thrower(scene, 0, -5, { range = 4.9 })
      scene:ticks(2)
      assert.equal("air", hero:getMode())
    end)
  )

  it(
    "goes slack when the body comes nearer",
    everyWay(function(scene)
      local hero = thrower(scene, 0, -9)
      scene:call(hero, "setVelocity", 0, 5, 0)
      scene:run(0.5)
      near(-9 - CENTRE + 2.5 - Scene.GRAVITY / 8, support.height(scene, hero))
    end)
  )

  it(
    "hangs from a point that moves, and falls when that is destroyed",
    everyWay(function(scene)
      local hero, roof = thrower(scene, 0, -5, nil, { type = "kinematic" })
      scene:ticks(1)
      scene:call(roof, "setVelocity", 0, 2, 0)
      scene:run(1)
      near({ 0, 2, 0 }, support.stateVector(scene, hero, "grapple"))
      near({ 0, -3 - CENTRE, 0 }, scene:at(hero))
      roof:destroy()
      scene:run(1)
      near(-1 - CENTRE - Scene.GRAVITY / 2, support.height(scene, hero))
    end)
  )

  it(
    "hops off with a jump, and throws again only after a new press",
    everyWay(function(scene)
      local hero = thrower(scene, 0, -5, { jumpHeight = 0.8 })
      scene:ticks(2)
      Scene.tap(hero, "jump")
      near(-4.2 - CENTRE, scene:peak(hero, 1), support.apexTolerance(scene))
      assert.equal("air", hero:getMode())
      hero:setAction("grapple", false)
      scene:ticks(1)
      hero:setAction("grapple", true)
      scene:ticks(1)
      assert.equal("swing", hero:getMode())
    end)
  )

  it(
    "leans by steering over gravity",
    everyWay(function(scene)
      local lean = math.atan(3 / Scene.GRAVITY)
      local hero = thrower(scene, 5 * math.sin(lean), -5 * math.cos(lean), { steering = 3 })
      scene:steer(hero, 0)
      near(0, scene:drift(hero, 1))
    end)
  )

  it(
    "lets a body on the ground walk as far as the rope allows",
    everyWay(function(scene)
      scene:block(-20, -4, -20, 20, -3 - CENTRE, 20)
      local hero = thrower(scene, 4, -3)
      hero:setAction("grapple", false)
      scene:ticks(1)
      hero:setAction("grapple", true)
      scene:steer(hero, 180)
      scene:runOnGround(hero, 3)
      near({ -4, -3 - CENTRE, 0 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "breaks if the body is held too far away",
    everyWay(function(scene)
      local hero, roof = thrower(scene, 0, -5, { maxStretch = 0.5 }, { type = "kinematic" })
      scene:ticks(1)
      scene:block(-5, -4 + Scene.SKIN, -5, 5, -3, 5)
      scene:call(roof, "setVelocity", 0, 1, 0)
      near(0.6, support.runUntilMode(scene, hero, "air"), 0.03 + 2 * scene.dt)
    end)
  )
end)
