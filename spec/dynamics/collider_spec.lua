local Scene = require("spec.support.scene")

local near, GRAVITY, REACH = Scene.near, Scene.GRAVITY, Scene.REACH

describe("a dynamic collider", function()
  local scene

  local function crate(size, position, mass, keys)
    return scene:box(size, position, Scene.merge({ type = "dynamic", mass = mass }, keys))
  end

  local function ball(radius, position, mass, keys)
    local settings = { radius = radius, position = position, type = "dynamic", mass = mass }
    return scene:add("Sphere", Scene.merge(settings, keys))
  end

  before_each(function()
    scene = Scene.new()
    scene:floor()
  end)

  it("falls under the world's gravity, and comes to rest", function()
    local box = crate({ 1, 1, 1 }, { 0, 9, 0 }, 3)
    scene:run(1)
    near({ 0, -GRAVITY, 0 }, { box:getVelocity() }, 0.01)
    scene:run(2)
    near({ 0, 0.5, 0 }, scene:at(box), 0.02)
  end)

  it("takes an impulse by its mass, and spins from one off its centre", function()
    local box = crate({ 1, 1, 1 }, { 0, 9, 0 }, 6) -- its inertia is m a^2 / 6 = 1
    box:applyImpulse(12, 0, 0)
    near({ 2, 0, 0 }, { box:getVelocity() })
    box:applyImpulse(6, 0, 0, 0, 9, 0.5)
    near({ 3, 0, 0 }, { box:getVelocity() })
    near({ 0, 3, 0 }, { box:getAngularVelocity() }, 0.01)
  end)

  it("bounces by its restitution", function()
    local bouncer = ball(0.5, { 0, 2.5, 0 }, 1, { restitution = 0.7 })
    scene:run(0.8)
    near(0.5 + 2 * 0.7 ^ 2, scene:peak(bouncer, 0.6), 0.15)
  end)

  it("slides further with less friction", function()
    local rough, smooth =
      crate({ 1, 0.2, 1 }, { 0, 0.1, 0 }, 1), crate({ 1, 0.2, 1 }, { 0, 0.1, 5 }, 1, { friction = 0 })
    rough:setVelocity(3, 0, 0)
    smooth:setVelocity(3, 0, 0)
    scene:run(2)
    near(3 ^ 2 / (2 * 0.5 * 0.5 * GRAVITY), (rough:getPosition()), 0.1)
    near(6, (smooth:getPosition()), 0.01)
  end)

  it("is pushed without tumbling, up to a wall and no further", function()
    for _, shape in ipairs({ "capsule", "box" }) do
      scene = Scene.new({ shape = shape, tilted = shape == "box" })
      scene:floor()
      scene:block(3, 0, -9, 3.05, 3, 9)
      local box, hero = crate({ 1, 1, 5 }, { 1, 0.5, 0 }, 20), scene:walker({ 0, 0, 0 }, 2)
      near(0.5, scene:peak(box, 3), 0.02)
      near({ 2.5, 0.5 }, scene:at(box), 0.02)
      near({ 2 - REACH, 0 }, scene:at(hero), 0.02)
    end
  end)

  it("is pushed with no more than pushForce", function()
    local box = crate({ 1, 1, 5 }, { 0.5 + REACH, 0.5, 0 }, 200, { friction = 0 })
    scene:walker({ 0, 0, 0 }, 4, 0, { pushForce = 100 })
    scene:run(2)
    near(100 / 200 * 2, (box:getVelocity()), 0.05)
  end)

  it("stays put when its friction is more than pushForce", function()
    local box, hero = crate({ 1, 1, 5 }, { 1, 0.5, 0 }, 1000), scene:walker({ 0, 0, 0 }, 4)
    near(0, scene:drift(box, 2), 0.01)
    near(0.5 - REACH, (hero:getPosition()), 0.01)
  end)

  it("is weighed down as a plank, by a body heavier than its counterweight", function()
    for mass, tips in pairs({ [70] = true, [10] = false }) do
      scene = Scene.new()
      scene:floor()
      scene:block(-0.1, 0, -2, 0.1, 0.5, 2)
      scene:block(-2.5, 0, -2, -2, 0.5, 2)
      crate({ 5, 0.1, 1 }, { 0, 0.55, 0 }, 20, { friction = 1 })
      crate({ 0.5, 0.5, 0.5 }, { -2, 0.85, 0 }, 30, { friction = 1 })
      local hero = scene:character({ 2, 0.6, 0 }, nil, { mass = mass })
      scene:run(1.5)
      near(tips and 0.2 or 0.6, scene:at(hero)[2], 0.06)
    end
  end)

  it("carries a rider", function()
    local sled, hero = crate({ 3, 0.4, 3 }, { 0, 0.2, 0 }, 50, { friction = 0 }), scene:character({ 0.5, 0.4, 0 })
    scene:run(0.2)
    sled:setVelocity(3, 0, 0)
    scene:runOnGround(hero, 1)
    near({ 3.5, 0.4, 0 }, scene:at(hero), 0.01)
    near({ 3, 0, 0 }, { hero:getGroundVelocity() }, 0.01)
  end)

  it("shares its momentum with a character by mass: a boulder pushes it, a pebble does not", function()
    for _, mass in ipairs({ 0.01, 70, 2000 }) do
      scene = Scene.new({ gravity = 0 })
      local hero, thrown = scene:character({ 0, 0, 0 }), ball(0.3, { -1, 0.92, 0 }, mass)
      thrown:setVelocity(4, 0, 0)
      scene:run(0.5, function()
        assert(hero:getPosition() - thrown:getPosition() > 0.59, "it went into the body")
      end)
      local shared = 4 * mass / (mass + 70)
      near({ shared, shared }, { (hero:getVelocity()), (thrown:getVelocity()) }, 0.01)
    end
  end)

  it(
    "lies still under a rider who stands off its centre",
    Scene.everyWay(function(way)
      for _, mass in ipairs({ 1, 500 }) do
        scene = Scene.new(way)
        scene:floor()
        crate({ 1, 1, 1 }, { 0, 0.5, 0 }, mass)
        near(0, scene:drift(scene:character({ 0.4, 1, 0 }), 1), 0.01)
      end
    end)
  )

  it("is not trodden through a floor of triangles, and does not trip on its seams", function()
    scene = Scene.new({ mesh = true })
    scene:floor()
    local slab = crate({ 1, 0.25, 1 }, { 1.5, 0.125, 0 }, 5)
    local sled = crate({ 3, 0.4, 3 }, { -9, 0.2, -5 }, 10, { friction = 0 })
    scene:walker({ 0, 0, 0 }, 1)
    sled:setVelocity(8, 0, 0)
    near(0.2, scene:peak(sled, 3), 0.01)
    near({ 15, 0.2, -5 }, scene:at(sled), 0.01)
    near(0.125, scene:at(slab)[2], 0.01)
  end)

  it(
    "does not sink into a body that the floor or a wall holds, however heavy it is",
    Scene.everyWay(function(way)
      scene = Scene.new(way)
      scene:floor()
      scene:block(1, 0, -9, 1.05, 4, 9)
      local weight, under = crate({ 1, 1, 1 }, { 0, 3, 5 }, 2000), scene:character({ 0, 0, 5 })
      local ram, pinned = crate({ 1, 2, 2 }, { -1.5, 1, 0 }, 5000, { friction = 0 }), scene:character({ 0, 0, 0 })
      scene:call(ram, "setVelocity", 10, 0, 0)
      scene:run(0.6, function()
        assert(scene:position(pinned) - scene:position(ram) > 0.5 + Scene.RADIUS, "the ram went into the body")
      end)
      near({ 0, 1.84 + 0.5, 5 }, scene:at(weight), 0.02)
      near({ 0, 0, 5 }, scene:at(under), 0.01)
      assert.is_true(scene:position(pinned) < 1 - REACH + 1e-6, "the body went into the wall")
    end)
  )

  it("passes what its mask leaves out", function()
    local ghost = ball(0.3, { 0, 3, 0 }, 50, { mask = 2 })
    local hero = scene:character({ 0, 0, 0 })
    near(0, scene:drift(hero, 1))
    near(3 - GRAVITY / 2, scene:at(ghost)[2], 0.1)
  end)
end)
