local Props = require("spec.support.props")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near, merge, G = Scene.near, Scene.merge, Scene.GRAVITY

local function dynamic(scene, kind, keys)
  return scene:add(kind, merge(keys, { type = "dynamic" }))
end

describe("a bounce", function()
  local function bounceHeight(metres, hz, drop)
    local u = 1 / metres
    local scene = Scene.new({ gravity = G * u, hz = hz })
    scene:block(-9 * u, -u, -9 * u, 9 * u, 0, 9 * u)
    local ball = dynamic(scene, "Sphere", { radius = u / 4, position = { 0, (drop + 0.25) * u, 0 }, restitution = 0.8 })
    local fall = math.sqrt(2 * drop / G)
    scene:run(1.2 * fall)
    return scene:peak(ball, fall) / u - 0.25
  end

  it("goes as high as its restitution gives, in any unit of length and at any tick rate", function()
    for _, metres in ipairs({ 0.001, 1, 100 }) do
      for _, hz in ipairs({ 30, 60, 1000 }) do
        for _, drop in ipairs({ 0.1, 0.5, 3 }) do
          near(0.8 ^ 2 * drop, bounceHeight(metres, hz, drop), 0.002, ("%g m at %d Hz"):format(metres, hz))
        end
      end
    end
  end)

  it("starts at the surface", function()
    local scene = Scene.new({ gravity = 0 })
    scene:floor()
    local ball, lowest = dynamic(scene, "Sphere", { radius = 0.1, position = { 0, 2, 0 }, restitution = 1 }), 2
    ball:setVelocity(0, -50, 0)
    scene:ticks(5, function()
      lowest = math.min(lowest, scene:at(ball)[2])
    end)
    near(0.1, lowest)
    near({ 0, 50, 0 }, { ball:getVelocity() })
  end)

  it("gives no energy, however rough and elastic the collider is", function()
    for seed, friction in ipairs({ 0, 0.5, 3, 3 }) do
      local scene, between = Scene.new({ mesh = true, gravity = 0 }), Props.random(seed)
      scene:box({ 2, 2, 2 }, { 0, 0, 0 })
      local keys = { size = { 1, 1, 1 }, rotation = Props.rotation(between), restitution = 1, friction = friction }
      local box = dynamic(scene, "Box", keys)
      box:setVelocity(Props.direction(between, 5))
      scene:run(3, function()
        local x, y, z = box:getVelocity()
        local rx, ry, rz = box:getAngularVelocity()
        assert(x * x + y * y + z * z + (rx * rx + ry * ry + rz * rz) / 6 < 5 ^ 2 + 1e-6, "it has gained energy")
      end)
    end
  end)

  it("between two balls keeps their momentum and their energy", function()
    local scene = Scene.new({ gravity = 0 })
    local a = dynamic(scene, "Sphere", { radius = 0.5, restitution = 1, mass = 1 })
    local b = dynamic(scene, "Sphere", { radius = 0.5, restitution = 1, mass = 3, position = { 2, 0, 0 } })
    a:setVelocity(8, 0, 0)
    scene:run(0.5)
    near({ -4, 4 }, { (a:getVelocity()), (b:getVelocity()) })
  end)

  it("between two falling balls keeps their momentum", function()
    local scene = Scene.new()
    local a = dynamic(scene, "Sphere", { radius = 0.5, restitution = 1 })
    local b = dynamic(scene, "Sphere", { radius = 0.5, restitution = 1, position = { 0, 2.04, 0 } })
    a:setVelocity(0, 5, 0)
    scene:run(0.5)
    near({ -G / 2, 5 - G / 2 }, { scene:get(a, "getVelocity")[2], scene:get(b, "getVelocity")[2] })
  end)

  it("off a ceiling loses no more than one off a floor", function()
    local scene = Scene.new({ tilted = true })
    scene:floor()
    scene:block(-9, 2, -9, 9, 3, 9)
    local ball = dynamic(scene, "Sphere", { radius = 0.1, position = { 0, 1, 0 }, restitution = 1 })
    local function energy()
      -- A tick moves a body at its end speed, which is the speed of half a tick before.
      local speed = scene:get(ball, "getVelocity")[2] - G * scene.dt / 2
      return speed * speed / 2 + G * scene:at(ball)[2]
    end
    scene:call(ball, "setVelocity", 0, 8, 0)
    local before = energy()
    scene:run(3)
    near(before, energy(), 0.001)
  end)
end)

