local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function facing(scene, hero)
  return support.stateVector(scene, hero, "face")
end

-- Where the rotation to draw with takes one of a model's axes.
local function drawnAxis(scene, hero, x, y, z)
  local state = hero:getPolicyState("face")
  return { scene:toLocal(Scene.rotate({ state.qx, state.qy, state.qz, state.qw }, x, y, z)) }
end

local function facingX(scene, settings)
  local hero = support.hero(scene, { 0, 0, 0 })
  scene:call(hero, "setLook", 1, 1, 0)
  support.add(hero, "face", settings)
  scene:ticks(1)
  return hero
end

describe("face", function()
  it(
    "begins with the look direction, and turns toward travel at turnRate",
    everyWay(function(scene)
      scene:floor()
      local hero = facingX(scene, { turnRate = 2 })
      near({ 1, 0, 0 }, facing(scene, hero))
      scene:steer(hero, 120)
      scene:run(0.5)
      near({ math.cos(1), 0, math.sin(1) }, facing(scene, hero))
      scene:run(1)
      hero:setMove(0, 0, 0)
      scene:run(0.5)
      near({ -0.5, 0, math.sqrt(0.75) }, facing(scene, hero))
    end)
  )

  it(
    "has a rotation that takes +Y to up and +Z to the direction, all the way round",
    everyWay(function(scene)
      scene:floor()
      local hero = facingX(scene, { turnRate = math.huge })
      for degrees = 0, 360, 40 do
        scene:steer(hero, degrees)
        scene:ticks(2)
        near({ 0, 1, 0 }, drawnAxis(scene, hero, 0, 1, 0))
        near({ math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)) }, drawnAxis(scene, hero, 0, 0, 1))
      end
    end)
  )

  it(
    "faces along a wall that it slides on, or as the input or the look says",
    everyWay(function(scene)
      scene:floor()
      scene:block(-50, 0, Scene.REACH, 50, 3, 2)
      local hero = facingX(scene)
      hero:getPolicy("walk").acceleration = 50
      scene:steer(hero, 60)
      scene:call(hero, "setLook", -1, 0, 0)
      for toward, expected in pairs({ travel = { 1, 0, 0 }, input = { 0.5, 0 }, look = { -1, 0, 0 } }) do
        hero:getPolicy("face").toward = toward
        scene:run(0.5)
        near(expected, facing(scene, hero), nil, toward)
      end
    end)
  )

  it(
    "turns with the ground",
    everyWay(function(scene)
      local disc = scene:kinematic({ 4, 1, 4 }, { 0, -0.5, 0 })
      local hero = facingX(scene)
      scene:call(disc, "setAngularVelocity", 0, 1, 0)
      scene:run(1)
      near({ math.cos(1), 0, -math.sin(1) }, facing(scene, hero))
    end)
  )

  it(
    "eases the rotation when up changes at once",
    everyWay(function(scene)
      local hero = facingX(scene, { turnRate = 2 })
      scene:call(hero, "setUp", 0, 0, 1)
      scene:run(0.5)
      near({ 0, math.cos(1), math.sin(1) }, drawnAxis(scene, hero, 0, 1, 0))
      scene:run(0.5)
      near({ 0, 0, 1 }, drawnAxis(scene, hero, 0, 1, 0))
    end, { gravity = 0 })
  )

  it(
    "does not turn in a stun",
    everyWay(function(scene)
      scene:floor()
      local hero = facingX(scene, { toward = "look" })
      support.add(hero, "knockback")
      hero:getPolicyState("knockback").stun = 1
      scene:call(hero, "setLook", 0, 0, 1)
      scene:run(0.5)
      near({ 1, 0, 0 }, facing(scene, hero))
    end)
  )

  it("finds a horizontal direction when it looks along up, whatever that is", function()
    for _, up in ipairs({ { 1, -1, 1 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } }) do
      local scene = Scene.new()
      local hero = scene:character({ 0, 0, 0 }, nil, { up = up })
      support.add(hero, "face")
      hero:setLook(hero:getUp())
      scene:ticks(1)
      local face = hero:getPolicyState("face")
      near({ 1, 0 }, { face.x ^ 2 + face.y ^ 2 + face.z ^ 2, face.x * up[1] + face.y * up[2] + face.z * up[3] })
    end
  end)
end)
