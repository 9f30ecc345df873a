-- How a body leaves the ground where a slope ends.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local everyWay, near, GRAVITY, REACH = support.everyWay, Scene.near, Scene.GRAVITY, Scene.REACH

local INDICES = { 1, 2, 4, 1, 4, 3, 3, 4, 6, 3, 6, 5, 1, 3, 5, 2, 6, 4 }

-- A wedge over X. Its face runs from x = -12 to a lip at (0, 0), and a face of another slope may go on from there.
local function addRamp(scene, degrees, backDegrees)
  local low, back = -12 * math.tan(math.rad(degrees)), { 0, -20 }
  if backDegrees then
    back = { 20, -20 * math.tan(math.rad(backDegrees)) }
  end
  local points = {}
  for _, corner in ipairs({ { -12, low }, { 0, 0 }, back }) do
    table.insert(points, { corner[1], corner[2], -9 })
    table.insert(points, { corner[1], corner[2], 9 })
  end
  if scene.options.mesh then
    return scene:add("Mesh", { vertices = points, indices = INDICES })
  end
  return scene:add("Hull", { points = points })
end

local function restAt(scene, degrees, x)
  return { x, x * math.tan(math.rad(degrees)) + scene:restOnRamp(math.abs(degrees)), 0 }
end

-- A character that runs along X at this horizontal speed, on the ground and in the air alike.
local function runner(scene, position, speed, slope)
  local hero = scene:character(position, { walk = { speed = speed }, slope = slope })
  hero:addPolicy({
    name = "level",
    tick = function(_, m)
      m.speedScale = 1
    end,
  }, { before = "walk" })
  scene:ticks(1)
  scene:steer(hero, 0)
  return hero
end

-- The horizontal speed is constant, so a flight is a parabola in x. Returns its height and its climb at `x`.
local function flightAt(scene, hero, x)
  support.runUntil(scene, function()
    return scene:position(hero) > 1.5
  end)
  assert(not hero:isGrounded(), "it is on the ground")
  local at, velocity = scene:at(hero), scene:get(hero, "getVelocity")
  local time = (x - at[1]) / velocity[1]
  return at[2] + velocity[2] * time - GRAVITY * time ^ 2 / 2, (velocity[2] - GRAVITY * time) / velocity[1]
end

-- Where the foot is when the body touches the lip with a normal that leans back by this angle.
local function footAtLip(scene, angle)
  local round = scene.isBox and Scene.SKIN or REACH
  return -round * math.sin(angle) - (scene.isBox and Scene.RADIUS or 0), round * (math.cos(angle) - 1)
end

local function forPhases(options, speed, case)
  for phase = 0, 3 do
    local scene = Scene.new(options)
    case(scene, -1.52 - phase / 4 * speed * scene.dt)
  end
end

describe("at the lip of a ramp, a character", function()
  for _, case in ipairs({ { 30, 10, 1 }, { 45, 5, 1 }, { 10, 60, 1 }, { 30, 10, 0.5 } }) do
    local degrees, speed, launch = case[1], case[2], case[3]
    it(
      ("flies off %d degrees at %d m/s with %g of the climb, wherever its ticks fall"):format(degrees, speed, launch),
      everyWay(function(way)
        forPhases(way.options, speed, function(scene, start)
          addRamp(scene, degrees)
          local hero = runner(scene, restAt(scene, degrees, start), speed, { launch = launch })
          local climb = launch * math.tan(math.rad(degrees))
          local x, y = footAtLip(scene, math.atan(climb))
          near({ y, climb }, { flightAt(scene, hero, x) }, 0.001)
        end)
      end)
    )
  end

  -- It rolls round the edge until the contact is as steep as its slope limit.
  for _, case in ipairs({ { 30, 0, "keeps no climb" }, { -30, 1, "has come down the ramp" } }) do
    it(
      "leaves level if it " .. case[3],
      everyWay(function(way)
        forPhases(way.options, 10, function(scene, start)
          addRamp(scene, case[1])
          local hero = runner(scene, restAt(scene, case[1], start), 10, { launch = case[2] })
          local x = scene.isBox and Scene.RADIUS + Scene.SKIN / 2 or REACH * math.sin(math.rad(50))
          -- A box stands on a flat bottom, and so leaves as it does from a flat ledge: somewhere within a tick.
          near(0, select(2, flightAt(scene, hero, x)), 0.001 + (scene.isBox and GRAVITY * scene.dt / 10 or 0))
        end)
      end)
    )
  end

  it(
    "stays on the ground over a ridge that it can walk down, at any speed",
    everyWay(function(way)
      for _, slopes in ipairs({ { 30, 0 }, { 40, 40 }, { 0, 45 } }) do
        forPhases(way.options, 40, function(scene, start)
          addRamp(scene, slopes[1], slopes[2] + 1e-3)
          scene:runOnGround(runner(scene, restAt(scene, slopes[1], start), 40), 0.15)
        end)
      end
    end)
  )

  it("stays on the edge if it is too slow to clear it", function()
    local scene = Scene.new()
    addRamp(scene, 30)
    local hero = runner(scene, restAt(scene, 30, -0.5), 1)
    scene:runOnGround(hero, 0.7)
    near(0.2, (scene:position(hero)))
  end)
end)

