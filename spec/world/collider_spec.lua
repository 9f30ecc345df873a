local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near = Scene.near

local TRIANGLE = { 0, 1, 0, 0, 1, 4, 4, 1, 0 }

-- The height at which a ray, and then a body, that is dropped at x, z comes to rest.
local function heightsAt(kind, keys, x, z)
  local world = surefoot.newWorld()
  world["add" .. kind](world, keys)
  local _, _, _, rayHeight = world:raycast(x, 50, z, 0, -100, 0)
  local body = world:newController({ position = { x, 50, z } })
  body:move(0, -100, 0)
  return { rayHeight, (select(2, body:getPosition())) }
end

describe("a collider", function()
  local LYING = Scene.turn(90, 0, 0, 1)
  -- stylua: ignore
  for _, case in ipairs({
    { "a box by its full extents", "Box", { size = { 1, 3, 1 }, position = { 0, 1, 0 } }, top = 2.5 },
    { "a turned and scaled box", "Box", { size = { 1, 3, 1 }, rotation = LYING, scale = 4 }, top = 2, x = 5 },
    { "a sphere", "Sphere", { radius = 2, scale = 1.5 }, top = 3 },
    { "a capsule by its whole height", "Capsule", { radius = 1, height = 5 }, top = 2.5 },
    { "a cylinder", "Cylinder", { radius = 1, height = 5 }, top = 2.5, x = 0.9 },
    { "a cylinder on its side", "Cylinder", { radius = 1, height = 5, rotation = LYING }, top = 1, x = 2 },
    { "a stretched hull", "Hull", { points = Scene.corners({ 2, 2, 2 }), scale = { 5, 3, 1 } }, top = 3, x = 4 },
    { "a mesh of loose triangles", "Mesh", { vertices = TRIANGLE }, top = 1, x = 1, z = 1 },
    { "a mirrored mesh", "Mesh", { vertices = TRIANGLE, scale = { -1, -2, 1 } }, top = -2, x = -1, z = 1 },
    { "a mesh of vertices with more columns, or with named fields", "Mesh",
      { vertices = { { 0, 1, 0, 0.5, 0.5 }, { x = 0, y = 1, z = 4 }, { 4, 1, 0, 1, 1 } } }, top = 1, x = 1, z = 1 },
    { "a heightfield whose columns run along X from its position", "Heightfield",
      { heights = { 0, 0, 2, 0, 0, 0, 1, 0 }, columns = 4, rows = 2, cellSize = 9, position = { 1, 5, 1 } },
      top = 7, x = 19, z = 1 },
    { "a compound that holds a compound", "Compound", { rotation = LYING, scale = 2, parts = {
      { shape = "compound", position = { 1, 0, 0 },
        parts = { { shape = "sphere", radius = 1, position = { 1, 2, 0 } } } },
    } }, top = 6, x = -4 },
  }) do
    it("may be " .. case[1], function()
      near({ case.top, case.top }, heightsAt(case[2], case[3], case.x or 0, case.z or 0), 1e-5)
    end)
  end

  it("has defaults, and getters and setters", function()
    local box = surefoot.newWorld():addBox({ size = { 1, 1, 1 } })
    local function settings()
      return { box:getLayer(), box:getMask(), box:getRide(), box:isEnabled(), box:getUserData() }
    end
    assert.same({ 1, 0xffffffff, "carry", true }, settings())
    assert.same({ "static", false }, { box:getType(), box:isSensor() })
    near({ 0, 0, 0, 1 }, { box:getRotation() })
    box:setLayer(4)
    box:setMask(-2)
    box:setRide("none")
    box:setEnabled(false)
    box:setUserData("crate")
    assert.same({ 4, 0xfffffffe, "none", false, "crate" }, settings())
  end)

  it("takes any vector that has x, y and z, and a rotation from angleAxis", function()
    local position = setmetatable({}, { __index = { x = 1, y = 2, z = 3 } })
    local rotation = { surefoot.angleAxis(math.pi / 3, 0, 0, 5) }
    local box = surefoot.newWorld():addBox({ size = { 1, 1, 1 }, position = position, rotation = rotation })
    near({ 1, 2, 3 }, { box:getPosition() })
    near({ 0, 0, 0.5, math.sqrt(0.75) }, { box:getRotation() })
  end)

  it("is seen at once by a body that has just moved there, whatever is done to it", function()
    local scene = Scene.new()
    scene:floor()
    local body = scene:controller({ 0, 0, 0 })
    local function reach()
      body:move(0.2, 0, 0)
      local x = body:getPosition()
      body:move(-x, 0, 0)
      return x
    end
    near(0.2, reach())
    local wall = scene:box({ 1, 9, 9 }, { 0.6 + Scene.REACH, 0, 0 })
    near(0.1, reach())
    for _, change in ipairs({ { "setEnabled", false, true }, { "setLayer", 0, 1 }, { "setMask", 2, 1 } }) do
      wall[change[1]](wall, change[2])
      near(0.2, reach())
      wall[change[1]](wall, change[3])
      near(0.1, reach())
    end
    wall:teleport(0.55 + Scene.REACH, 0, 0)
    near(0.05, reach())
    wall:destroy()
    near(0.2, reach())
  end)
end)

describe("a kinematic collider", function()
  local scene, box

  before_each(function()
    scene = Scene.new({ hz = 10 })
    box = scene:kinematic({ 1, 1, 1 }, { 0, 0, 0 })
  end)

  it("reaches the pose of moveTo during the next tick, and stays there", function()
    box:moveTo(1, 2, 3, surefoot.angleAxis(1, 0, 1, 0))
    near({ 0, 0, 0 }, scene:at(box))
    scene:ticks(1)
    near({ 10, 20, 30 }, { box:getVelocity() })
    near({ 0, 10, 0 }, { box:getAngularVelocity() })
    scene:ticks(1)
    near({ 1, 2, 3 }, scene:at(box))
    near({ 0, math.sin(0.5), 0, math.cos(0.5) }, { box:getRotation() })
    near({ 0, 0, 0 }, { box:getVelocity() })
  end)

  it("keeps its velocities, through a teleport too", function()
    box:setVelocity(1, 0, 0)
    box:setAngularVelocity(0, 0, 0.5)
    scene:run(1)
    box:teleport(0, 5, 0)
    near({ 0, 5, 0 }, { box:getRenderPosition() })
    scene:run(1)
    near({ 1, 5, 0 }, scene:at(box))
    near({ 0, 0, math.sin(0.5), math.cos(0.5) }, { box:getRotation() })
  end)
end)