describe("a spin", function()
  it("turns a collider as far as it says, at any speed", function()
    for _, speed in ipairs({ 1, 50, 400, 1e5 }) do
      local scene = Scene.new({ gravity = 0 })
      local wheel = Props.add(scene, "plate")
      wheel:setAngularVelocity(0, speed, 0)
      scene:run(0.5)
      near({ 0, speed, 0 }, { wheel:getAngularVelocity() })
      near({ math.cos(speed / 2), 0, -math.sin(speed / 2) }, { Scene.rotate({ wheel:getRotation() }, 1, 0, 0) })
    end
  end)

  it("is not slowed by a wall that is just out of reach", function()
    local scene = Scene.new({ gravity = 0, mesh = true })
    scene:block(0.62, -9, -9, 1, 9, 9)
    local plank = Props.add(scene, "plank")
    plank:setAngularVelocity(0, 200, 0)
    scene:run(1)
    near({ 0, 200, 0 }, { plank:getAngularVelocity() })
  end)

  it("on the floor slows at a steady rate, and the collider stays where it is", function()
    for _, hz in ipairs({ 60, 240 }) do
      local scene = Scene.new({ hz = hz })
      scene:floor()
      local crate = Props.add(scene, "crate", { position = { 0, 0.5, 0 } })
      crate:setAngularVelocity(0, 10, 0)
      near(0, scene:drift(crate, 0.5), 1e-4)
      -- It stands on its corners. The friction is 0.5 * 0.5, and its inertia is 1/6 of its mass.
      near({ 0, 10 - 0.25 * G * math.sqrt(0.5) * 6 * 0.5, 0 }, { crate:getAngularVelocity() }, 0.001)
    end
  end)

  it("lets a ball roll at 30 m/s", function()
    local scene = Scene.new({ mesh = true })
    scene:floor()
    local ball = dynamic(scene, "Sphere", { radius = 0.05, position = { -15, 0.05, 0 } })
    ball:setVelocity(30, 0, 0)
    ball:setAngularVelocity(0, 0, -30 / 0.05)
    scene:run(1)
    near({ 15, 0.05, 0 }, scene:at(ball), 0.001)
  end)

  it("keeps its energy and its angular momentum while the collider tumbles", function()
    local inertia = { (4 + 9) / 12, (1 + 9) / 12, (1 + 4) / 12 }
    local function read(box)
      local q = { box:getRotation() }
      local w = { Scene.rotate({ -q[1], -q[2], -q[3], q[4] }, box:getAngularVelocity()) }
      local x, y, z = inertia[1] * w[1], inertia[2] * w[2], inertia[3] * w[3]
      return x * w[1] + y * w[2] + z * w[3], math.sqrt(x * x + y * y + z * z), { Scene.rotate(q, x, y, z) }
    end
    for _, speed in ipairs({ 3, 150 }) do
      local scene = Scene.new({ gravity = 0 })
      local box = dynamic(scene, "Box", { size = { 1, 2, 3 } })
      box:setAngularVelocity(0.3 * speed, speed, 0.2 * speed)
      local energy, size, momentum = read(box)
      scene:run(10)
      local newEnergy, newSize, newMomentum = read(box)
      near({ 1, 1 }, { newEnergy / energy, newSize / size }, 0.001)
      if speed < 10 then
        near(momentum, newMomentum, 0.02 * size)
      end
    end
  end)
end)