describe("at the lip of a ramp, a bare controller", function()
  local function leavesWith(passesVelocityOn)
    local scene = Scene.new()
    addRamp(scene, 30)
    local body = scene:controller(restAt(scene, 30, -2))
    scene:ticks(1)
    repeat
      local _, upward = body:getRelativeVelocity()
      body:advance(scene.dt, 10, passesVelocityOn and upward or 0, 0, 0, -GRAVITY, 0)
    until not body:isGrounded()
    return (select(2, body:getVelocity()))
  end

  it("keeps the climb if the game passes its velocity on, and otherwise leaves level", function()
    local halfFall = GRAVITY / 60 / 2
    near(10 * math.tan(math.rad(30)) - halfFall, leavesWith(true), halfFall + 1e-6)
    near(-halfFall, leavesWith(false), halfFall + 1e-6)
  end)
end)

describe("with snapDistance = 0, a character", function()
  it(
    "is never drawn down a slope, however slowly it walks",
    everyWay(function(way)
      for _, speed in ipairs({ 0.2, 4 }) do
        local scene = Scene.new(way.options)
        scene:ramp(-45)
        local hero = runner(scene, restAt(scene, -45, 0), speed)
        hero:setSnapDistance(0)
        local start, time = scene:at(hero), math.floor(1.5 * speed / GRAVITY / scene.dt) * scene.dt
        scene:run(math.max(time, 0))
        near({ speed * time, start[2] - GRAVITY * time ^ 2 / 2, 0 }, scene:at(hero))
      end
    end)
  )

  it(
    "lands between its hops down a slope, and so can jump",
    everyWay(function(way)
      for _, degrees in ipairs({ 10, 30 }) do
        local scene = Scene.new(way.options)
        scene:ramp(-degrees)
        local hero = runner(scene, restAt(scene, -degrees, 0), 4)
        hero:setSnapDistance(0)
        scene:ticks(1)
        -- It leaves level, and its parabola meets the slope again after 2 v tan θ / g.
        local hop = 2 * 4 * math.tan(math.rad(degrees)) / GRAVITY
        near(hop * 0.95, support.land(scene, hero), hop * 0.1 + 2 * scene.dt)
        Scene.tap(hero, "jump")
        scene:ticks(1)
        assert.is_true(scene:get(hero, "getVelocity")[2] > 1)
      end
    end)
  )

  it(
    "still walks on the flat, and up stairs and slopes",
    everyWay(function(scene)
      scene:floor()
      scene:stairs(1, 3, 0.2, 0.4)
      scene:slab({ 3, 0.6, 0 }, Scene.turn(20, 0, 0, 1))
      local hero = scene:walker({ 0, 0, 0 }, 4, 0, { snapDistance = 0 })
      scene:runOnGround(hero, 1.2)
      assert.is_true(scene:position(hero) > 4)
    end)
  )
end)

describe("a kicker", function()
  -- It leaves at 10 m/s, at `degrees`, so it must rise at least half as far above the lip as a thrown stone would.
  local function assertAlwaysLaunches(options, starts, lipHeight, degrees, build)
    for start = 1, starts do
      local scene = Scene.new(options)
      scene:floor()
      build(scene)
      local policies = surefoot.presets.default({ walk = { speed = 10 } })
      local hero = scene:character({ -4 - (start - 1) * 10 / starts / options.hz, 0, 0 }, nil, { policies = policies })
      scene:steer(hero, 0)
      local rise = (10 * math.sin(math.rad(degrees))) ^ 2 / (2 * GRAVITY)
      assert(scene:peak(hero, 1.5) > lipHeight + rise / 2, "no launch from start " .. start)
    end
  end

  it("launches a body that has rolled a little way round the lip", function()
    assertAlwaysLaunches({ hz = 60 }, 200, 2.31, 30, function(scene)
      scene:add("Hull", { points = { 0, 0, -2, 0, 0, 2, 4, 2.31, -2, 4, 2.31, 2, 4, 0, -2, 4, 0, 2 } })
    end)
  end)

  it("launches a body that crosses several faces of its curve in one tick", function()
    local function corner(index, z)
      local angle = math.rad(45) * index / 8
      return { 2 * math.sin(angle), 2 * (1 - math.cos(angle)), z }
    end
    local vertices = {}
    for i = 0, 7 do
      for _, at in ipairs({ { 0, -3 }, { 0, 3 }, { 1, 3 }, { 0, -3 }, { 1, 3 }, { 1, -3 } }) do
        table.insert(vertices, corner(i + at[1], at[2]))
      end
    end
    for _, shape in ipairs({ "capsule", "box" }) do
      assertAlwaysLaunches({ hz = 30, shape = shape }, 60, corner(8, 0)[2], 42, function(scene)
        scene:add("Mesh", { vertices = vertices })
      end)
    end
  end)
end)

describe("a fall onto the last centimetres of a platform", function()
  it(
    "is a landing, wherever in a tick it comes",
    everyWay(function(way)
      for start = 0, 9 do
        local scene = Scene.new(way.options)
        local fallTime = 0.5 + start * scene.dt / 10
        scene:block(-20, -1, -5, 10 * fallTime + (scene.isBox and -0.29 or 0.01), 0, 5)
        local hero = scene:character({ 0, GRAVITY * fallTime ^ 2 / 2, 0 }, { walk = { speed = 10 } })
        local impacts = support.listenFor(hero, "land")
        scene:steer(hero, 0)
        scene:run(0.7)
        near({ GRAVITY * fallTime }, impacts, GRAVITY * scene.dt)
        assert.equal(1, #impacts)
      end
    end)
  )
end)
