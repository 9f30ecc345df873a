-- Tight places in which a character shook for ever under constant input.
local Scene = require("spec.support.scene")

local REACH = Scene.REACH

-- Tilts `up` by `tilt` degrees, away from a heading that is given in degrees from +X toward +Z.
local function lean(tilt, heading)
  return Scene.turn(tilt, -math.sin(math.rad(heading)), 0, math.cos(math.rad(heading)))
end

-- A plane through `point` that rises toward the heading, and overhangs if the tilt is over 90 degrees.
-- Returns a function that gives the distance of a point in front of it.
local function addPlane(scene, point, tilt, heading)
  scene:slab(point, lean(tilt, heading))
  local nx, ny, nz = Scene.rotate(lean(tilt, heading), 0, 1, 0)
  return function(x, y, z)
    return nx * (x - point[1]) + ny * (y - point[2]) + nz * (z - point[3])
  end
end

-- The centres of the two round ends of a default capsule. Each is REACH from whatever that end touches.
local function lowerCentre(scene, hero)
  local x, y, z = scene:position(hero)
  return x, y + REACH, z
end

local function upperCentre(scene, hero)
  local x, y, z = scene:position(hero)
  return x, y + Scene.SKIN + Scene.HEIGHT - Scene.RADIUS, z
end

local function assertComesToRest(scene, hero, heading)
  scene:steer(hero, heading)
  scene:run(1.5)
  Scene.near(0, scene:drift(hero, 0.5), nil, "the jitter")
end

describe("under constant input, a character", function()
  -- With `steep = "block"` it stands on steep faces. Its input was slid along one face into the other, and back.
  for name, tilt in pairs({ ["two steep faces"] = 70, ["a steep face and a wall"] = 90 }) do
    it("stands still in the crease of " .. name, function()
      local scene = Scene.new()
      local left, right = addPlane(scene, { 0, 0, 0 }, 70, -45), addPlane(scene, { 0, 0, 0 }, tilt, 30)
      local hero = scene:character({ -1, 0, 0 }, { slope = { steep = "block" } })
      assertComesToRest(scene, hero, 0)
      Scene.near({ REACH, REACH }, { left(lowerCentre(scene, hero)), right(lowerCentre(scene, hero)) })
    end)
  end

  -- A steep face turns the character into a leaning pole. A step up the pole finds no ground, but it counted as
  -- past the pole, since it was judged by the input direction and not by where the body went.
  it("does not hop on a pole that it cannot land on", function()
    local scene = Scene.new()
    scene:floor()
    local face = addPlane(scene, { 0, 0, 0 }, 70, -15)
    scene:add("Capsule", { radius = 0.05, height = 6, position = { -0.5, 0, 0.2 }, rotation = lean(-30, 60) })
    local hero = scene:character({ -2, 0, 0 })
    assertComesToRest(scene, hero, 0)
    Scene.near({ REACH, 0 }, { face(lowerCentre(scene, hero)), scene:at(hero)[2] })
  end)

  -- A low spike stands before a wall that overhangs a little. The search for ground also went by the input
  -- direction, so the character climbed the spike, fell off it, and climbed again.
  it("does not hop on a spike beside a wall", function()
    local scene = Scene.new()
    scene:floor()
    local wall = addPlane(scene, { 0.2, 0, 0 }, 91, 0)
    scene:add("Mesh", { vertices = { { 0, 0, 0 }, { -0.1, 0.4, 0.2 }, { 0, 0, 0.1 } } })
    local hero = scene:character({ -1, 0, 0 }, nil, { climbing = "easy" })
    assertComesToRest(scene, hero, 0)
    Scene.near(REACH, wall(upperCentre(scene, hero)))
    assert.is_true(hero:isGrounded())
  end)

  -- A low ball lies against a steep face, which leaves no room on top of the ball.
  local function assertWaitsOnBall(radius, centre, tilt, heading, start)
    local scene = Scene.new()
    scene:floor()
    addPlane(scene, { 0, 0, 0 }, tilt, heading)
    scene:add("Sphere", { radius = radius, position = centre })
    local hero = scene:character(start)
    assertComesToRest(scene, hero, 0)
    local x, y, z = lowerCentre(scene, hero)
    Scene.near(radius + REACH, math.sqrt((x - centre[1]) ^ 2 + (y - centre[2]) ^ 2 + (z - centre[3]) ^ 2))
    assert.is_true(hero:isGrounded())
    assert.is_true(scene:at(hero)[2] > Scene.SKIN, "it is on the floor")
  end

  -- It lost its ground part way up, fell, and climbed again.
  it("waits part way up a ball that turns out to be no step", function()
    assertWaitsOnBall(0.3, { -0.5, 0.1, -0.4 }, 60, 30, { -2, 0, 0 })
  end)

  -- It slid down to the floor within one move, so it never lost its ground, and climbed again.
  it("waits part way up a ball even if it could slide back to the floor", function()
    assertWaitsOnBall(0.2, { -0.5, 0.1, 0 }, 80, -45, { -2, 0, -0.5 })
  end)

  -- A steep face turns the character up a leaning pole, to where the pole is too steep. It lost its ground there,
  -- slid back down, and came again.
  for _, tilt in ipairs({ 45, 60 }) do
    it(("waits in a cleft between a pole and a face of %d degrees"):format(tilt), function()
      local scene = Scene.new()
      scene:add("Capsule", { radius = 0.1, height = 9, position = { 0, 0.2, 0 }, rotation = Scene.turn(60, 1, 0, 0.4) })
      local face = addPlane(scene, { 0.2, 0.3, 0 }, tilt, 0)
      local hero = scene:character(
        { -0.1, 0.8, 0 },
        { walk = { speed = 2 } },
        { maxSlope = math.rad(35), stepHeight = 0 }
      )
      scene:run(0.5)
      assertComesToRest(scene, hero, 10)
      Scene.near(REACH, face(lowerCentre(scene, hero)), 0.001)
      assert.is_true(hero:isGrounded())
    end)
  end

  -- The overhang turned the character off the ramp onto the floor, and off the floor onto the ramp, until the
  -- move ran out of sweeps.
  it("rests where a ramp runs under an overhang", function()
    local scene = Scene.new()
    scene:floor()
    local ramp, overhang = addPlane(scene, { 0, 0, 0 }, 45, 0), addPlane(scene, { 0, 2, 0 }, 135, 90)
    local hero = scene:character({ -1, 0, -1 }, { walk = { acceleration = 40 } })
    assertComesToRest(scene, hero, 75)
    Scene.near({ REACH, REACH }, { ramp(lowerCentre(scene, hero)), overhang(upperCentre(scene, hero)) })
    Scene.near(0, scene:at(hero)[2])
  end)

  -- The floor ends in a downward slope, beside a steep face. Ground snapping met the face before the slope, so
  -- the character left the ground.
  it("keeps its ground along the foot of a steep face", function()
    local scene = Scene.new()
    local corners = { { -5, 0, -5 }, { -5, 0, 5 }, { 0, 0, -5 }, { 0, 0, 5 }, { 5, -2, -5 }, { 5, -2, 5 } }
    scene:add("Hull", { points = corners })
    local face = addPlane(scene, { 0, 0, 0 }, 70, 90)
    local hero = scene:walker({ -1, 0, -0.4 }, Scene.SPEED, 30)
    scene:runOnGround(hero, 0.7)
    Scene.near(REACH, face(lowerCentre(scene, hero)))
    assert.is_true(scene:at(hero)[1] > 1, "it has not reached the slope")
  end)
end)
