local Scene = require("spec.support.scene")

local near, merge, G, REACH = Scene.near, Scene.merge, Scene.GRAVITY, Scene.REACH
local MM = 0.001
local COAST = { walk = { acceleration = 0, braking = 0 } }

local WAYS = {
  { shape = "capsule", hz = 60 },
  { shape = "box", hz = 60, mesh = true },
  { shape = "capsule", hz = 30, mesh = true, tilted = true },
  { shape = "box", hz = 240, tilted = true },
}

-- The body of a spec that runs `case(scene, value)` for each value in each of the ways, on a floor.
local function across(values, case, options)
  return function()
    local failures = {}
    for _, way in ipairs(WAYS) do
      for i, value in ipairs(values) do
        local scene = Scene.new(way, options)
        scene:floor()
        local ok, failure = pcall(case, scene, value)
        if not ok then
          local name = type(value) == "table" and "case " .. i or value
          local where = ("%s, %s at %d Hz"):format(name, way.shape, way.hz)
          failures[#failures + 1] = ("%s (%s)"):format(type(failure) == "table" and failure.message or failure, where)
        end
      end
    end
    assert(#failures == 0, table.concat(failures, "\n"))
  end
end

local function dynamic(scene, kind, keys)
  return scene:add(kind, merge(keys, { type = "dynamic" }))
end

local function crate(scene, size, position, keys)
  return dynamic(scene, "Box", merge(keys, { size = size, position = position }))
end

local function atMost(limit, actual, what)
  assert(actual <= limit, ("%s: expected at most %g, got %g"):format(what, limit, actual))
end

local function xOf(scene, object)
  return (scene:position(object))
end

local function yOf(scene, object)
  return (select(2, scene:position(object)))
end

local function speedOf(scene, object)
  return scene:get(object, "getVelocity")[1]
end

local function staysFree(hero)
  assert(hero:getStatus() == "free", "the body is " .. hero:getStatus())
end

-- Each is 1 m tall and at least 1 m wide.
local UNIT_SHAPES = {
  Box = { size = { 1, 1, 1 } },
  Hull = { points = Scene.corners({ 1, 1, 1 }) },
  Cylinder = { radius = 0.5, height = 1 },
  Sphere = { radius = 0.5 },
  Compound = {
    parts = {
      { shape = "box", size = { 0.5, 1, 1 }, position = { -0.25, 0, 0 } },
      { shape = "box", size = { 0.5, 1, 1 }, position = { 0.25, 0, 0 } },
    },
  },
}
local FLAT_KINDS = { "Box", "Hull", "Cylinder", "Compound" }
local KINDS = { "Box", "Hull", "Cylinder", "Compound", "Sphere" }

local function unit(scene, kind, position, keys)
  return dynamic(scene, kind, merge(UNIT_SHAPES[kind], keys, { position = position }))
end

describe("a dynamic collider", function()
  it(
    "lands flat, without sinking, and comes to a full stop",
    across(KINDS, function(scene, kind)
      local body = unit(scene, kind, { 0.2, 5, 0.1 })
      scene:run(4, function()
        atMost(MM, 0.5 - yOf(scene, body), "depth")
      end)
      near({ 0.2, 0.5, 0.1 }, scene:get(body, "getPosition"), 2 * MM)
      assert.are.equal(0, scene:drift(body, 0.2))
    end)
  )

  it(
    "slides v^2 / (2 mu g)",
    across(FLAT_KINDS, function(scene, kind)
      local body = unit(scene, kind, { -2, 0.5, 0 })
      scene:call(body, "setVelocity", 4, 0, 0)
      scene:run(2)
      -- Both frictions are 0.5, and they multiply. Each step moves at its end speed, which loses half a step.
      near({ -2 + 16 / (2 * 0.25 * G), 0.5, 0 }, scene:get(body, "getPosition"), 4 / 60)
    end)
  )

  it(
    "feels no seam between tiles or triangles",
    across(KINDS, function(scene, kind)
      for x = 0, 11 do
        scene:block(x, 0, -1, x + 1, 1, 0.2)
        scene:block(x, 0, 0.2, x + 1, 1, 1)
      end
      local body = unit(scene, kind, { 1, 1.5, 0 }, { friction = 0 })
      scene:call(body, "setVelocity", 8, 0, 0)
      scene:run(1)
      near({ 9, 1.5, 0 }, scene:get(body, "getPosition"), MM)
    end)
  )

  it(
    "slides from a floor up a ramp, as high as its speed along the ramp takes it",
    across(KINDS, function(scene, kind)
      scene:ramp(10, 2)
      local body = unit(scene, kind, { 0, 0.5, 0 }, { friction = 0 })
      scene:call(body, "setVelocity", 6, 0, 0)
      local cosine = math.cos(math.rad(10))
      near(0.5 * cosine + (6 * cosine) ^ 2 / (2 * G), scene:peak(body, 4.5), 0.08)
    end)
  )

  it(
    "rolls down a slope at g sin(a) / (1 + I / m r^2)",
    across({ "Sphere", "Cylinder" }, function(scene, kind)
      scene:ramp(15, 0)
      local angle = math.rad(15)
      local position = { 20, 20 * math.tan(angle) + 0.5 / math.cos(angle), 0 }
      local body = unit(scene, kind, position, { rotation = Scene.turn(90, 1, 0, 0) })
      scene:run(2)
      local inertia = kind == "Sphere" and 2 / 5 or 1 / 2
      near(-2 * G * math.sin(angle) / (1 + inertia) * math.cos(angle), speedOf(scene, body), 0.02)
    end)
  )

  it(
    "is stopped by a thin wall at any speed",
    across({ 5, 50, 1000 }, function(scene, speed)
      scene:block(4, 0, -9, 4.01, 3, 9)
      for i, kind in ipairs(KINDS) do
        local body = unit(scene, kind, { 2, 0.5, 2 * i - 6 }, { friction = 0 })
        scene:call(body, "setVelocity", speed, 0, 0)
        scene:run(0.5, function()
          atMost(3.51, xOf(scene, body), kind)
        end)
        near(0, speedOf(scene, body), speed / 1000, kind)
      end
    end)
  )

  it(
    "is not knocked into a wall by a heavier one",
    across({ 3, 30 }, function(scene, speed)
      scene:block(4, 0, -9, 4.01, 3, 9)
      local light = unit(scene, "Box", { 3.4, 0.5, 0 }, { mass = 5 })
      local heavy = unit(scene, "Box", { 1, 0.5, 0 }, { mass = 500, friction = 0 })
      scene:run(2.5)
      scene:call(heavy, "setVelocity", speed, 0, 0)
      scene:run(1, function()
        atMost(3.5 + 5 * MM, xOf(scene, light), "x")
      end)
      near(2.5, xOf(scene, heavy), 0.02)
    end)
  )

  it(
    "bounces back with the fraction of the speed that its restitution gives",
    across({ 0.5, 1 }, function(scene, restitution)
      scene:block(4, 0, -9, 5, 3, 9)
      local ball = unit(scene, "Sphere", { 0, 2, 0 }, { restitution = restitution })
      scene:call(ball, "setVelocity", 10, 0, 0)
      scene:run(1)
      near(-10 * restitution, speedOf(scene, ball), MM)
    end, { gravity = 0 })
  )

  it(
    "stands in a stack, and falls when the stack's foot is taken",
    across({ "Box", "Hull" }, function(scene, kind)
      local stack = {}
      for i = 1, 6 do
        stack[i] = unit(scene, kind, { 0.05 * (i % 2), i - 0.5, 0 })
      end
      atMost(5 * MM, scene:drift(stack[6], 3), "drift")
      stack[1]:destroy()
      scene:run(1.5)
      near(4.5, yOf(scene, stack[6]), 5 * MM)
    end)
  )

  it(
    "rides a lift and a conveyor",
    across({ "Box", "Hull" }, function(scene, kind)
      local lift = scene:kinematic({ 4, 0.2, 4 }, { 0, 0.9, 0 })
      scene:call(scene:block(-9, 0, 5, 30, 1, 9), "setSurfaceVelocity", 1, 0, 0)
      local raised, conveyed = unit(scene, kind, { 0, 1.5, 0 }), unit(scene, kind, { 0, 1.5, 7 })
      scene:run(2.5)
      scene:call(lift, "setVelocity", 0, 2, 0)
      scene:run(1)
      near({ 0, 3.5, 0 }, scene:get(raised, "getPosition"), 2 * MM)
      near(1, speedOf(scene, conveyed), MM)
    end)
  )
end)

describe("a character on a dynamic collider", function()
  it(
    "does not stir a crate that its weight is inside of, and lets it sleep",
    across({ 0.1, 1, 50, 500 }, function(scene, mass)
      local crates, heroes = {}, {}
      for i, kind in ipairs(FLAT_KINDS) do
        crates[i] = unit(scene, kind, { 0, 0.5, 2 * i }, { mass = mass })
        heroes[i] = scene:character({ 0.4, 1, 2 * i })
      end
      scene:run(3)
      for i, hero in ipairs(heroes) do
        near({ 0.4, 1, 2 * i }, scene:get(hero, "getPosition"), 2 * MM, FLAT_KINDS[i])
        assert.are.equal(0, scene:drift(crates[i], 0.1))
      end
    end)
  )

  it(
    "walks over a light slab and leaves it lying",
    across({ 0.5, 5 }, function(scene, mass)
      local slab = crate(scene, { 1, 0.25, 1 }, { 1.5, 0.125, 0 }, { mass = mass })
      local hero = scene:character({ 0, 0, 0 }, { walk = { speed = 1 } })
      scene:call(hero, "setMove", 1, 0, 0)
      near(0.25, scene:peak(hero, 4), 5 * MM)
      near({ 1.5, 0.125, 0 }, scene:get(slab, "getPosition"), 0.02)
    end)
  )

  it(
    "tips a seesaw if its moment is the greater, and then rests",
    across({ 60, 80 }, function(scene, load)
      scene:block(-0.02, 0, -2, 0.02, 0.3, 2)
      crate(scene, { 5, 0.1, 1 }, { 0, 0.35, 0 }, { mass = 20, friction = 2 })
      crate(scene, { 0.4, 0.2, 0.4 }, { -2, 0.5, 0 }, { mass = load, friction = 2 })
      local hero = scene:character({ 2, 0.4, 0 })
      scene:run(4)
      -- One end is on the floor, 0.3 m down at 2.5 m.
      near(0.4 + (load < 70 and -1 or 1) * 0.3 * 2 / 2.5, yOf(scene, hero), 0.05)
      atMost(MM, scene:drift(hero, 1), "drift")
    end)
  )

  it(
    "lets a seesaw swing back when it leaves",
    across({ 10 }, function(scene, load)
      scene:block(-0.02, 0, -2, 0.02, 0.3, 2)
      crate(scene, { 5, 0.1, 1 }, { 0, 0.35, 0 }, { mass = 20, friction = 2 })
      local weight = crate(scene, { 0.4, 0.2, 0.4 }, { -2, 0.5, 0 }, { mass = load, friction = 2 })
      local hero = scene:character({ 2, 0.4, 0 })
      scene:run(5)
      hero:destroy()
      scene:run(2)
      near(0.5 - 0.3 * 2 / 2.5, yOf(scene, weight), 0.02)
    end)
  )

  it(
    "flies straight up with a crate when the lift under it stops",
    across({ 5, 100 }, function(scene, mass)
      local lift = scene:kinematic({ 4, 0.2, 4 }, { 0, 0.9, 0 })
      unit(scene, "Box", { 0, 1.5, 0 }, { mass = mass })
      local hero = scene:character({ 0.3, 2, 0 })
      scene:call(lift, "setVelocity", 0, 2, 0)
      scene:run(0.5)
      scene:call(lift, "setVelocity", 0, 0, 0)
      near(3 + 2 ^ 2 / (2 * G), scene:peak(hero, 1), 0.02)
      near({ 0.3, 3, 0 }, scene:get(hero, "getPosition"), 5 * MM)
    end)
  )

  it(
    "rides a sled",
    across({ 1, 100 }, function(scene, mass)
      local sled = crate(scene, { 3, 0.4, 3 }, { -5, 0.2, 0 }, { mass = mass, friction = 0 })
      local hero = scene:character({ -4.5, 0.4, 0 })
      scene:run(0.3)
      scene:call(sled, "setVelocity", 8, 0, 0)
      scene:run(2)
      near({ 11.5, 0.4, 0 }, scene:get(hero, "getPosition"), 2 * MM)
    end)
  )
end)

describe("a character that pushes", function()
  it(
    "takes a crate up to a thin wall and no further",
    across({ 0.1, 10, 100 }, function(scene, mass)
      scene:block(4, 0, -9, 4.05, 3, 9)
      local box = crate(scene, { 2, 2, 6 }, { 1.5, 1, 0 }, { mass = mass })
      local hero = scene:character({ 0, 0, 0 }, { walk = { speed = 5 } })
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(3, function()
        atMost(3 + MM, xOf(scene, box), "the crate's x")
        staysFree(hero)
      end)
      near({ 3, 2 - REACH }, { xOf(scene, box), xOf(scene, hero) }, 0.011)
    end)
  )

  it(
    "speeds a load up by (force - mu m g) / m, even through a light crate",
    across({ 100, 180, 230 }, function(scene, mass)
      crate(scene, { 1, 1, 4 }, { 0.5 + REACH, 0.5, 0 }, { mass = 2 })
      local load = crate(scene, { 1, 1, 4 }, { 1.5 + REACH, 0.5, 0 }, { mass = mass - 2 })
      scene:call(scene:character({ 0, 0, 0 }), "setMove", 1, 0, 0)
      scene:run(0.2)
      local before = speedOf(scene, load)
      scene:run(1)
      near(math.max(500 / mass - 0.25 * G, 0), speedOf(scene, load) - before, 0.02)
    end)
  )

  it(
    "gets up to its own speed behind a light crate, though it gains speed slowly",
    across({ 5 }, function(scene, mass)
      local box = crate(scene, { 1, 1, 4 }, { 0.5 + REACH, 0.5, 0 }, { mass = mass })
      scene:call(scene:character({ 0, 0, 0 }, { walk = { speed = 3, acceleration = 6 } }), "setMove", 1, 0, 0)
      scene:run(1)
      local before = xOf(scene, box)
      scene:run(1)
      near(3, xOf(scene, box) - before, 0.1)
    end)
  )
end)

describe("a character that is hit", function()
  local THROWS = { { 70, 2 }, { 70, 40 }, { 1, 300 }, { 2000, 10 } }

  it(
    "shares the momentum",
    across(THROWS, function(scene, throw)
      local mass, speed = throw[1], throw[2]
      local ball = dynamic(scene, "Sphere", { radius = 0.3, position = { -1.5, 0.92, 0 }, mass = mass })
      local hero = scene:character({ 0, 0, 0 }, COAST, { pushForce = 0 })
      scene:ticks(2)
      scene:call(ball, "setVelocity", speed, 0, 0)
      scene:run(0.6)
      local shared = speed * mass / (mass + 70)
      near({ shared, shared }, { speedOf(scene, hero), speedOf(scene, ball) }, 0.01 * shared)
    end, { gravity = 0 })
  )

  it(
    "slows a boulder by its mass and its strength, at any tick rate",
    across({ 500, 2000 }, function(scene, mass)
      local boulder = crate(scene, { 1, 2, 2 }, { -1.3, 1, 0 }, { mass = mass, friction = 0 })
      local hero = scene:character({ 0, 0, 0 })
      scene:call(boulder, "setVelocity", 5, 0, 0)
      scene:run(1.1, function()
        atMost(0.0101, xOf(scene, boulder) + 0.5 + REACH - xOf(scene, hero), "depth")
      end)
      near((5 * mass - 500 * 1) / (mass + 70), speedOf(scene, boulder), 0.05)
    end)
  )

  it(
    "holds up what is dropped on its head",
    across({ 1, 50, 2000, 1e5 }, function(scene, mass)
      local box, hero = unit(scene, "Box", { 0, 3, 0 }, { mass = mass }), scene:character({ 0, 0, 0 })
      scene:run(1, function()
        atMost(0.01, 1.84 + 0.5 - yOf(scene, box), "depth")
        staysFree(hero)
      end)
    end)
  )

  it(
    "stops what pins it to a wall",
    across({ 200, 5000, 1e5 }, function(scene, mass)
      scene:block(1, 0, -9, 1.05, 4, 9)
      local box = crate(scene, { 1, 2, 2 }, { -1.5, 1, 0 }, { mass = mass, friction = 0 })
      local hero = scene:character({ 0, 0, 0 })
      scene:call(box, "setVelocity", 10, 0, 0)
      scene:run(1, function()
        atMost(0.0101, xOf(scene, box) + 0.5 + REACH - xOf(scene, hero), "depth")
        staysFree(hero)
      end)
      near(1 - REACH, xOf(scene, hero), 0.03)
    end)
  )

  it(
    "is told of a pebble that does not move it",
    across({ 0, 0.8 }, function(scene, restitution)
      local pebble =
        dynamic(scene, "Sphere", { radius = 0.1, position = { -1, 1, 0 }, mass = 0.01, restitution = restitution })
      local hero, normal = scene:character({ 0, 0, 0 }), nil
      hero:setCallback("hit", function(_, object, _, _, _, nx, ny, nz)
        normal = normal or object == pebble and { scene:toLocal(nx, ny, nz) }
      end)
      scene:call(pebble, "setVelocity", 5, 0, 0)
      atMost(MM, scene:drift(hero, 0.4), "drift")
      near({ 1, 0, 0 }, normal or {}, MM)
      near(-5 * restitution, speedOf(scene, pebble), 0.01)
    end, { gravity = 0 })
  )

  it(
    "lets through what its filter passes",
    across({ 100 }, function(scene, mass)
      local ball = unit(scene, "Sphere", { -2, 1, 0 }, { mass = mass })
      local hero = scene:character({ 0, 0, 0 })
      hero:setCallback("filter", function(_, object)
        return object ~= ball
      end)
      scene:call(ball, "setVelocity", 4, 0, 0)
      atMost(1e-9, scene:drift(hero, 1), "drift")
      near(2, xOf(scene, ball))
    end, { gravity = 0 })
  )
end)
