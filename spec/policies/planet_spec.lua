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
    "keeps a body on a sphere so small that its run would be an orbit",
    everyWay(function(scene)
      local radius = 0.9 * Scene.SPEED ^ 2 / Scene.GRAVITY
      scene:add("Sphere", { radius = radius })
      local hero = support.hero(scene, { 0, radius, 0 }, "planet", { points = { { 0, 0, 0 } } })
      local function steer()
        local x, y = scene:position(hero)
        scene:call(hero, "setMove", y / radius, -x / radius, 0)
      end
      steer()
      scene:runOnGround(hero, 2, steer)
      near(radius, length(scene:at(hero)), (Scene.SPEED * scene.dt) ^ 2 / radius + 1e-4)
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
    "does not turn back because the turn took the body out of a field that only its head touched",
    everyWay(function(scene)
      local sideways = { size = { 50, 50, 50 }, position = { 0, 26.7, 0 }, rotation = Scene.turn(90, 1, 0, 0) }
      scene:add("Box", Scene.merge(sideways, { sensor = true, name = "gravity" }))
      local hero = support.hero(scene, { 0, 0, 0 }, "planet")
      scene:run(0.2, function()
        near({ 0, 0, 1 }, scene:get(hero, "getUp"))
      end)
      scene:call(hero, "setVelocity", 0, -1, 0)
      hero:removePolicy("walk")
      scene:run(0.2) -- The field ends 0.78 above the body's middle, and lets go at 1.2 * 0.92.
      near({ 0, 0, 1 }, scene:get(hero, "getUp"))
      scene:run(0.2)
      near({ 0, 1, 0 }, scene:get(hero, "getUp"))
    end, { gravity = 0 })
  )

  it(
    "turns once when it walks into a field that leans it back out",
    everyWay(function(scene)
      scene:floor()
      local leaning = { radius = 20, position = { 22, 1.7, 0 }, rotation = Scene.turn(30, 0, 0, 1) }
      scene:add("Sphere", Scene.merge(leaning, { sensor = true, name = "gravity" }))
      local hero, turns, lastX = support.hero(scene, { 0, 0, 0 }, "planet"), 0, 0
      scene:call(hero, "setMove", 0.3, 0, 0)
      scene:run(3, function()
        local x = scene:get(hero, "getUp")[1]
        turns, lastX = turns + (math.abs(x - lastX) > 0.1 and 1 or 0), x
      end)
      near({ 1, -0.5 }, { turns, lastX })
    end)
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
