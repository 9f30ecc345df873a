local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local TOP = 5
-- It hangs a twentieth of its radius from the wall, with its head level with the edge.
local HANG = { 1 - Scene.REACH - Scene.RADIUS / 20, TOP - Scene.HEIGHT }

local function addLedge(scene, keys)
  return scene:block(1, 0, -3, 4, TOP, 3, keys)
end

-- A character that falls beside the ledge, and steers at it for half a second.
local function catcher(scene, settings)
  local hero = scene:character({ 0.5, TOP - 1.5, 0 })
  support.add(hero, "ledgeGrab", settings)
  scene:steer(hero, 0)
  scene:run(0.5)
  hero:setMove(0, 0, 0)
  return hero
end

describe("ledgeGrab", function()
  it(
    "catches a ledge that it steers at, and hangs still, facing it",
    everyWay(function(scene)
      addLedge(scene)
      local hero = catcher(scene)
      support.add(hero, "face")
      scene:run(1)
      assert.equal("hang", hero:getMode())
      near({ HANG[1], HANG[2], 0 }, scene:at(hero))
      near({ 0, 0, 0 }, scene:get(hero, "getVelocity"))
      near({ 1, 0, 0 }, support.stateVector(scene, hero, "face"))
    end)
  )

  it(
    "does not miss a ledge in a fast fall",
    everyWay(function(scene)
      addLedge(scene)
      local hero = scene:character({ 0.67, TOP + 3, 0 })
      support.add(hero, "ledgeGrab")
      scene:call(hero, "setVelocity", 0, -50, 0)
      scene:call(hero, "setMove", 0.45, 0, 0)
      hero:removePolicy("walk")
      scene:run(0.7)
      near({ HANG[1], HANG[2], 0 }, scene:at(hero))
    end)
  )

  it(
    "falls past with no input, with input along the wall, and with crouch held",
    everyWay(function(scene)
      addLedge(scene)
      for _, input in ipairs({ { 0, 0 }, { 0.2, 0.6 }, { 1, 0, crouch = true } }) do
        local hero = support.hero(scene, { 0.6, TOP - 1.5, 0 }, "ledgeGrab")
        scene:call(hero, "setMove", input[1], 0, input[2])
        hero:setAction("crouch", input.crouch or false)
        scene:run(0.7, function()
          assert.equal("air", hero:getMode())
        end)
        hero:destroy()
      end
    end)
  )

  it(
    "does not catch a top that is too steep to stand on, or another body",
    everyWay(function(scene)
      scene:add("Hull", { points = { { 1, 0, -3 }, { 1, 0, 3 }, { 1, TOP, -3 }, { 1, TOP, 3 }, { 2, TOP + 3, 0 } } })
      assert.equal("air", catcher(scene):getMode())
      scene.world:destroy()
      scene = Scene.new(scene.options)
      scene:controller({ 1.3, TOP - Scene.HEIGHT, 0 }, { shape = "box" })
      assert.equal("air", catcher(scene):getMode())
    end)
  )

  it(
    "shuffles at shuffleSpeed, until its leading hand reaches the end",
    everyWay(function(scene)
      addLedge(scene)
      local hero = catcher(scene, { shuffleSpeed = 2 })
      scene:steer(hero, 90)
      scene:run(1)
      near({ HANG[1], HANG[2], 2 }, scene:at(hero))
      scene:run(1)
      assert.equal("hang", hero:getMode())
      near(3 - Scene.RADIUS / 2 - scene.dt, select(3, scene:position(hero)), scene.dt + 1e-6)
    end)
  )

  it(
    "stops its shuffle at a wall",
    everyWay(function(scene)
      addLedge(scene)
      scene:block(-3, 0, -3, 1, TOP - 1, -1)
      local hero = catcher(scene)
      scene:steer(hero, -90)
      scene:run(1)
      assert.equal("hang", hero:getMode())
      near({ HANG[1], HANG[2], -1 + Scene.REACH }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "climbs up and then forward at climbSpeed, and stands on top",
    everyWay(function(scene)
      addLedge(scene)
      local hero = catcher(scene, { climbSpeed = 2 })
      Scene.tap(hero, "jump")
      scene:run(0.5)
      assert.equal("mantle", hero:getMode())
      near({ HANG[1], HANG[2] + 1, 0 }, scene:at(hero))
      scene:run(1)
      assert.equal("ground", hero:getMode())
      near({ 1 + Scene.RADIUS / 2, TOP, 0 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "does not climb where there is no room",
    everyWay(function(scene)
      addLedge(scene)
      scene:block(1, TOP + 1, -3, 4, TOP + 2, 3)
      local hero = catcher(scene)
      Scene.tap(hero, "jump")
      near(0, scene:drift(hero, 0.5))
      assert.equal("hang", hero:getMode())
    end)
  )

  it(
    "drops with crouch, and does not catch the same ledge again",
    everyWay(function(scene)
      addLedge(scene)
      local hero = catcher(scene)
      Scene.tap(hero, "crouch")
      scene:steer(hero, 0)
      scene:run(0.5)
      near(HANG[2] - Scene.GRAVITY / 8, support.height(scene, hero))
    end)
  )

  it(
    "moves with the ledge, and keeps its velocity when the ledge is destroyed",
    everyWay(function(scene)
      local ledge = addLedge(scene, { type = "kinematic" })
      local hero = catcher(scene)
      scene:call(ledge, "setVelocity", -2, 1, 3)
      scene:run(1)
      near({ HANG[1] - 2, HANG[2] + 1, 3 }, scene:at(hero), 1e-4)
      ledge:destroy()
      scene:run(0.5)
      near({ -2, 1 - Scene.GRAVITY / 2, 3 }, scene:get(hero, "getVelocity"), 1e-3)
    end)
  )

  it(
    "climbs onto a ledge that moves",
    everyWay(function(scene)
      local ledge = addLedge(scene, { type = "kinematic" })
      local hero = catcher(scene)
      scene:call(ledge, "setVelocity", 2, -1, 1)
      Scene.tap(hero, "jump")
      scene:run(1.5)
      near({ 1 + Scene.RADIUS / 2 + 3, TOP - 1.5, 1.5 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "goes round with a ledge that turns",
    everyWay(function(scene)
      local ledge = addLedge(scene, { type = "kinematic" })
      local hero = catcher(scene)
      scene:call(ledge, "setAngularVelocity", 0, math.pi / 2, 0)
      scene:run(1)
      assert.equal("hang", hero:getMode())
      near({ 2.5, HANG[2], 2.5 - HANG[1] }, scene:at(hero), scene.isBox and 0.01 or 1e-4)
    end)
  )

  it(
    "lets go of a ledge that tips over",
    everyWay(function(scene)
      local ledge = addLedge(scene, { type = "kinematic" })
      local hero = catcher(scene)
      scene:call(ledge, "setAngularVelocity", 0, 0, 1)
      near(math.pi / 4, support.runUntilMode(scene, hero, "air"), 0.02 + scene.dt)
    end)
  )

  it("climbs onto a ledge that rises by more than the skin in each tick", function()
    for _, shape in ipairs({ "box", "capsule" }) do
      for _, speed in ipairs({ 1.5, 5 }) do
        local scene = Scene.new({ shape = shape, hz = 30 })
        local ledge = addLedge(scene, { type = "kinematic" })
        local hero = catcher(scene)
        scene:call(ledge, "setVelocity", 0, speed, 0)
        Scene.tap(hero, "jump")
        scene:run(1.5)
        near({ 1 + Scene.RADIUS / 2, TOP + 1.5 * speed, 0 }, scene:at(hero), 1e-4, shape)
      end
    end
  end)

  for _, degrees in ipairs({ 5, -30, 40 }) do
    it(
      ("climbs onto an edge that slopes by %d degrees along its length"):format(degrees),
      everyWay(function(scene)
        scene:slab({ 31, TOP, 0 }, Scene.turn(degrees, 1, 0, 0))
        local hero = catcher(scene)
        Scene.tap(hero, "jump")
        scene:run(1.5)
        local x, y, z = scene:position(hero)
        local top = TOP - z * math.tan(math.rad(degrees))
        assert.is_true(hero:isGrounded() and x > 1)
        near(top + scene:restOnRamp(math.abs(degrees)), y, 1e-4)
      end)
    )
  end

  it(
    "catches a ledge aboard a lift that rises faster than the body falls",
    everyWay(function(scene)
      local floor = scene:block(-9, -1, -9, 9, 0, 9, { type = "kinematic" })
      local ledge = scene:block(1, 0, -3, 4, 2.8, 3, { type = "kinematic" })
      local hero = support.hero(scene, { 0.6, 0, 0 }, "ledgeGrab")
      scene:call(floor, "setVelocity", 0, 6, 0)
      scene:call(ledge, "setVelocity", 0, 6, 0)
      scene:run(0.5)
      scene:steer(hero, 0)
      Scene.tap(hero, "jump")
      scene:run(1.5)
      assert.equal("hang", hero:getMode())
      near({ HANG[1], 2.8 - Scene.HEIGHT + 6 * 2, 0 }, scene:at(hero), 1e-4)
    end)
  )
end)
