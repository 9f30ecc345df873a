local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local SWIM = { speed = 3, drag = 5, buoyancy = 0.5, wadeDepth = 0.5, floatDepth = 0.7, jumpHeight = 0.6 }
local AFLOAT = -0.7 * Scene.HEIGHT

-- The surface is at y = 0.
local function inWater(scene, y, settings)
  scene:add("Box", { size = { 60, 40, 60 }, position = { 0, -20, 0 }, sensor = true, name = "water" })
  local hero = scene:character({ 0, y, 0 })
  support.add(hero, "swim", Scene.merge(SWIM, settings))
  return hero
end

describe("swim", function()
  it(
    "approaches the input's velocity exponentially, in all three axes",
    everyWay(function(scene)
      local hero = inWater(scene, -10, { buoyancy = 0 })
      scene:call(hero, "setMove", 0.6, -0.8, 0)
      scene:run(1)
      local distance = 3 * (1 - (1 - math.exp(-5)) / 5)
      near({ 0.6 * distance, -10 - 0.8 * distance, 0 }, scene:get(hero, "getPosition"))
    end)
  )

  it(
    "stops a dive within its speed over the drag",
    everyWay(function(scene)
      local hero = inWater(scene, -5, { buoyancy = 0 })
      scene:call(hero, "setVelocity", 0, -20, 0)
      scene:run(2)
      near(-5 - 4 * (1 - math.exp(-10)), support.height(scene, hero))
    end)
  )

  it(
    "drifts up, and floats without bobbing",
    everyWay(function(scene)
      local hero = inWater(scene, -2.5)
      near(AFLOAT, scene:peak(hero, 7), 0.001)
      near(AFLOAT, support.height(scene, hero), 0.001)
    end)
  )

  it(
    "stays in the water when it swims up against the surface",
    everyWay(function(scene)
      local hero = inWater(scene, -5)
      scene:call(hero, "setMove", 0, 1, 0)
      assert.is_true(scene:peak(hero, 6) < -0.5 * Scene.HEIGHT)
      near(AFLOAT, support.height(scene, hero), 0.001)
    end)
  )

  it(
    "leaps until its foot is jumpHeight above the surface",
    everyWay(function(scene)
      local hero = inWater(scene, AFLOAT)
      Scene.tap(hero, "jump")
      near(0.6, scene:peak(hero, 1), support.apexTolerance(scene))
    end)
  )

  it(
    "climbs out on a bank with jump held",
    everyWay(function(scene)
      local hero = inWater(scene, -3)
      scene:block(1, -9, -9, 40, 0.3, 9)
      hero:setAction("jump", true)
      scene:call(hero, "setMove", 1, 0, 0)
      support.land(scene, hero)
      scene:run(0.5)
      near(0.3, support.height(scene, hero))
    end)
  )

  it(
    "wades through the shallows at walking speed",
    everyWay(function(scene)
      scene:block(-9, -2, -9, 9, -0.8, 9)
      local hero = inWater(scene, -0.8)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      near({ 4, -0.8, 0 }, scene:get(hero, "getPosition"))
      near(0.8 / 1.8, hero:getPolicyState("swim").immersion)
    end)
  )
end)

describe("water that flows", function()
  it(
    "carries a swimmer by its surface velocity and its own motion, times flow",
    everyWay(function(scene)
      local keys = { size = { 60, 40, 60 }, type = "kinematic", sensor = true, name = "water" }
      local water = scene:add("Box", keys)
      local hero = scene:character({ 0, 0, 0 })
      support.add(hero, "swim", Scene.merge(SWIM, { buoyancy = 0, flow = 0.5 }))
      scene:call(water, "setSurfaceVelocity", 4, -2, 0)
      scene:call(water, "setVelocity", 0, 0, 6)
      scene:run(1)
      local time = 1 - (1 - math.exp(-5)) / 5
      near({ 2 * time, -time, 3 * time }, scene:at(hero))
    end)
  )
end)
