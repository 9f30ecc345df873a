-- How the policies that launch a body deal with the speed that it has, and with what it meets.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near, GRAVITY = support.everyWay, Scene.near, Scene.GRAVITY

local function upwardSpeed(scene, hero)
  return scene:get(hero, "getVelocity")[2]
end

describe("a jump", function()
  it(
    "gains half its speed on a slope that the body already climbs faster",
    everyWay(function(scene)
      scene:ramp(45)
      local hero = scene:walker({ 0, scene:restOnRamp(45), 0 }, 8)
      scene:run(0.1)
      Scene.tap(hero, "jump")
      scene:ticks(1)
      local climb, jumpSpeed = 8 * math.sin(math.rad(45)), math.sqrt(2 * GRAVITY)
      near(climb + jumpSpeed / 2 - GRAVITY * scene.dt, upwardSpeed(scene, hero))
    end)
  )

  it(
    "that a ceiling has stopped has no speed left to cut",
    everyWay(function(scene)
      scene:block(-9, 2, -9, 9, 3, 9)
      local hero = support.onFloor(scene, nil, nil, { jump = { cut = 0.5 } })
      hero:setAction("jump", true)
      support.runUntil(scene, function()
        return upwardSpeed(scene, hero) < 1
      end)
      hero:setAction("jump", false)
      scene:ticks(1)
      near(-GRAVITY * scene.dt, upwardSpeed(scene, hero))
    end)
  )

  it(
    "in the air does not slow a faster rise",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "airJump", { height = 1 })
      scene:call(hero, "setVelocity", 0, 10, 0)
      Scene.tap(hero, "jump")
      scene:run(0.5)
      near(10 - GRAVITY * 0.5, upwardSpeed(scene, hero))
    end)
  )

  it("off a ladder cannot take hold again until regrabTime has passed", function()
    local scene = Scene.new()
    scene:add("Box", { size = { 1, 20, 1 }, sensor = true, name = "ladder" })
    local hero = support.hero(scene, { 0, 0, 0 }, "ladder", { speed = 2, jumpHeight = 0.5, regrabTime = 0.4 })
    hero:setMove(0, 1, 0)
    scene:run(0.1)
    Scene.tap(hero, "jump")
    scene:run(0.35)
    near(math.sqrt(2 * GRAVITY * 0.5) - GRAVITY * 0.35, upwardSpeed(scene, hero))
    scene:run(0.1)
    near(2, upwardSpeed(scene, hero))
  end)

  it("is no leap while the head is under water", function()
    local scene = Scene.new()
    scene:add("Box", { size = { 60, 60, 60 }, sensor = true, name = "water" })
    local hero = scene:character({ 0, 0, 0 })
    support.add(hero, "swim", { buoyancy = 0 })
    scene:ticks(1)
    Scene.tap(hero, "jump")
    near(0, scene:drift(hero, 0.5))
  end)
end)

describe("a dash", function()
  it(
    "through the air gains no height from a steep face",
    everyWay(function(scene)
      scene:ramp(60)
      local hero = scene:character({ -2, 0, 0 })
      support.add(hero, "dash", { speed = 18, duration = 1 })
      scene:call(hero, "setMove", 1, 0, 0)
      Scene.tap(hero, "dash")
      scene:run(0.5)
      near({ -scene:restOnRamp(60) / math.tan(math.rad(60)), 0, 0 }, scene:at(hero))
    end)
  )
end)
