-- How the policies that steer work with the ground and with each other.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local near = Scene.near

describe("quake, after other policies,", function()
  local scene

  before_each(function()
    scene = Scene.new()
  end)

  local function player(first, groundName)
    scene:floor({ userData = { surface = groundName } })
    local policies = { first, surefoot.policies.quake({ speed = 10, friction = 6 }), surefoot.policies.gravity() }
    local hero = scene:character({ 0, 0, 0 }, nil, { policies = policies })
    scene:ticks(1)
    return hero
  end

  it("has its friction multiplied by the traction", function()
    local hero = player(surefoot.policies.surface({ traction = { ice = 0.1 } }), "ice")
    hero:setVelocity(10, 0, 0)
    scene:ticks(30)
    near(10 * (1 - 0.1 * 6 * scene.dt) ^ 30, (hero:getVelocity()))
  end)

  it("has its speed multiplied by the speed scale", function()
    local hero = player(surefoot.policies.surface({ speedScale = { mud = 0.5 } }), "mud")
    hero:setMove(1, 0, 0)
    scene:run(1)
    near(5, (hero:getVelocity()))
  end)

  it("runs at its own speed when follow steers it", function()
    local hero = player(surefoot.policies.follow({ waypoints = { { 0, 0, 90 } } }))
    scene:run(1)
    near({ 0, 0, 10 }, { hero:getVelocity() })
  end)
end)

describe("walk", function()
  it(
    "steers across a steep face without slowing the slide down it",
    support.everyWay(function(scene)
      scene:ramp(60)
      local hero, angle = scene:character({ 0, scene:restOnRamp(60), 0 }), math.rad(60)
      scene:run(0.5)
      scene:call(hero, "setMove", 0, 0, 1)
      scene:run(0.5)
      local speed = Scene.GRAVITY * math.sin(angle)
      near({ -speed * math.cos(angle), -speed * math.sin(angle), Scene.SPEED }, scene:get(hero, "getVelocity"))
    end)
  )
end)

describe("what motion shows of the last move", function()
  -- Runs a tick in which a new first policy reads the motion, and returns what it read.
  local function read(scene, hero, reader)
    local values
    local function tick(_, m)
      values = { reader(m) }
    end
    hero:addPolicy({ name = "reader", tick = tick }, { before = "slope" })
    scene:ticks(1)
    return values
  end

  it("tells a steep face from a wall that leans a little", function()
    for degrees, isWall in pairs({ [83] = false, [86] = true }) do
      local scene = Scene.new()
      scene:floor()
      scene:ramp(degrees, 1)
      local hero = scene:walker({ 0, 0, 0 }, 4)
      scene:run(0.5)
      local seen = read(scene, hero, function(m)
        return m.onWall, m.onSteep
      end)
      assert.same({ isWall, not isWall }, seen)
    end
  end)

  it("lets nothing slide into either wall of a corner", function()
    local scene = Scene.new()
    scene:floor()
    scene:block(1, 0, -9, 2, 9, 9)
    scene:block(-9, 0, 1, 9, 9, 2)
    local hero = scene:walker({ 0, 0, 0 }, 4, 30)
    scene:run(1)
    local left = read(scene, hero, function(m)
      return { m:slideAlong(1, 0, -1) }, { m:slideAlong(-1, 0, 1) }, { m:slideAlong(1, 0, 1) }
    end)
    near({ 0, 0, -1 }, left[1])
    near({ -1, 0, 0 }, left[2])
    near({ 0, 0, 0 }, left[3])
  end)
end)
