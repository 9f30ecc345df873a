local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function walk(scene, hero, seconds, x, z)
  scene:call(hero, "setMove", x, 0, z)
  scene:run(seconds, function()
    assert(hero:isGrounded(), "it left the ground")
  end)
  return scene:get(hero, "getPosition")
end

-- Its edge is at x = 1.
local function onCliff(scene, settings, changes)
  scene:block(-20, -1, -20, 1, 0, 20)
  return support.hero(scene, { 0, 0, 0 }, "ledgeGuard", settings, changes)
end

describe("ledgeGuard", function()
  it(
    "stops with its axis on the edge, and can walk back",
    everyWay(function(scene)
      local hero = onCliff(scene)
      near(1, walk(scene, hero, 1, 1, 0)[1], 0.001)
      near({ 0, 0, 0 }, scene:get(hero, "getVelocity"), 0.001)
      near(0, scene:drift(hero, 0.2), 1e-5)
      assert.is_true(hero:getPolicyState("ledgeGuard").active)
      near(-1, walk(scene, hero, 0.5, -1, 0)[1], 0.001)
    end)
  )

  it(
    "stops from 30 m/s",
    everyWay(function(scene)
      near(1, walk(scene, onCliff(scene, nil, { walk = { speed = 30 } }), 0.5, 1, 0)[1], 0.001)
    end)
  )

  it(
    "keeps the speed along the edge",
    everyWay(function(scene)
      local at = walk(scene, onCliff(scene), 1, 0.6, 0.8)
      near({ 1, 3.2 }, { at[1], at[3] }, 0.001)
    end)
  )

  it(
    "stays on a small pillar, in whichever direction it is steered",
    everyWay(function(scene)
      scene:block(-0.5, -5, -0.5, 0.5, 0, 0.5)
      local hero = support.hero(scene, { 0, 0, 0 }, "ledgeGuard")
      for turn = 1, 30 do
        local at = walk(scene, hero, 0.15, math.cos(turn * 0.7), math.sin(turn * 0.7))
        near({ 0, 0 }, { at[1], at[3] }, 0.501)
      end
    end)
  )

  it(
    "follows the side of a ramp, up and down",
    everyWay(function(scene)
      scene:slab({ 0, 0, -29 }, Scene.turn(30, 0, 0, 1))
      local hero = support.hero(scene, { 0, scene:restOnRamp(30), 0 }, "ledgeGuard")
      support.land(scene, hero)
      for _, x in ipairs({ 0.6, -0.6 }) do
        near(1, walk(scene, hero, 1, x, 0.8)[3], 0.001)
        assert.is_true(scene:get(hero, "getVelocity")[1] * x > 1)
      end
    end)
  )

  it(
    "does not walk onto a steep face",
    everyWay(function(scene)
      local hero = onCliff(scene)
      scene:box(
        { 10, 0.001, 10 },
        { 1 + 2.5, -5 * math.sin(math.rad(60)) - 0.002, 0 },
        { rotation = Scene.turn(-60, 0, 0, 1) }
      )
      near(1, walk(scene, hero, 1, 1, 0)[1], 0.001)
    end)
  )

  it(
    "takes stairs both ways, and crosses a crack",
    everyWay(function(scene)
      local hero = onCliff(scene)
      scene:block(1.1, -1, -20, 9, 0, 20)
      scene:stairs(2, 5, 0.2, 0.3)
      near(1, walk(scene, hero, 1.5, 1, 0)[2])
      near(0, walk(scene, hero, 2, -1, 0)[2])
      assert.is_true(scene:position(hero) < 0)
    end)
  )

  it(
    "follows the open side of a staircase, up and down",
    everyWay(function(scene)
      scene:block(-20, -1, -20, 1, 0, 20)
      scene:stairs(1, 5, 0.2, 0.3)
      local hero = support.hero(scene, { 0, 0, 19.5 }, "ledgeGuard")
      local top = walk(scene, hero, 1.5, 0.6, 0.8)
      near({ 1, 20 }, { top[2], top[3] }, 0.001)
      local bottom = walk(scene, hero, 2, -0.6, 0.8)
      near({ 0, 20 }, { bottom[2], bottom[3] }, 0.001)
    end)
  )

  it(
    "is not turned off the edge by a wall",
    everyWay(function(scene)
      local hero = onCliff(scene)
      scene:box({ 20, 4, 0.2 }, { 1, 1, 1 }, { rotation = Scene.turn(-30, 0, 1, 0) })
      near(1, walk(scene, hero, 2, 0, 1)[1], 0.001)
    end)
  )

  it(
    "lets a body that has landed past the edge go along it or back, and never pulls it in",
    everyWay(function(scene)
      scene:block(-20, -1, -20, 1, 0, 20)
      local hero = support.hero(scene, { 1.15, 0.1, 0 }, "ledgeGuard")
      support.land(scene, hero)
      near({ 1.15, false, 0 }, walk(scene, hero, 0.5, 1, 0), 1e-4)
      near({ 1.15, false, 1.6 }, walk(scene, hero, 0.5, 0.6, 0.8), 0.001)
      near(-0.85, walk(scene, hero, 0.5, -1, 0)[1], 0.001)
    end)
  )

  it(
    "leans out by its overhang, along an edge and round a corner",
    everyWay(function(scene)
      scene:block(-20, -1, -20, 1, 0, 2)
      local hero = support.hero(scene, { 0, 0, 0 }, "ledgeGuard", { overhang = 0.2 })
      near({ 1.2, false, 1.2 }, walk(scene, hero, 0.5, 0.8, 0.6), 0.001)
      near({ 1 + 0.2 * 0.8, false, 2 + 0.2 * 0.6 }, walk(scene, hero, 1, 0.8, 0.6), 0.015)
    end)
  )

  it(
    "leans no further than the body can stand",
    everyWay(function(scene)
      local x = walk(scene, onCliff(scene, { overhang = 5 }), 1, 1, 0)[1]
      near(1 + (scene.isBox and Scene.RADIUS or Scene.REACH * math.sin(math.rad(50))), x, 0.01)
    end)
  )

  it(
    "crosses stones, and walks down a low steep bank",
    everyWay(function(scene)
      scene:floor()
      scene:add("Sphere", { radius = 0.2, position = { 1, 0, 0.14 } })
      scene:add("Sphere", { radius = 0.3, position = { 2, 0, -0.28 } })
      local bank = { -9, 0, -9, -9, 0, 9, -0.7, 0, -9, -0.7, 0, 9, -9, 0.4, -9, -9, 0.4, 9, -1, 0.4, -9, -1, 0.4, 9 }
      scene:add("Hull", { points = bank })
      local hero = support.hero(scene, { -1.5, 0.4, 0 }, "ledgeGuard")
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1.5)
      assert.is_true(scene:position(hero) > 3)
    end)
  )

  it(
    "is not thrown off by the lip of a ramp",
    everyWay(function(scene)
      scene:floor()
      scene:add("Hull", { points = { 1, 0, -2, 1, 0, 2, 3, 1, -2, 3, 1, 2, 3, 0, -2, 3, 0, 2 } })
      local hero = support.hero(scene, { 0, 0, 0 }, "ledgeGuard", nil, { walk = { speed = 8 } })
      near({ 3, 1, 0 }, walk(scene, hero, 0.7, 1, 0), 0.001)
    end)
  )

  it("does not trust ground that the body passes through", function()
    for _, how in ipairs({ "filter", "mask" }) do
      local scene = Scene.new()
      local bridge = scene:block(1, -1, -2, 9, 0, 2, { mask = how == "mask" and 2 or nil })
      local hero = onCliff(scene)
      hero:setCallback("filter", function(_, other)
        return how ~= "filter" or other ~= bridge
      end)
      near({ 1, 0, 0 }, walk(scene, hero, 1, 1, 0), 0.001)
    end
  end)

  it(
    "does not overshoot a narrow shelf that it drops to",
    everyWay(function(scene)
      local hero = onCliff(scene)
      scene:block(1, -2, -20, 1.5, -0.45, 20)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      near({ 1.5, -0.45, 0 }, scene:get(hero, "getPosition"), 0.001)
    end)
  )

  for depth, drops in pairs({ [0.48] = true, [0.52] = false }) do
    it(
      ("%s a drop of %g m"):format(drops and "takes" or "refuses", depth),
      everyWay(function(scene)
        local hero = onCliff(scene, { drop = 0.5 })
        scene:block(1, -2, -20, 20, -depth, 20)
        scene:call(hero, "setMove", 1, 0, 0)
        scene:run(1)
        assert.equal(drops, scene:position(hero) > 2)
      end)
    )
  end

  it(
    "lets it jump off",
    everyWay(function(scene)
      local hero = onCliff(scene)
      walk(scene, hero, 0.5, 1, 0)
      Scene.tap(hero, "jump")
      scene:run(1)
      near(5, (scene:position(hero)), 0.001)
    end)
  )

  it(
    "with an action, guards only while that is held",
    everyWay(function(scene)
      local hero = onCliff(scene, { action = "crouch" })
      hero:setAction("crouch", true)
      walk(scene, hero, 0.5, 1, 0)
      hero:setAction("crouch", false)
      scene:run(0.5)
      assert.is_false(hero:isGrounded())
    end)
  )
