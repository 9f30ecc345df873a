local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

local function contactsOf(body)
  local byObject = {}
  for i = 1, body:getContactCount() do
    local object, px, py, pz, nx, ny, nz, triangle, dx, dy, dz, fraction = body:getContact(i)
    byObject[object] = { point = { px, py, pz }, normal = { nx, ny, nz }, motion = { dx, dy, dz } }
    byObject[object].triangle, byObject[object].fraction = triangle, fraction
  end
  return byObject
end

describe("a controller's report", function()
  local scene, deck, body

  before_each(function()
    scene = Scene.new({ hz = 10 })
    deck, body = scene:kinematic({ 40, 1, 40 }, { 0, -0.5, 0 }), scene:controller({ 0, 0, 0 })
    scene:ticks(1)
  end)

  it("tells the average velocity from the one at the tick's end", function()
    deck:setVelocity(0, 0, 3)
    scene:ticks(1)
    body:advance(0.1, 1, 0, 0, 4, 0, 0)
    near({ 0.12, 0, 0 }, { body:getDisplacement("active") })
    near({ 1.2, 0, 0 }, { body:getAverageVelocity("active") })
    near({ 0, 0, 3 }, { body:getAverageVelocity("carry") })
    near({ 1.2, 0, 3 }, { body:getAverageVelocity() })
    near({ 1.4, 0, 0 }, { body:getRelativeVelocity() })
    near({ 1.4, 0, 3 }, { body:getVelocity() })
  end)

  it("has no end velocity after move", function()
    body:move(1, 0, 0)
    assert.is_nil(body:getVelocity())
    assert.is_nil(body:getRelativeVelocity())
    near({ 10, 0, 0 }, { body:getAverageVelocity("active") })
  end)

  it("takes from the end velocity all that went into a wall, even at the last moment", function()
    scene:block(0.9 + REACH, 0, -9, 2, 9, 9)
    body:advance(0.1, 10, 0, 2)
    near({ 9, 0, 2 }, { body:getAverageVelocity("active") })
    near({ 0, 0, 2 }, { body:getVelocity() })
  end)

  it("turns the relative velocity with the ground", function()
    body:advance(0.1, 2, 0, 0)
    scene:moveTo(deck, { 0, -0.5, 0 }, Scene.turn(-90, 0, 1, 0))
    scene:ticks(1)
    near({ 0, 0, 2 }, { body:getRelativeVelocity() })
  end)

  it("adds up the moves of one tick, and starts afresh with the next", function()
    body:move(1, 0, 0)
    body:move(0, 0, 2)
    near({ 1, 0, 2 }, { body:getDisplacement("active") })
    scene:ticks(1)
    near({ 0, 0, 0 }, { body:getDisplacement() })
  end)

  it("knows its ground without pressing on it, and has none in the air", function()
    assert.is_false((body:move(1, 0, 0)))
    assert.is_true(body:isGrounded())
    assert.equal(deck, (body:getGround()))
    body:move(0, 0.001, 0)
    assert.is_false(body:isGrounded())
    assert.is_nil(body:getGround())
    assert.is_nil(body:getGroundNormal())
  end)

  it("is not snapped down on the move after leaveGround", function()
    scene:block(-1, 0, -1, 1, 0.2, 1)
    for _, leaves in ipairs({ false, true }) do
      body:teleport(0, 0.2, 0)
      scene:ticks(1)
      if leaves then
        body:leaveGround()
      end
      assert.equal(not leaves, body:isGrounded())
      body:move(2, 0, 0)
      near({ 2, leaves and 0.2 or 0, 0 }, scene:at(body))
    end
  end)

  it("forgets ground and velocity on a teleport", function()
    body:advance(0.1, 5, 0, 0)
    body:teleport(1, 2, 3)
    near({ 1, 2, 3 }, { body:getRenderPosition() })
    near({ 0, 0, 0 }, { body:getVelocity() })
    assert.is_false(body:isGrounded())
  end)

  it("lists each contact with its point, normal, triangle, motion and fraction", function()
    local vertices = { 0, 0, 50, 1, 0, 50, 0, 1, 50, 1, -9, -9, 1, 30, 0, 1, -9, 9 }
    local wall = scene.world:addMesh({ vertices = vertices })
    body:move(2, 0, 1)
    local contacts, fraction = contactsOf(body), (1 - REACH) / 2
    assert.equal(2, body:getContactCount())
    near({ 1, false, fraction }, contacts[wall].point)
    near({ -1, 0, 0 }, contacts[wall].normal)
    near({ 2, 0, 1 }, contacts[wall].motion)
    near({ 2, fraction }, { contacts[wall].triangle, contacts[wall].fraction })
    near({ 1 - REACH, 0, 1 }, contacts[deck].point)
    near({ 0, 1, 0 }, contacts[deck].normal)
    assert.is_nil(contacts[deck].triangle)
  end)

  it("gives the motion of what ran into it as its own, relative to that", function()
    local wall = scene:kinematic({ 1, 9, 9 }, { -1 - REACH, 0, 0 })
    scene:ticks(1)
    wall:setVelocity(20, 0, 0)
    scene:ticks(1)
    local contact = contactsOf(body)[wall]
    near({ -2, 0, 0 }, contact.motion)
    near(0.25, contact.fraction)
  end)
end)

describe("recovery, carry and active displacements", function()
  it(
    "account for every move",
    everyWay(function(way)
      local scene = Scene.new(way)
      local deck, wall = scene:kinematic({ 40, 1, 40 }, { 0, -0.5, 0 }), scene:kinematic({ 1, 20, 40 }, { 2, 0, 0 })
      local hero = scene:walker({ 0, 0, 0 }, 3, 20)
      scene:call(deck, "setVelocity", 1, 1, 0)
      scene:call(deck, "setAngularVelocity", 0, 0.5, 0)
      scene:call(wall, "setVelocity", -2, 0, 0)
      local sum, sizes = scene:at(hero), { recovery = 0, carry = 0, active = 0 }
      scene:run(1, function()
        for part, size in pairs(sizes) do
          local d = scene:get(hero, "getDisplacement", part)
          sum, sizes[part] = { sum[1] + d[1], sum[2] + d[2], sum[3] + d[3] }, size + math.abs(d[1]) + math.abs(d[2])
        end
        near(sum, scene:at(hero), 1e-9)
      end)
      assert.is_true(math.min(sizes.recovery, sizes.carry, sizes.active) > 0.5)
    end)
  )
end)
