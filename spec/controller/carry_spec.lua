local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

local function standing(scene, position)
  local body = scene:controller(position or { 0, 0, 0 })
  scene:ticks(1)
  return body
end

-- The normal and the fraction of the body's first contact with an object.
local function contactWith(body, object)
  for i = 1, body:getContactCount() do
    local other, _, _, _, nx, ny, nz, _, _, _, _, fraction = body:getContact(i)
    if other == object then
      return { nx, ny, nz }, fraction
    end
  end
end

describe("a rider", function()
  it(
    "rises straight up when the deck tilts about its foot",
    everyWay(function(way)
      local scene = Scene.new(way)
      local deck = scene:kinematic({ 8, 1, 8 }, { 0, -0.5, 0 })
      local body, tilt = standing(scene), Scene.turn(20, 0, 0, 1)
      scene:moveTo(deck, { Scene.rotate(tilt, 0, -0.5, 0) }, tilt)
      scene:ticks(1)
      near({ 0, scene:restOnRamp(20), 0 }, scene:at(body))
    end)
  )

  it("keeps its climb when the ramp that it walks up turns", function()
    local scene, climb = Scene.new(), math.tan(math.rad(30))
    local ramp = { shape = "box", size = { 8, 0.2, 8 }, rotation = Scene.turn(30, 0, 0, 1) }
    local turntable = scene:add("Compound", { type = "kinematic", parts = { ramp } })
    local body = standing(scene, { 0, 0, 0 })
    body:advance(0.1, 1, 0, 0)
    near({ 1, climb, 0 }, { body:getRelativeVelocity() })
    scene:moveTo(turntable, { 0, 0, 0 }, Scene.turn(90, 0, 1, 0))
    scene:ticks(1)
    near({ 0, climb, -1 }, { body:getRelativeVelocity() })
  end)

  it("that a low bar pushes across a conveyor is not carried back onto the bar", function()
    local scene = Scene.new({ shape = "box" })
    local belt, bar = scene:floor(), scene:kinematic({ 1, 0.2, 20 }, { -0.5 - REACH, 0.1, 0 })
    local body = standing(scene)
    belt:setSurfaceVelocity(0, 0, 2)
    bar:setVelocity(3, 0, 0)
    scene:run(0.5)
    near({ 1.5, 0, 1 }, scene:at(body))
  end)
end)

describe("a body that is pushed", function()
  local scene

  before_each(function()
    scene = Scene.new({ shape = "box" })
    scene:floor()
  end)

  it("through the air slides along a kerb, and does not step onto it", function()
    scene:block(-9, 0, REACH, 9, 0.3, 9)
    local plough = scene:kinematic({ 0.2, 9, 9 }, { -1, 0, 0 }, { rotation = Scene.turn(-30, 0, 1, 0) })
    local body = standing(scene)
    body:move(0, 0.1, 0)
    plough:setVelocity(2, 0, 0)
    scene:run(1)
    near({ false, 0.1, 0 }, scene:at(body))
    assert.is_true(body:getPosition() > 1)
  end)

  it("by another body is told so, with a normal that points at itself", function()
    local first, second = standing(scene), standing(scene, { 0.7, 0, 0 })
    scene:kinematic({ 1, 9, 9 }, { -0.5 - REACH, 0, 0 }):setVelocity(6, 0, 0)
    scene:ticks(1)
    near({ 1, 0, 0 }, (contactWith(second, first)))
  end)

  it("by a fast door is told when in the tick the door met it", function()
    scene = Scene.new()
    local door = scene:kinematic({ 6, 9, 0.1 }, { 0, 0, 0 })
    local bearing, swing = math.rad(45), math.rad(60)
    local body = standing(scene, { 2 * math.cos(bearing), 0, -2 * math.sin(bearing) })
    door:setAngularVelocity(0, swing / scene.dt, 0)
    scene:ticks(1)
    local _, fraction = contactWith(body, door)
    near((bearing - math.asin((REACH + 0.05) / 2)) / swing, fraction, 1e-3)
  end)
end)
