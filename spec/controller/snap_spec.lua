local Scene = require("spec.support.scene")

local near, REACH = Scene.near, Scene.REACH

-- How far a capsule has sunk when its axis is this far past an edge.
local function sunkAt(distance)
  return REACH - math.sqrt(REACH ^ 2 - distance ^ 2)
end

-- A capsule that has rolled part of the way over the edge of a landing, which ends at x = 0.
local function onEdge(scene, height, distance)
  scene:floor()
  scene:block(-9, 0, -9, 0, height, 9)
  -- The stair below makes the edge ground. It is short, so that a move along Z leaves it behind.
  scene:block(0, 0, -0.1, 0.35, height - 0.3, 0.1)
  local body = scene:controller({ 0, height, 0 })
  scene:ticks(1)
  scene:call(body, "move", distance, 0, 0)
  near({ distance, height - sunkAt(distance), 0 }, scene:at(body))
  assert.is_true(body:isGrounded())
  return body
end

-- The floor is within snapDistance (0.35) of the foot, but not of the edge that the body stands on.
describe("ground snapping, when one move skips a stair,", function()
  local function reachesFloor(buildHalfWay)
    local scene = Scene.new({ tilted = true })
    buildHalfWay(scene)
    local body = onEdge(scene, 0.4, 0.25)
    scene:call(body, "move", 1.75, 0, 0)
    near({ 2, body:isGrounded() and 0 or 0.4 - sunkAt(0.25), 0 }, scene:at(body))
    return body:isGrounded()
  end

  local function stair(x, height, keys)
    return function(scene)
      scene:block(x - 0.1, 0, -9, x + 0.1, height, 9, keys)
    end
  end

  it("follows the ground down if there is a stair half way", function()
    assert.is_true(reachesFloor(stair(1, 0.2)))
  end)

  it("lets the body fall if there is none", function()
    assert.is_false(reachesFloor(function() end))
  end)

  it("does not count a stair that is further down than snapDistance", function()
    assert.is_false(reachesFloor(stair(1, 0.04)))
  end)

  it("does not count a stair that may not be stood on", function()
    assert.is_false(reachesFloor(stair(1, 0.2, { ride = "slide" })))
  end)

  it("counts a stair only if the floor is within snapDistance of it", function()
    for height, isGrounded in pairs({ [0.345] = true, [0.355] = false }) do
      local scene = Scene.new()
      -- The round bottom passes just over the corner of this stair.
      scene:block(0, 0, 1.9, 0.18, height, 2.1)
      local body = onEdge(scene, 0.53, 0.29)
      body:move(0.06, 0, 4)
      near({ 0.35, isGrounded and 0 or 0.53 - sunkAt(0.29), 4 }, scene:at(body))
      assert.equal(isGrounded, body:isGrounded())
    end
  end)
end)
