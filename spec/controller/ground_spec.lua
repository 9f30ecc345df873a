local Scene = require("spec.support.scene")

local near, REACH = Scene.near, Scene.REACH

-- A body that has come straight down on what is under x.
local function landed(scene, x, keys)
  local body = scene:controller({ x, 3, 0 }, keys)
  scene:call(body, "move", 0, -3, 0)
  return body
end

describe("the ground that a body reports", function()
  local scene

  before_each(function()
    scene = Scene.new({ tilted = true })
  end)

  it("has the contact normal on a ball", function()
    scene:add("Sphere", { radius = 1 })
    near({ 0.6, 0.8, 0 }, scene:get(landed(scene, 0.6 * (1 + REACH)), "getGroundNormal"))
  end)

  it("has the contact normal on a ridge whose faces are steeper than that", function()
    scene:box({ 2, 2, 2 }, { 0, 0, 0 }, { rotation = Scene.turn(45, 0, 0, 1) })
    near({ 0.28, 0.96, 0 }, scene:get(landed(scene, 0.28 * REACH), "getGroundNormal"))
  end)

  it("is the tread on the edge of a stair, even if the riser is a collider of its own", function()
    scene:floor()
    scene:add("Mesh", { vertices = { 0, 0.2, -9, 0, 0.2, 9, 0, -9, 0 } })
    local tread = scene:block(0, 0, -9, 9, 0.2, 9)
    for _, x in ipairs({ -0.1, -0.28 }) do
      local body = landed(scene, x)
      assert.equal(tread, (body:getGround()))
      body:destroy()
    end
  end)

  it("is none on one face that is just past a very small maxSlope", function()
    scene:ramp(2)
    assert.is_false(landed(scene, 0, { maxSlope = math.rad(1) }):isGrounded())
  end)
end)

describe("a move that leaves the ground", function()
  it(
    "over an edge still makes its downward part",
    Scene.everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-9, -1, -9, 1, 0, 9)
      local body = landed(scene, 0)
      scene:call(body, "move", 2, -0.5, 0)
      near({ 2, -0.5, 0 }, scene:at(body))
    end)
  )

  it(
    "at the low end of a ramp counts the descent toward its downward part",
    Scene.everyWay(function(way)
      local scene = Scene.new(way)
      scene:box({ 2, 0.2, 2 }, { 0, 1, 0 }, { rotation = Scene.turn(-10, 0, 0, 1) })
      local body = landed(scene, 0)
      local start = scene:at(body)
      scene:call(body, "move", 2, -0.5, 0)
      near({ 2, start[2] - 0.5, 0 }, scene:at(body))
    end)
  )

  it(
    "at the high end of a ramp keeps the speed of the climb",
    Scene.everyWay(function(way)
      local scene = Scene.new(way)
      scene:box({ 2, 0.2, 2 }, { 0, 1, 0 }, { rotation = Scene.turn(30, 0, 0, 1) })
      local body, climb = landed(scene, 0), 4 * math.tan(math.rad(30))
      for _, seconds in ipairs({ 0.01, 0.5 }) do
        assert.is_true(body:isGrounded())
        body:advance(seconds, scene:toWorld(4, climb, 0))
      end
      assert.is_false(body:isGrounded())
      near({ 4, climb, 0 }, scene:get(body, "getVelocity"))
    end)
  )
end)
