-- Edges and odd steps at which a move ended in the wrong place.
local Scene = require("spec.support.scene")

local REACH = Scene.REACH

describe("a body", function()
  -- Its round bottom falls onto the edge that it has just left. It slid off, and so went 9.5 cm too far.
  it("goes no further than requested when it runs off an edge", function()
    local scene = Scene.new()
    scene:block(-5, -1, -5, 0, 0, 5)
    local body = scene:controller({ -0.1, 0, 0 })
    scene:ticks(1)
    scene:call(body, "move", 0.4, -0.5, 0)
    Scene.near({ 0.3, math.sqrt(REACH ^ 2 - 0.3 ^ 2) - REACH, 0 }, scene:at(body))
  end)

  -- A narrow kerb stands at the edge of a drop, and its top slopes down toward the drop. The character steps over
  -- it within one tick. Its velocity followed that slope into the air.
  it("is not flung down by a tread that it steps past", function()
    local scene, speed = Scene.new(), 60
    scene:block(-5, -1, -5, 0, 0, 5)
    local kerb = { { 0, -1, -2 }, { 0, -1, 2 }, { 0, 0.2, -2 }, { 0, 0.2, 2 }, { 0.1, 0.16, -2 }, { 0.1, 0.16, 2 } }
    scene:add("Hull", { points = kerb })
    local hero = scene:walker({ -0.5, 0, 0 }, speed)
    scene:ticks(1)
    assert.is_false(hero:isGrounded())
    -- It has been falling for a part of the tick.
    local velocity, halfFall = scene:get(hero, "getVelocity"), Scene.GRAVITY * scene.dt / 2
    Scene.near({ speed, false, 0 }, velocity)
    Scene.near(-halfFall, velocity[2], halfFall)
  end)
end)

describe("a fast character that steps in the air", function()
  local SPEED = 200

  -- Returns its velocity after one tick, in which it flies at a slab 0.3 m long and gets past it.
  local function flyOver(degrees, edgeHeight)
    local scene, points = Scene.new({ gravity = 0 }), Scene.corners({ 0.3, 0.01, 4 })
    for _, point in ipairs(points) do
      point[2] = point[2] - 0.005 + edgeHeight + (point[1] + 0.15) * math.tan(math.rad(degrees))
    end
    scene:add("Hull", { points = points })
    local hero = scene:character({ -2, 0, 0 }, { walk = { speed = SPEED } }, { stepInAir = true })
    scene:steer(hero, 0)
    scene:ticks(1)
    assert(not hero:isGrounded() and scene:position(hero) > 1, "it has not got past")
    return scene:get(hero, "getVelocity")
  end

  it("gets no speed from the step, even onto a slope", function()
    Scene.near({ SPEED, 0, 0 }, flyOver(20, 0.25))
  end)

  it("is still launched by a ramp that it lands on and leaves in one move", function()
    Scene.near({ SPEED, SPEED * math.tan(math.rad(20)), 0 }, flyOver(20, 0.01), 0.01 * SPEED)
  end)
end)

-- Where a box meets something along a line, every point of the line is equally near.
describe("a box body", function()
  -- Returns where a body ends that moves from x = -1 toward x = 1, across one collider on a floor.
  local function moveAcross(kind, collider, stepHeight, tilted)
    local scene = Scene.new({ shape = "box", tilted = tilted })
    scene:floor()
    scene:add(kind, collider)
    local body = scene:controller({ -1, 0, 0 }, { stepHeight = stepHeight })
    scene:ticks(1)
    scene:call(body, "move", 2, -0.1, 0)
    return scene:at(body)
  end

  -- The ledge slopes sideways: it is 10 cm high at one side of the body, and 40 cm at the other. The step-up
  -- was judged at the low side, and lifted the body onto the high side.
  it("steps no higher than its step height onto a sloping ledge", function()
    for side = -1, 1, 2 do
      local points = {}
      for _, x in ipairs({ 0, 3 }) do
        table.insert(points, { x, -0.25, -side })
        table.insert(points, { x, 0.75, side })
        table.insert(points, { x, -1, side })
      end
      Scene.near({ -REACH, 0, 0 }, moveAcross("Hull", { points = points }, 0.35))
    end
  end)

  -- A thin upright triangle has a sloping top at about the step height. Rounding chose the contact point, so the
  -- body climbed the triangle in one frame and was stopped in another.
  it("ends at the same place in a tilted world when it meets a thin fin", function()
    local fin = { vertices = { { 0, 0.5, -1 }, { 0, 0.1, 1 }, { 0, 0.3, -1 } } }
    Scene.near(moveAcross("Mesh", fin, 0.35), moveAcross("Mesh", fin, 0.35, true))
  end)

  -- It followed the slope at which it met the rail for the whole move, and ended 1.5 m up.
  it("is not left high in the air by a low rail", function()
    local rail = { radius = 0.2, height = 4, position = { 0, 0.1, 0 }, rotation = Scene.turn(70, 1, 0, 0) }
    Scene.near({ 1, 0, 0 }, moveAcross("Capsule", rail, 0.35))
  end)

  it("judges an edge that it rests on at the middle of their line of contact", function()
    for _, mesh in ipairs({ false, true }) do
      local scene = Scene.new({ shape = "box", tilted = true, mesh = mesh })
      scene:block(-5, -1, -5, 0, 0, 0.1)
      local body = scene:controller({ Scene.RADIUS + Scene.SKIN / 2, 0.1, 0 })
      scene:call(body, "move", 0, -0.2, 0)
      scene:ticks(1)
      Scene.near({ 0, 0, (0.1 - Scene.RADIUS) / 2 }, { scene:toLocal(select(2, body:getContact(1))) }, 1e-5)
    end
  end)

  -- A round rail leans across the path, and is low enough to step over. The body rose only to the height of the
  -- contact, a little each time, and ran out of sweeps.
  it("steps over a leaning rail", function()
    local rail = { radius = 0.2, height = 4, position = { 0, 0.1, 0 }, rotation = Scene.turn(50, 1, 0, 0) }
    Scene.near({ 1, 0, 0 }, moveAcross("Capsule", rail, 0.7))
  end)
end)

describe("a capsule", function()
  -- The capsule touches the triangle's upright edge along a line. Rounding chose where the step was judged.
  it("ends at the same place in a tilted world when it meets an upright edge", function()
    local ends = {}
    for i, tilted in ipairs({ false, true }) do
      local scene = Scene.new({ tilted = tilted })
      scene:floor()
      scene:add("Mesh", { vertices = { { 0, 0, -0.15 }, { 0, 0.45, -0.15 }, { 1, 0.9, 0.8 } } })
      local body = scene:controller({ -1, 0, 0 }, { stepHeight = 0.5 })
      scene:ticks(1)
      scene:call(body, "move", 1, -0.1, 0)
      ends[i] = scene:at(body)
    end
    Scene.near(ends[1], ends[2])
  end)

  -- Any steep face that it pushed against while on an edge made it wait, even one that only turned it aside.
  it("slides along a steep bank while it is on the edge of a stair", function()
    local scene = Scene.new()
    scene:floor()
    scene:block(-9, 0, -9, 0, 0.3, 9)
    scene:slab({ 0, 0.3, 0.3 }, Scene.turn(70, -1, 0, 0))
    local hero = scene:walker({ -0.5, 0.3, -0.1 }, 1, 15)
    scene:run(3)
    Scene.near(0, scene:at(hero)[2])
    assert.is_true(scene:position(hero) > 1)
  end)
end)
