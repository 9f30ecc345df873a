local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local SLIDE = { minSpeed = 3, boost = 2, friction = 3, exitSpeed = 1, steering = 2, height = 0.9 }

-- A character that has begun to run, and presses the button.
local function slider(scene, position, settings)
  local hero = support.hero(scene, position, "slide", Scene.merge(SLIDE, settings))
  scene:steer(hero, 0)
  scene:ticks(2)
  hero:setAction("crouch", true)
  return hero
end

describe("slide", function()
  it(
    "gains its boost, and loses speed steadily, whatever the input along it",
    everyWay(function(scene)
      scene:floor()
      local hero = slider(scene, { 0, 0, 0 })
      local slides, from = support.listenFor(hero, "slide"), scene:position(hero)
      scene:run(1)
      assert.equal("slide", hero:getMode())
      near({ from + 6 - 3 / 2, 0, 0 }, scene:at(hero))
      near((6 - 1) / 3 - 1 + scene.dt, support.runUntilMode(scene, hero, "ground"), 1.01 * scene.dt)
      assert.same({ true }, slides)
    end)
  )

  it(
    "speeds up down a slope by g sin θ, less friction",
    everyWay(function(scene)
      scene:ramp(-30)
      local hero = slider(scene, { 0, scene:restOnRamp(30), 0 })
      local from = scene:position(hero)
      scene:run(1)
      near(from + (6 + (Scene.GRAVITY / 2 - 3) / 2) * math.cos(math.rad(30)), (scene:position(hero)))
    end)
  )

  it(
    "gains no speed past maxSpeed",
    everyWay(function(scene)
      scene:ramp(-30)
      local hero = slider(scene, { 0, scene:restOnRamp(30), 0 }, { maxSpeed = 7 })
      scene:run(2)
      near(7 * math.cos(math.rad(30)), scene:get(hero, "getVelocity")[1], Scene.GRAVITY * scene.dt)
    end)
  )

  it(
    "is steered sideways",
    everyWay(function(scene)
      scene:floor()
      local hero = slider(scene, { 0, 0, 0 })
      scene:steer(hero, 90)
      scene:ticks(1)
      near({ 6 - 3 * scene.dt, 0, 2 * scene.dt }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "passes under a low roof, and stands up only beyond it",
    everyWay(function(scene)
      scene:floor()
      scene:block(1, 1, -5, 6, 3, 5)
      local hero = slider(scene, { 0, 0, 0 })
      scene:run(0.5)
      hero:setAction("crouch", false)
      scene:ticks(2)
      assert.equal("ground", hero:getMode())
      near(0.9, hero:getHeight())
      scene:run(1.5)
      near(Scene.HEIGHT, hero:getHeight())
    end)
  )

  it(
    "needs minSpeed, a new press, and the end of its cooldown",
    everyWay(function(scene)
      scene:floor()
      local hero = slider(scene, { 0, 0, 0 }, { minSpeed = 4.1, cooldown = 0.5 })
      local function modeAfterPress()
        hero:setAction("crouch", false)
        scene:ticks(2)
        hero:setAction("crouch", true)
        scene:ticks(1)
        return hero:getMode()
      end
      assert.equal("ground", modeAfterPress())
      hero:getPolicy("slide").minSpeed = 3.9
      scene:ticks(2)
      assert.equal("ground", hero:getMode())
      assert.equal("slide", modeAfterPress())
      assert.equal("ground", modeAfterPress())
      scene:run(0.5)
      assert.equal("slide", modeAfterPress())
    end)
  )

  it(
    "keeps its speed in a jump, and stands up when it is removed",
    everyWay(function(scene)
      scene:floor()
      local hero = slider(scene, { 0, 0, 0 }, { friction = 0 })
      scene:ticks(2)
      hero:removePolicy("slide")
      near(Scene.HEIGHT, hero:getHeight())
      support.add(hero, "slide", Scene.merge(SLIDE, { friction = 0, boost = 0 }))
      hero:setAction("crouch", false)
      hero:setAction("crouch", true)
      scene:ticks(2)
      Scene.tap(hero, "jump")
      scene:run(0.3)
      assert.equal("air", hero:getMode())
      near(6, scene:get(hero, "getVelocity")[1])
    end)
  )

  it("leaves standing up to a crouch that began during it, if it is removed", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene, "slide", { action = "slide", minSpeed = 1, friction = 0 })
    support.add(hero, "crouch")
    scene:steer(hero, 0)
    scene:ticks(2)
    local function heightAfter(action, isDown)
      hero:setAction(action, isDown)
      scene:ticks(2)
      return hero:getHeight()
    end
    assert.are.same(
      { 1, 1, 1 },
      { heightAfter("slide", true), heightAfter("crouch", true), heightAfter("crouch", false) }
    )
    heightAfter("crouch", true)
    hero:removePolicy("slide")
    assert.are.same({ 1, Scene.HEIGHT }, { hero:getHeight(), heightAfter("crouch", false) })
  end)
end)
