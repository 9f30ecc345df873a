-- Obstacles that are not plain steps or plain walls.
local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

local function standing(scene, position)
  local body = scene:controller(position or { 0, 0, 0 })
  scene:ticks(1)
  body:setTracing(true)
  return body
end

local function refusalsOf(body)
  local refusals = {}
  for _, entry in ipairs(body:getTrace()) do
    refusals[entry.refusal or "none"] = true
  end
  return refusals
end

describe("a step is refused", function()
  local scene

  before_each(function()
    scene = Scene.new()
    scene:floor()
  end)

  it('with "no landing" if the body would come down on a steep face behind it', function()
    scene:block(1, 0, -9, 9, 0.25, 9)
    scene:ramp(60, 1)
    local body = standing(scene)
    body:move(2, 0, 0)
    near({ 1 - math.sqrt(REACH ^ 2 - (REACH - 0.25) ^ 2), 0, 0 }, scene:at(body))
    assert.is_true(body:isGrounded())
    assert.is_true(refusalsOf(body)["no landing"])
  end)

  it('with "no headroom" if the head meets the edge of a lintel', function()
    scene:block(1, 1.7, -9, 9, 3, 9)
    local body = standing(scene)
    body:move(2, 0, 0)
    assert.same({ ["no headroom"] = true, none = true }, refusalsOf(body))
  end)

  it("on a ledge in a wall that is too narrow to be a tread", function()
    for width, height in pairs({ [0.04] = 0, [0.06] = 0.2 }) do
      scene = Scene.new({ shape = "box" })
      scene:floor()
      scene:block(1, 0, -9, 9, 0.2, 9)
      scene:block(1 + width, 0, -9, 9, 9, 9)
      local body = standing(scene)
      body:move(2, 0, 0)
      near({ false, height, 0 }, scene:at(body))
    end
  end)

  it("on a high ledge, although a pipe that is too narrow to stand on runs along it", function()
    scene:add("Capsule", { radius = 0.1, height = 9, position = { 1, 0.1, 0 }, rotation = Scene.turn(90, 1, 0, 0) })
    scene:block(0.98, 0, -9, 9, 0.4, 9)
    for _, stride in ipairs({ 0.01, 0.02, 0.03, 0.05, 0.1, 0.75, 0.8, 0.9, 1 }) do
      local body = standing(scene)
      for _ = 1, 3 / stride do
        body:move(stride, 0, 0)
      end
      assert.is_true(body:getPosition() <= 0.98 - REACH + 1e-3, "strides of " .. stride)
      body:destroy()
    end
  end)
end)

describe("a step", function()
  it(
    "over a fence with a drop behind it leaves the body no higher than it began",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-9, -1, -9, 1, 0, 9)
      scene:block(1, -1, -9, 1.1, 0.3, 9)
      local body = standing(scene)
      scene:call(body, "move", 2, 0, 0)
      near({ 2, 0, 0 }, scene:at(body))
      assert.is_false(body:isGrounded())
    end)
  )

  it("whose top falls away needs no more headroom than stepHeight", function()
    local scene = Scene.new()
    scene:floor()
    scene:add("Hull", { points = { 1, 0, -9, 1, 0.2, -9, 1.2, 0, -9, 1, 0, 9, 1, 0.2, 9, 1.2, 0, 9 } })
    scene:block(-9, Scene.HEIGHT + 2 * Scene.SKIN + 0.36, -9, 9, 3, 9)
    local body = standing(scene)
    body:move(2, 0, 0)
    near({ 2, 0, 0 }, scene:at(body))
  end)

  it("with a gap in front of it holds a body on its edge, if there is floor under the heel", function()
    for floorEnd, isGrounded in pairs({ [-0.4] = true, [-0.6] = false }) do
      local scene = Scene.new()
      scene:block(-9, -1, -9, floorEnd, 0, 9)
      scene:block(0, 0.2, -9, 9, 0.3, 9)
      local body = scene:controller({ -0.28, 0.3, 0 })
      body:move(0, -0.2, 0)
      assert.equal(isGrounded, body:isGrounded())
    end
  end)
end)

describe("a body that pushes against a steep face", function()
  local DEGREES = 70
  local RUN_PER_RISE = 1 / math.tan(math.rad(DEGREES))

  -- The face goes through the origin, and the floor drops by 0.2 m at z = 0.2.
  local function atFootOfFace(scene)
    scene:ramp(DEGREES)
    scene:block(-9, -1, -9, 9, 0, 0.2)
    scene:block(-9, -1, -9, 9, -0.2, 9)
    return -scene:restOnRamp(DEGREES) * RUN_PER_RISE
  end

  it(
    "follows the face down to a lower floor",
    everyWay(function(way)
      local scene = Scene.new(way)
      local x = atFootOfFace(scene)
      local body = standing(scene, { x, 0, 0 })
      scene:call(body, "move", 0.5, 0, 1)
      near({ x - 0.2 * RUN_PER_RISE, -0.2, 1 }, scene:at(body))
      assert.is_true(body:isGrounded())
    end)
  )

  it(
    "does not follow it down if that is further than it asked to go",
    everyWay(function(way)
      local scene = Scene.new(way)
      local x = atFootOfFace(scene)
      local body = standing(scene, { x, 0, 0 })
      scene:call(body, "move", 0.01, 0, 1)
      near({ x, 0, 1 }, scene:at(body))
    end)
  )

  it(
    "stays against the face while a jump rises",
    everyWay(function(way)
      local scene = Scene.new(way)
      local x = atFootOfFace(scene)
      local hero = scene:walker({ x, 0, 0 }, 4)
      Scene.tap(hero, "jump")
      scene:run(0.2)
      local height = math.sqrt(2 * Scene.GRAVITY) * 0.2 - Scene.GRAVITY / 2 * 0.2 ^ 2
      near({ x + height * RUN_PER_RISE, height, 0 }, scene:at(hero))
    end)
  )
end)

describe("a body on the edge of a stair", function()
  it("reports the velocity that it moves at when a steep bank crosses its path", function()
    local scene = Scene.new()
    scene:floor()
    scene:block(0, 0, -9, 9, 0.25, 9)
    scene:slab({ 0, 0, 1 }, Scene.turn(60, -1, 0, 1))
    local body = scene:controller({ -0.28, 0.25, 0 })
    body:move(0, -1, 0)
    for _ = 1, 60 do
      scene:ticks(1)
      body:advance(scene.dt, 0, 0, 4, 0, -Scene.GRAVITY, 0)
    end
    near({ body:getAverageVelocity() }, { body:getVelocity() })
  end)
end)

describe("a move that a wall turns", function()
  it("enters the sensors along its path, and not those on the straight line to its end", function()
    local scene, entered = Scene.new(), {}
    scene:floor()
    scene:block(4 + REACH, 0, -20, 5, 9, 20)
    for name, x in pairs({ corner = 4, straight = 2 }) do
      scene:add("Sphere", { radius = 0.1, position = { x, 1, 4 }, sensor = true }):setCallback("enter", function()
        entered[name] = true
      end)
    end
    standing(scene):move(8, 0, 8)
    assert.same({ corner = true }, entered)
  end)
end)
