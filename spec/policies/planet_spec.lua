local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function length(v)
  return math.sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2)
end

describe("planet", function()
  it(
    "lets a body walk round a sphere, in the time that its circumference takes",
    everyWay(function(scene)
      scene:add("Sphere", { radius = 5 })
      local hero = support.hero(scene, { 0, 5, 0 }, "planet", { points = { { 0, 0, 0 } } })
      local function steer()
        local x, y = scene:position(hero)
        scene:call(hero, "setMove", y, -x, 0)
      end
      steer()
      scene:runOnGround(hero, math.pi * 5 / Scene.SPEED, steer)
      near(5, length(scene:at(hero)), 0.01)
      near({ 0, -5, 0 }, scene:at(hero), 0.15)
      near({ 0, -1, 0 }, scene:get(hero, "getUp"), 0.05)
    end)
  )

  it(
    "pulls toward the nearest point within range",
    everyWay(function(scene)
      local points = { { scene:toWorld(30, 0.92, 0) }, { scene:toWorld(0, 0.92, -20) } }
      local hero = support.hero(scene, { 0, 0, 0 }, "planet", { points = points, range = 21 })
      scene:run(1 - scene.dt)
      near({ 0, 0, 1 }, scene:get(hero, "getUp"))
      near({ 0, 0, -Scene.GRAVITY }, scene:get(hero, "getVelocity"))
      hero:getPolicy("planet").range = 10
      scene:ticks(1)
      near({ 0, 1, 0 }, scene:get(hero, "getUp"))
    end)
  )

  it(
    "prefers a field to a planet's sensor, and that to a point, and turns back when it is removed",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "planet", { points = { { scene:toWorld(0, 9, 0) } } })
      near({ 0, -1, 0 }, scene:get(hero, "getUp"))
      scene:add("Sphere", { radius = 9, position = { 5, 0.92, 0 }, sensor = true, name = "planet" })
      scene:ticks(2)
      near({ -1, 0, 0 }, scene:get(hero, "getUp"))
      scene:add("Box", { size = { 9, 9, 9 }, rotation = Scene.turn(90, 1, 0, 0), sensor = true, name = "gravity" })
      scene:ticks(2)
      near({ 0, 0, 1 }, scene:get(hero, "getUp"))
      hero:removePolicy("planet")
      near({ 0, 1, 0 }, scene:get(hero, "getUp"))
    end, { gravity = 0 })
  )

  it(
    "waits until there is room to turn",
    everyWay(function(scene)
      scene:floor()
      local walls = { scene:block(-2, 0, -5, -0.4, 3, 5), scene:block(0.4, 0, -5, 2, 3, 5) }
      local hero = support.hero(scene, { 0, 0, 0 }, "planet", { points = { { scene:toWorld(1e6, 0, 0) } } })
      scene:ticks(3)
      near({ 0, 1, 0 }, scene:get(hero, "getUp"))
      walls[1]:destroy()
      walls[2]:destroy()
      scene:ticks(1)
      near({ -1, 0, 0 }, scene:get(hero, "getUp"), 1e-5)
    end)
  )
end)