end)

describe("ledgeGuard on sloping ground", function()
  local function addPrism(scene, outline)
    local points = {}
    for _, corner in ipairs(outline) do
      table.insert(points, { corner[1], corner[2], -60 })
      table.insert(points, { corner[1], corner[2], 60 })
    end
    scene:add("Hull", { points = points })
  end

  local function run(scene, position, degrees, settings)
    local hero = support.hero(scene, position, "ledgeGuard", settings, { walk = { speed = 7 } })
    scene:run(0.5)
    scene:steer(hero, degrees)
    scene:run(2)
    assert(hero:isGrounded(), "it has fallen")
    return scene:at(hero)
  end

  it(
    "stops at the eaves of a roof that it has stepped down onto",
    everyWay(function(scene)
      scene:block(-3, -4, -60, 0, 0, 60)
      addPrism(scene, { { 0, -0.3 }, { 2, -2.3 }, { 0, -4 } })
      near(2, run(scene, { -2, 0, 0 }, 0)[1], 0.001)
    end)
  )

  it("stops at a rim that it climbs to, beside a leaning wall", function()
    for start = 0, 9 do
      local scene = Scene.new()
      addPrism(scene, { { -4, -0.85 }, { 0, 0 }, { 2.46, -20 }, { -4, -20 } })
      scene:slab({ 0, 0, 0.3 }, Scene.turn(-77, 1, 0, 0))
      near(0, run(scene, { -2 - start * 0.011, 0, -0.1 }, 10)[1], 0.01)
    end
  end)

  it(
    "overhangs the side of a ramp no further than it can stand",
    everyWay(function(scene)
      scene:box({ 8, 1, 4 }, { 0, -0.6, 0 }, { rotation = Scene.turn(30, 0, 0, 1) })
      local past = math.abs(run(scene, { 0, 0.3, 0 }, 90, { overhang = 0.25 })[3]) - 2
      -- A capsule's contact leans by the ramp's slope and by its roll round the side. At 50 degrees it would fall.
      local rollCosine = math.cos(math.rad(50)) / math.cos(math.rad(30))
      local fallsAt = Scene.REACH * math.sqrt(1 - rollCosine ^ 2)
      near(scene.isBox and 0.25 or fallsAt, past, scene.isBox and 0.001 or 0.01)
    end)
  )
end)

