local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

-- Flies at a ledge whose face is at x = 1 and whose top is at y = 0, with the foot about `depth` below that.
local function flyAtLedge(scene, depth, upward, keys)
  scene:block(1, -9, -9, 20, 0, 9)
  local body = scene:controller({ 1 - REACH - 0.01, -depth, 0 }, Scene.merge({ stepInAir = true }, keys))
  local vx, vy, vz = scene:toWorld(8, upward, 0)
  body:advance(0.1, vx, vy, vz)
  return body
end

describe("with stepInAir, a body", function()
  it(
    "that falls against a ledge steps onto it, and keeps its horizontal speed",
    everyWay(function(options)
      local scene = Scene.new(options)
      local body = flyAtLedge(scene, 0.34, -1)
      near({ 1 - REACH - 0.01 + 0.8, 0, 0 }, scene:at(body))
      near({ 8, 0, 0 }, scene:get(body, "getVelocity"))
      assert.is_true(body:isGrounded())
    end)
  )

  it(
    "that rises against a ledge goes over it, and keeps its whole velocity",
    everyWay(function(options)
      for upward, height in pairs({ [1] = 0, [5] = 0.2 }) do
        local scene = Scene.new(options)
        local body = flyAtLedge(scene, 0.3, upward)
        near({ 1 - REACH - 0.01 + 0.8, height, 0 }, scene:at(body))
        near({ 8, upward, 0 }, scene:get(body, "getVelocity"))
        assert.is_false(body:isGrounded())
      end
    end)
  )

  it(
    "is stopped by a ledge that is more than stepHeight above its foot",
    everyWay(function(options)
      local scene = Scene.new(options)
      near({ 1 - REACH, -0.46, 0 }, scene:at(flyAtLedge(scene, 0.36, -1)))
    end)
  )

  it(
    "is stopped if there is no room on the ledge",
    everyWay(function(options)
      local scene = Scene.new(options)
      scene:block(-9, 1.6, -9, 9, 3, 9)
      near({ 1 - REACH, -0.44, 0 }, scene:at(flyAtLedge(scene, 0.34, -1)))
    end)
  )

  it("goes over a narrow wall within one move, and falls on", function()
    local scene = Scene.new()
    scene:block(1, -9, -9, 1.1, 0, 9)
    local body = scene:controller({ 1 - REACH, -0.34, 0 }, { stepInAir = true })
    body:advance(0.1, 20, -1, 0)
    near({ 3 - REACH, -0.44, 0 }, scene:at(body))
    near({ 20, -1, 0 }, { body:getVelocity() })
  end)

  it("does not climb a steep face", function()
    local scene = Scene.new()
    scene:ramp(60)
    local hero = scene:character({ -1, 0, 0 }, nil, { stepInAir = true })
    scene:steer(hero, 0)
    assert.is_true(scene:peak(hero, 1) <= 0)
  end)

  it("reports the step, for the camera", function()
    near(0.34 + 0.01 / 8, flyAtLedge(Scene.new({ shape = "box" }), 0.34, -1):getStepOffset())
  end)
end)

it("without stepInAir, a body that falls against a low ledge is stopped", function()
  local scene = Scene.new()
  near({ 1 - REACH, -0.44, 0 }, scene:at(flyAtLedge(scene, 0.34, -1, { stepInAir = false })))
end)
