local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

describe("crouch", function()
  it(
    "crawls through a gap, and stands only once it is out",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "crouch", { height = 1, speedScale = 0.5 })
      scene:block(1, 1.1, -5, 3, 3, 5)
      hero:setAction("crouch", true)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      hero:setAction("crouch", false)
      scene:run(0.5)
      near({ 3, 0, 0 }, scene:get(hero, "getPosition"))
      near(1, hero:getHeight())
      scene:run(0.5)
      near(1.8, hero:getHeight())
      -- It has room 0.32 m, and so 0.16 s, past the end.
      near(3.32 + 4 * 0.34, (scene:position(hero)), 2 * scene.dt + 1e-6)
    end)
  )

  it(
    "tucks its feet up in the air, and lets them down again",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "crouch", { height = 1, tuck = true })
      hero:setAction("crouch", true)
      scene:ticks(1)
      near(0.8, support.height(scene, hero))
      hero:setAction("crouch", false)
      scene:ticks(1)
      near({ 0, 1.8 }, { support.height(scene, hero), hero:getHeight() })
    end, { gravity = 0 })
  )

  it("stands up when it is removed or replaced", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene)
    hero:setAction("crouch", true)
    for method, argument in pairs({ removePolicy = "crouch", setPolicies = Scene.policies() }) do
      support.add(hero, "crouch", { height = 1 })
      support.add(hero, "dash")
      scene:ticks(1)
      hero:removePolicy("dash")
      near(1, hero:getHeight())
      hero[method](hero, argument)
      near(1.8, hero:getHeight())
    end
  end)

  it("never makes a capsule shorter than a ball, nor any body taller", function()
    for asked, wanted in pairs({ [0.1] = 0.6, [5] = 1.8 }) do
      local scene = Scene.new()
      local hero = support.onFloor(scene, "crouch", { height = asked })
      hero:setAction("crouch", true)
      scene:ticks(1)
      near(wanted, hero:getHeight())
    end
  end)
end)

describe("sprint", function()
  local function sprinter(scene)
    local hero = support.onFloor(scene, "crouch", { speedScale = 0.5 })
    support.add(hero, "sprint", { speedScale = 1.5 })
    scene:call(hero, "setMove", 1, 0, 0)
    return hero
  end

  it(
    "scales the speed, but not while crouching",
    everyWay(function(scene)
      local hero = sprinter(scene)
      hero:setAction("sprint", true)
      scene:run(1)
      near(6, (scene:position(hero)))
      hero:setAction("crouch", true)
      scene:run(1)
      near(8, (scene:position(hero)))
    end)
  )

  it(
    "cannot begin in the air",
    everyWay(function(scene)
      local hero = sprinter(scene)
      Scene.tap(hero, "jump")
      scene:ticks(1)
      hero:setAction("sprint", true)
      scene:run(0.5)
      near(4, scene:get(hero, "getVelocity")[1])
    end)
  )
end)