describe("ledgeGuard, as it follows an edge,", function()
  -- Runs along the edge into what `addObstacle` puts there. The axis must never pass the edge.
  local function runInto(addObstacle)
    for _, hz in ipairs({ 30, 60 }) do
      for _, speed in ipairs({ 4, 7, 9 }) do
        local scene = Scene.new({ hz = hz })
        local hero = onCliff(scene, nil, { walk = { speed = speed } })
        near(1, walk(scene, hero, 0.5, 1, 0)[1], 0.001)
        addObstacle(scene)
        scene:call(hero, "setMove", 0.2, 0, 0.98)
        scene:run(2.5, function()
          local x = scene:at(hero)[1]
          assert(x < 1.001, ("it got to %g at %g m/s and %d Hz"):format(x, speed, hz))
        end)
      end
    end
  end

  local function addCrate(scene, x, degrees, mass)
    scene:box({ 1, 1, 1 }, { x, 0.5, 2.5 }, { type = "dynamic", mass = mass, rotation = Scene.turn(degrees, 0, 1, 0) })
  end

  it("is not wedged off it by a turned crate", function()
    runInto(function(scene)
      addCrate(scene, 0.45, 45, 2000)
    end)
  end)

  it("is not wedged off it by a heavy pushable body", function()
    runInto(function(scene)
      scene:controller({ 0.7, 0, 2 }, { pushable = true, mass = 1000 })
    end)
  end)

  it("does not step onto a crate that it has pushed over the edge", function()
    for _, degrees in ipairs({ 15, 45, 75 }) do
      runInto(function(scene)
        addCrate(scene, 0.9, degrees, 150)
      end)
    end
  end)

  it(
    "still pushes a pushable body and a crate",
    everyWay(function(way)
      for _, isCrate in ipairs({ false, true }) do
        local scene = Scene.new(way.options)
        local hero = onCliff(scene)
        near(1, walk(scene, hero, 0.5, 1, 0)[1], 0.001)
        local other = isCrate and scene:box({ 1, 1, 1 }, { 0.8, 0.5, 1 }, { type = "dynamic", mass = 5 })
          or scene:controller({ 0.8, 0, 1 }, { shape = "box", pushable = true, mass = 5 })
        local at = walk(scene, hero, 0.5, 0.6, 0.8)
        assert.is_true(at[1] < 1.001)
        -- Unhindered, it would go 1.6 m, and the other is less than 0.4 m ahead.
        assert.is_true(at[3] > 1 and scene:at(other)[3] > 1.6, ("it got to %g"):format(at[3]))
      end
    end)
  )
end)
