local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near, GRAVITY = Scene.near, Scene.GRAVITY

local function standing(changes, options)
  local scene = Scene.new(options)
  local floor = scene:floor({ userData = "lawn" })
  local hero = scene:character({ 0, 0, 0 }, changes)
  scene:ticks(1)
  return scene, hero, floor
end

-- Runs one tick in which `look(motion)` is called before the other policies.
local function spy(scene, hero, look)
  local wasCalled = false
  local function tick(_, motion)
    wasCalled = true
    look(motion)
  end
  hero:addPolicy({ name = "spy", tick = tick }, { before = "slope" })
  scene:ticks(1)
  hero:removePolicy("spy")
  assert(wasCalled, "the policy did not run")
end

describe("a character's input", function()
  it("lasts until it is set again, and an input direction longer than 1 counts as 1", function()
    local scene, hero = standing()
    hero:setMove(30, 0, 40)
    scene:run(1)
    near({ 2.4, 0, 3.2 }, scene:at(hero))
    hero:setMove(-0.5, 0, 0)
    scene:run(1)
    near({ 0.4, 0, 3.2 }, scene:at(hero))
  end)

  it("reaches the policies, with a press that was let go between two ticks", function()
    local scene, hero = standing()
    hero:setMove(0, 0.6, 0.8)
    hero:setLook(0, 0, 2)
    hero:setAxis("lean", -0.5)
    hero:setAction("crawl", true)
    Scene.tap(hero, "fire")
    spy(scene, hero, function(m)
      near({ 0.6, 0.8, 1, -0.5, 0 }, { m.moveY, m.moveZ, m.lookZ, m:axis("lean"), m:axis("other") })
      assert.same(
        { false, true, true, false },
        { m:held("fire"), m:pressed("fire"), m:consume("fire"), m:pressed("fire") }
      )
    end)
    hero:setAction("crawl", true)
    spy(scene, hero, function(m)
      assert.same({ true, false }, { m:held("crawl"), m:pressed("crawl") })
    end)
  end)

  it("may set or add to the velocity, in the world's frame", function()
    local scene, hero, floor = standing()
    floor:setSurfaceVelocity(5, 0, 0)
    scene:ticks(1)
    hero:setVelocity(1, 6, 0)
    scene:run(0.25)
    hero:addVelocity(0, 0, 2)
    scene:run(0.25)
    near({ 1, 6 - GRAVITY / 2, 2 }, { hero:getVelocity() })
  end)
end)

describe("a character's policies", function()
  it("are the default preset unless others are given, and can be changed as it runs", function()
    local hero = surefoot.newWorld():newCharacter()
    assert.same({ "slope", "walk", "jump", "gravity", "platform" }, hero:getPolicyNames())
    hero:setPolicies({ surefoot.policies.gravity(), { name = "idle", tick = function() end } })
    hero:addPolicy(surefoot.policies.walk(), { before = "gravity" })
    hero:addPolicy(surefoot.policies.jump(), { after = "walk" })
    hero:addPolicy(surefoot.policies.platform())
    hero:removePolicy("idle")
    assert.same({ "walk", "jump", "gravity", "platform" }, hero:getPolicyNames())
  end)

  it("are its own copies, settings and state alike", function()
    local scene = Scene.new()
    local counter = { name = "counter", stride = 1, state = { total = 0 } }
    function counter:tick(_, state)
      state.total = state.total + self.stride
    end
    local one = scene:character({ 0, 0, 0 }, nil, { policies = { counter } })
    local other = scene:character({ 5, 0, 0 }, nil, { policies = { counter } })
    other:getPolicy("counter").stride = 10
    scene:ticks(3)
    assert.same(
      { 3, 30, 0 },
      { one:getPolicyState("counter").total, other:getPolicyState("counter").total, counter.state.total }
    )
  end)

  it("move it by the velocity and acceleration, and dv changes only the end velocity", function()
    local scene, hero = standing(nil, { hz = 10 })
    spy(scene, hero, function(m)
      m.vx, m.ax, m.dvx = 1, 4, 7
      m:skip("walk")
    end)
    near({ 0.12, 8.4 }, { (hero:getPosition()), (hero:getVelocity()) })
  end)

  it("see the body, its ground and what it last touched", function()
    local scene, hero, floor = standing()
    floor:setSurfaceVelocity(0, 0, 2)
    scene:block(Scene.REACH, 0, -9, 1, 9, 9)
    scene:block(-9, 0, -9, 9, 9, 9, { sensor = true, name = "pool" })
    hero:setMove(1, 0, 0)
    scene:ticks(2)
    spy(scene, hero, function(m)
      near({ 0, 0, 1, 1, 2, GRAVITY, -1 }, { m.x, m.y, m.upY, m.normalY, m.groundVZ, m.gravity, m.wallX })
      assert.same({ true, "lawn", true, false, false }, { m.grounded, m.groundData, m.onWall, m.onSteep, m.onCeiling })
      assert.same({ true, false }, { m:inSensor("pool"), m:inSensor("lava") })
      assert.same({ true, false }, { m:fits(-1, 0, 0), m:fits(0.1, 0, 0) })
      near(2 / 4, (m:raycast(m.x, 2, m.z, 0, -4, 0)))
      near(1.9 / 4, (m:sweep(surefoot.newSphere(0.1), m.x, 2, m.z, 0, -4, 0)))
    end)
  end)

  it("are told of leaving the ground, of hits, of landing and of a crush", function()
    local scene, hero = standing()
    local log = {}
    local function note(name)
      return function(_, _, _, x, y)
        log[name] = log[name] or { x, y }
      end
    end
    local hooks =
      { onLeaveGround = note("left"), onLand = note("landed"), onHit = note("hit"), onCrush = note("crushed") }
    hero:addPolicy(Scene.merge({ name = "listener" }, hooks))
    Scene.tap(hero, "jump")
    scene:ticks(2)
    assert.same({ left = {} }, log)
    scene:run(1)
    near(math.sqrt(2 * GRAVITY), log.landed, GRAVITY / 60)
    near({ 0, 1 }, log.hit)
    scene:kinematic({ 9, 1, 9 }, { 0, 2.5, 0 }):setVelocity(0, -2, 0)
    scene:run(0.25)
    assert.truthy(log.crushed)
  end)
end)