describe("the mass of a collider", function()
  -- A pyramid with a base of 2 by 4 and a height of 3. The point inside it changes nothing.
  local PYRAMID = { { -1, 0, -2 }, { 1, 0, -2 }, { 1, 0, 2 }, { -1, 0, 2 }, { 0, 3, 0 }, { 0.1, 1, 0.2 } }

  -- The angular velocity that a unit angular impulse about each axis gives.
  local function responses(kind, keys)
    local result = {}
    for axis = 1, 3 do
      local body = dynamic(Scene.new(), kind, keys)
      local at, along = { 0, 0, 0 }, { 0, 0, 0 }
      at[axis % 3 + 1], along[(axis + 1) % 3 + 1] = 1, 1
      body:applyImpulse(along[1], along[2], along[3], at[1], at[2], at[3])
      body:applyImpulse(-along[1], -along[2], -along[3], 0, 0, 0)
      result[axis] = { body:getAngularVelocity() }
    end
    return result
  end

  local function assertMoments(expected, kind, keys)
    local got = responses(kind, keys)
    near(expected, { 1 / got[1][1], 1 / got[2][2], 1 / got[3][3] })
  end

  it("is spread through a hull", function()
    local along = 3 / 80 * 9
    assertMoments({ 16 / 20 + along, 1, 4 / 20 + along }, "Hull", { points = PYRAMID, centerOfMass = "shape" })
    -- About the middle of the base, which is a quarter of the height below.
    along = along + 0.75 ^ 2
    assertMoments({ 16 / 20 + along, 1, 4 / 20 + along }, "Hull", { points = PYRAMID })
  end)

  it("is spread through a capsule", function()
    -- A tube of length 2 has 3/5 of the volume, and the ends have 2/5.
    local across = 0.6 * (4 / 12 + 1 / 4) + 0.4 * (2 / 5 + 1 + 3 / 4)
    assertMoments({ across, 0.6 / 2 + 0.4 * 2 / 5, across }, "Capsule", { radius = 1, height = 4 })
  end)

  it("gives the same inertia to a box, a hull and a compound that are turned alike", function()
    local size, rotation, corners = { 1, 2, 3 }, Scene.turn(40, 1, 2, 3), {}
    for i, corner in ipairs(Scene.corners(size)) do
      corners[i] = { Scene.rotate(rotation, corner[1], corner[2], corner[3]) }
    end
    local box = responses("Box", { size = size, rotation = rotation })
    local hull = responses("Hull", { points = corners })
    local compound = responses("Compound", { parts = { { shape = "box", size = size, rotation = rotation } } })
    for axis = 1, 3 do
      near(box[axis], hull[axis])
      near(box[axis], compound[axis])
    end
  end)

  it("has its centre where centerOfMass says, and the collider spins about that", function()
    local parts = { { shape = "sphere", radius = 2 }, { shape = "sphere", radius = 1, position = { 0, 9, 0 } } }
    local cases = {
      { "Hull", { points = PYRAMID }, 0 },
      { "Hull", { points = PYRAMID, centerOfMass = "position" }, 0 },
      { "Hull", { points = PYRAMID, centerOfMass = "shape" }, 0.75 },
      { "Compound", { parts = parts, centerOfMass = "shape" }, 1 },
      { "Box", { size = { 1, 1, 1 }, centerOfMass = { 0, -0.25, 0 } }, -0.25 },
    }
    for _, case in ipairs(cases) do
      local scene = Scene.new({ gravity = 0 })
      local body = dynamic(scene, case[1], case[2])
      near({ 0, 0, 0 }, scene:at(body))
      body:setAngularVelocity(math.pi, 0, 0)
      body:applyImpulse(1, 0, 0)
      scene:run(1)
      near({ 1, 2 * case[3], 0 }, scene:at(body))
      near({ 1, 0, 0 }, { body:getVelocity() })
    end
  end)

  it("lets a hull that was modelled off its origin stand", function()
    local points = {}
    for i, corner in ipairs(Scene.corners({ 1, 1, 1 })) do
      points[i] = { corner[1] + 3, corner[2] + 0.5, corner[3] }
    end
    local scene = Scene.new()
    scene:floor()
    local crate = dynamic(scene, "Hull", { points = points, centerOfMass = "shape", mass = 50 })
    local hero = scene:character({ 3, 1, 0 })
    near(0, scene:drift(crate, 2), 0.001)
    near({ 3, 1, 0 }, scene:at(hero), 0.001)
  end)

  it("can be that of a hull with no volume", function()
    local flat = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { 1, 0, 1 } }
    for count = 1, 4 do
      local scene, points = Scene.new({ gravity = 0 }), {}
      for i = 1, count do
        points[i] = flat[i]
      end
      local body = dynamic(scene, "Hull", { points = points, centerOfMass = "shape" })
      body:applyImpulse(0, 1, 0)
      scene:run(1)
      near({ 0, 1, 0 }, scene:at(body))
    end
  end)

  it("refuses a centerOfMass that makes no sense", function()
    local world = surefoot.newWorld()
    local function add(keys)
      return function()
        world:addSphere(merge({ radius = 1, type = "dynamic" }, keys))
      end
    end
    assert.error_matches(add({ centerOfMass = "middle" }), "centerOfMass")
    assert.error_matches(add({ centerOfMass = { 0, 0 / 0, 0 } }), "centerOfMass")
    assert.error_matches(add({ centerOfMass = "shape", type = "static" }), "centerOfMass needs")
  end)
end)
