-- Ways in which controllers and dynamic colliders gave each other speed that neither had.
local Scene = require("spec.support.scene")

local near = Scene.near

local function speedOf(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

local function start(way)
  local scene = Scene.new(way)
  scene:floor()
  return scene
end

describe("a character that steps down from a dynamic collider", function()
  -- Its proxy made the same move in a straight line, through the collider's edge.
  it("does not knock it away", function()
    for _, hz in ipairs({ 60, 500 }) do
      local scene = start({ shape = "box", hz = hz })
      local bottle =
        scene:add("Cylinder", { radius = 0.04, height = 0.25, position = { 0, 0.125, 0 }, type = "dynamic" })
      scene:walker({ 0, 0.25, 0.04 }, 5)
      near(0, scene:drift(bottle, 0.2), 0.001)
    end
  end)

  it("is not sped up by it", function()
    local scene = start({ hz = 30 })
    scene:box({ 1, 0.26, 1 }, { 0, 0.13, 0 }, { type = "dynamic", mass = 1500 })
    for i = 0, 5 do
      local hero = scene:character({ 0.02 * i, 0.26, 0 }, { walk = { acceleration = 0, braking = 0 } })
      scene:ticks(1)
      hero:setVelocity(4, 0, 0)
      scene:run(0.4, function()
        assert(hero:getVelocity() <= 4 + 1e-6, "it goes faster than it did")
      end)
      hero:destroy()
    end
  end)
end)

describe("a box body", function()
  -- Its weight was on the rim, and the plate stood up under it.
  it("does not flip a plate that it treads on", function()
    local scene = start({ shape = "box" })
    scene:add("Cylinder", { radius = 0.13, height = 0.02, position = { 0.6, 0.01, 0 }, type = "dynamic", mass = 0.3 })
    near(0.02, scene:peak(scene:walker({ 0, 0, 0 }, 1.5), 1), 0.015)
  end)

  -- It was carried at the velocity of a point under its foot, far outside the ball.
  it("is not flung by a small heavy ball that spins under its edge", function()
    local scene = start({ shape = "box" })
    local keys = { radius = 0.04, position = { 0.25, 0.04, 0 }, type = "dynamic", mass = 2000, friction = 0 }
    scene:add("Sphere", keys):setAngularVelocity(0, 20, 0)
    local hero = scene:character({ 0, 0.1, 0 })
    scene:run(0.3, function()
      assert(speedOf(hero:getGroundVelocity()) <= 20 * 0.04, "it is carried faster than any point of the ball")
    end)
  end)
end)

describe("a carton on a head", function()
  local function build(way)
    local scene = start(way)
    local hero = scene:character({ 0, 0, 0 })
    return scene, scene:box({ 0.5, 0.2, 0.5 }, { 0, 1.94, 0 }, { type = "dynamic", mass = 0.1 }), hero
  end

  -- The solver pushed the proxy away from the floor, and the carton with it.
  it("lies still", function()
    local scene, carton = build({ shape = "box", tilted = true })
    near(0, scene:drift(carton, 0.5), 1e-4)
  end)

  -- The horizontal part of the contact's normal was rounding, and the carton was pushed along it.
  it("adds nothing to a jump", function()
    local scene, _, hero = build({ shape = "box", tilted = true })
    scene:run(0.2)
    Scene.tap(hero, "jump")
    assert.is_true(scene:peak(hero, 0.6) <= 1)
  end)
end)

-- The carton slept on, as a ceiling or a wall, and the character was crushed against it.
describe("a sleeping carton gives way when a character", function()
  local function assertMovesFreely(build, velocity)
    for _, speed in ipairs({ 1, 12 }) do
      local scene = start({ tilted = speed > 1 })
      local hero, mover = scene:character({ 0, 0.2, 0 }), build(scene)
      scene:run(2.5)
      local before = scene:at(hero)
      scene:call(mover, "setVelocity", velocity[1] * speed, velocity[2] * speed, 0)
      scene:runOnGround(hero, 0.25)
      near({ before[1] + velocity[1] * speed / 4, before[2] + velocity[2] * speed / 4 }, scene:at(hero))
    end
  end

  it("is lifted into it", function()
    assertMovesFreely(function(scene)
      scene:box({ 0.5, 0.2, 0.5 }, { 0, 2.14, 0 }, { type = "dynamic", mass = 0.1 })
      return scene:kinematic({ 2, 0.2, 2 }, { 0, 0.1, 0 })
    end, { 0, 1 })
  end)

  it("is pushed into it", function()
    assertMovesFreely(function(scene)
      scene:box({ 1, 1, 1 }, { 1, 0.5, 0 }, { type = "dynamic", mass = 0.1 })
      return scene:kinematic({ 0.2, 2, 2 }, { -0.1 - Scene.REACH, 1, 0 })
    end, { 1, 0 })
  end)
end)

describe("a character that runs into a fork of litter", function()
  -- It kept up with each prong in turn, and the two speeds added up.
  it("goes no faster than it asked to", function()
    local scene = start()
    local parts = {
      { shape = "cylinder", radius = 0.05, height = 1, position = { 0, 0, 0.2 } },
      { shape = "cylinder", radius = 0.05, height = 1, position = { 0, 0, -0.2 } },
    }
    scene:add("Compound", { parts = parts, position = { 0.6, 0.5, 0 }, type = "dynamic", mass = 0.1 })
    local hero = scene:character({ 0, 0, 0 }, { walk = { acceleration = 0, braking = 0 } })
    scene:ticks(1)
    hero:setVelocity(10, 0, 0)
    scene:run(0.2, function()
      assert(speedOf(hero:getVelocity()) <= 10 + 1e-6, "it goes faster than it did")
    end)
  end)
end)

describe("a character that is wedged between a ball and a wall", function()
  -- The ball was its ground, so nothing kept the ball from rolling further in.
  it("is not lifted by that ball", function()
    local scene = start({ shape = "box" })
    scene:block(Scene.REACH, 0, -9, 1, 3, 9)
    local ball = scene:add("Sphere", { radius = 0.3, position = { -0.616, 0.3, 0 }, type = "dynamic", mass = 0.2 })
    local hero = scene:character({ 0, 0.33, 0 }, nil, { stepHeight = 0 })
    scene:ticks(1)
    assert.are.equal(ball, hero:getGround())
    ball:applyImpulse(0.5, 0, 0)
    ball:setAngularVelocity(0, 0, -20)
    local height = scene:at(hero)[2]
    -- That gave the ball 2 J, which lifts the character by 3 mm.
    assert.is_true(scene:peak(hero, 1) <= height + 0.003)
  end)
end)

describe("a heavy ball that falls on a character as it jumps", function()
  -- It bounced with the speed of the jump added, though the floor had stopped the character.
  it("gains no more energy than the jump had", function()
    local scene = start({ shape = "box", hz = 1000 })
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(1)
    local keys = { radius = 0.5, position = { 0, 2.345, 0 }, type = "dynamic", mass = 10000, restitution = 0.8 }
    local ball = scene:add("Sphere", keys)
    ball:setVelocity(0, -3, 0)
    Scene.tap(hero, "jump")
    scene:run(0.05, function()
      assert(speedOf(ball:getVelocity()) < 3.1, "it is faster than it came")
    end)
  end)
end)

describe("a character is not lifted for nothing", function()
  -- Its load was only a point, so the rest of the ball passed under the foot as if it had infinite mass.
  it("by a light ball that rolls under its foot", function()
    for _, hz in ipairs({ 30, 240 }) do
      local scene = start({ hz = hz })
      local keys = { radius = 0.07, position = { -0.16, 0.07, 0 }, type = "dynamic", mass = 0.07 }
      local ball, hero = scene:add("Sphere", keys), scene:character({ 0, 0.3, 0 })
      hero:move(0, -1, 0)
      assert.are.equal(ball, hero:getGround())
      ball:setVelocity(2, 0, 0)
      ball:setAngularVelocity(0, 0, -2 / 0.07)
      local height = scene:at(hero)[2]
      -- The ball has 0.2 J, which lifts the character by 0.3 mm.
      assert.is_true(scene:peak(hero, 0.3) <= height + 0.0003)
    end
  end)

  -- Its load knew nothing of the wall, and the wedge slid on under it without slowing.
  it("by a wedge that carries it into a wall", function()
    for _, way in ipairs({ { hz = 60 }, { hz = 240, tilted = true } }) do
      local scene, points = start(way), {}
      scene:block(Scene.REACH, 0.5, -9, 1, 3, 9)
      for i, corner in ipairs({ { -1, -0.2 }, { 1, -0.2 }, { -1, 0.5 } }) do
        points[i], points[i + 3] = { corner[1], corner[2], -1 }, { corner[1], corner[2], 1 }
      end
      local keys = { points = points, position = { -0.2, 0.2, 0 }, type = "dynamic", mass = 20, friction = 0 }
      local wedge, hero = scene:add("Hull", keys), scene:character({ 0, 1, 0 }, nil, { mass = 70 })
      scene:call(hero, "move", 0, -2, 0)
      scene:ticks(1)
      scene:call(wedge, "setVelocity", 1, 0, 0)
      local height = scene:at(hero)[2]
      near((20 + 70) / 2 / (70 * Scene.GRAVITY), scene:peak(hero, 1) - height, 0.015)
    end
  end)

  -- Any push, however small, took it up the whole step.
  it("by a carton that knocks it against a step", function()
    local scene = start()
    scene:block(Scene.REACH, 0, -9, 5, 0.34, 9)
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(2)
    local carton = scene:box({ 0.5, 0.5, 0.5 }, { -0.58, 0.6, 0 }, { type = "dynamic", mass = 1 })
    carton:setVelocity(3, 0, 0)
    carton:setAngularVelocity(0, 30, 0)
    -- The carton has 23 J, and 9 J more from its fall.
    assert.is_true(scene:peak(hero, 1) <= 32 / (70 * Scene.GRAVITY))
  end)
end)

describe("a crushed character", function()
  -- The solver pushed the slab out of its proxy.
  it("does not lift ten tonnes off itself", function()
    local scene = start()
    scene:block(Scene.REACH, 0, -9, 1, 1, 9)
    scene:block(-1, 0, -9, -Scene.REACH, 1, 9)
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(2)
    local slab = scene:box({ 30, 1, 30 }, { 0, 2, 0 }, { type = "dynamic", mass = 10000 })
    scene:ticks(1)
    assert.are.equal("crushed", hero:getStatus())
    local height = scene:at(slab)[2]
    assert.is_true(scene:peak(slab, 0.5) <= height + 1e-6)
  end)

  -- It stayed a load on the sled, however far away that went.
  it("does not hold on to the sled that it stood on", function()
    local scene = start()
    local sled = scene:box({ 1, 0.2, 1 }, { 0, 0.1, 0 }, { type = "dynamic", mass = 10, friction = 0 })
    local hero = scene:character({ 0, 0.2, 0 })
    scene:block(-1, 0.5, Scene.REACH, 1, 3, 1)
    scene:kinematic({ 2, 1, 1 }, { 0, 1.2, -0.9 }):setVelocity(0, 0, 0.3)
    scene:run(0.5)
    assert.are.equal("crushed", hero:getStatus())
    sled:applyImpulse(20, 0, 0)
    scene:ticks(3)
    near(2, (sled:getVelocity()), 0.001)
  end)
end)

describe("a character that flies into something light with its head", function()
  local function assertGainsNoSpeed(way, velocity, kind, keys)
    local scene = Scene.new(way, { gravity = 0 })
    scene:add(kind, Scene.merge(keys, { type = "dynamic", mass = 0.1 }))
    local hero = scene:character({ 0, 0, 0 }, { walk = { acceleration = 0, braking = 0, airControl = 0 } })
    scene:call(hero, "setVelocity", velocity[1], velocity[2], 0)
    scene:run(0.1, function()
      assert(speedOf(hero:getVelocity()) <= speedOf(velocity[1], velocity[2], 0) + 1e-6, "it goes faster than it did")
    end)
  end

  -- Some of its forward speed was turned into a faster fall, and it then got all the forward speed back.
  it("gains no speed as it falls", function()
    assertGainsNoSpeed({ shape = "box" }, { 10, -3 }, "Sphere", { radius = 1, position = { 1.3, 2.3, 0 } })
  end)

  -- It was given back forward speed that the edge had never taken.
  it("gains no speed as it rises", function()
    for _, way in ipairs({ { hz = 60 }, { hz = 1000, tilted = true } }) do
      assertGainsNoSpeed(way, { 5, 2 }, "Sphere", { radius = 0.03, position = { 0.17, 1.84, 0 } })
    end
  end)
end)

describe("a light plank that bounces off a character as it spins", function()
  -- A straight path between its two poses went through the body, and the body was pushed out of that path.
  it("does not move the character", function()
    local scene = start({ hz = 30 })
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(1)
    local plank = scene:box({ 1.2, 0.02, 0.3 }, { -1, 1, 0 }, { type = "dynamic", mass = 0.05 })
    plank:setVelocity(3, 0, 0)
    plank:setAngularVelocity(0, 60, 0)
    near(0, scene:drift(hero, 0.4), 0.002)
  end)
end)

describe("a crushed character whose crusher goes", function()
  -- What it still overlapped counted as newly placed, so it jumped all the way out at once.
  it("comes out of a wall by no more than its radius in each tick", function()
    local scene = start()
    local hero = scene:character({ 0, 0, 0 })
    local press = scene:kinematic({ 9, 1, 9 }, { 0, 2.4, 0 })
    press:setVelocity(0, -1, 0)
    scene:run(0.2)
    assert.are.equal("crushed", hero:getStatus())
    scene:block(-0.7, 0, -9, 9, 9, 9)
    press:destroy()
    for _ = 1, 6 do
      assert.is_true(scene:drift(hero, scene.dt) <= Scene.REACH + 1e-6)
    end
    near({ -0.7 - Scene.REACH, 0, 0 }, scene:at(hero))
    assert.are.equal("free", hero:getStatus())
  end)
end)