describe("the default policies", function()
  it("speed up and brake at their rates, whatever the tick rate", function()
    for _, hz in ipairs({ 10, 250 }) do
      local scene, hero = standing({ walk = { speed = 3, acceleration = 9, braking = 4 } }, { hz = hz })
      hero:setMove(1, 0, 0)
      scene:run(1)
      near(3 - 3 ^ 2 / (2 * 9), (hero:getPosition()))
      hero:setMove(0, 0, 0)
      scene:run(1)
      near(2.5 + 3 ^ 2 / (2 * 4), (hero:getPosition()))
    end
  end)

  it("steer in the air by airControl, and never take away speed along the wish", function()
    local scene = Scene.new()
    local hero = scene:character({ 0, 0, 0 }, { walk = { acceleration = 10, airControl = 0.2 } })
    hero:setMove(1, 0, 0)
    scene:run(0.5)
    near(1, (hero:getVelocity()))
    hero:setVelocity(20, 0, 0)
    scene:run(0.5)
    hero:setMove(0, 0, 0)
    scene:run(0.5)
    near(20, (hero:getVelocity()))
  end)

  it(
    "jump to the height asked for, whatever the tick rate and gravity",
    Scene.everyWay(function(way)
      for hz, height in pairs({ [30] = 2, [60] = 0.01, [400] = 0.5 }) do
        local changes = { jump = { height = height }, gravity = { rise = 1.5, fall = 3 } }
        local scene, hero = standing(changes, Scene.merge(way, { hz = hz }))
        Scene.tap(hero, "jump")
        -- The apex falls between two ticks, at most half a tick from one.
        near(height, scene:peak(hero, 0.6), 3 * GRAVITY / (8 * hz * hz))
      end
    end)
  )

  it("end a jump at a ceiling, and cut one whose button is let go", function()
    local scene, hero = standing({ jump = { cut = 0.5 } })
    hero:setAction("jump", true)
    scene:ticks(6)
    hero:setAction("jump", false)
    local height, speed = scene:at(hero)[2], select(2, hero:getVelocity())
    near(height + (speed / 2) ^ 2 / (2 * GRAVITY), scene:peak(hero, 1), 1e-3)
    scene:block(-9, 2, -9, 9, 3, 9)
    hero:setAction("jump", true)
    scene:ticks(3)
    near({ 2 - 1.84, 0 }, { scene:at(hero)[2], (select(2, hero:getVelocity())) })
  end)

  it("forgive a press that is late or early, within coyoteTime and bufferTime", function()
    for ticks, isForgiven in pairs({ [4] = true, [9] = false }) do
      local scene, hero, floor = standing({ jump = { coyoteTime = 0.1, bufferTime = 0.1 } })
      floor:setEnabled(false)
      scene:ticks(ticks)
      Scene.tap(hero, "jump")
      assert.equal(isForgiven, scene:peak(hero, 1) > 0.5)
      floor:setEnabled(true)
      hero:teleport(0, GRAVITY * (ticks / 60) ^ 2 / 2, 0)
      Scene.tap(hero, "jump")
      assert.equal(isForgiven, scene:peak(hero, 1) > 0.5)
    end
  end)

  it("fall no faster than maxFallSpeed", function()
    local scene = Scene.new()
    local hero = scene:character({ 0, 0, 0 }, { gravity = { fall = 2, maxFallSpeed = 5 } })
    scene:run(1)
    near({ -5, -5 + 5 ^ 2 / (4 * GRAVITY) }, { select(2, hero:getVelocity()), scene:at(hero)[2] })
  end)
end)
