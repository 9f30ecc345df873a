local Scene = require("spec.support.scene")

local everyWay, near = Scene.everyWay, Scene.near

describe("a body that catches up with a moving wall", function()
  -- The wall moves away at 3 m/s, and the body runs into it.
  local function chase(scene)
    local body = scene:controller({ 0, 0, 0 })
    scene:call(scene:kinematic({ 1, 9, 9 }, { 1, 0, 0 }), "setVelocity", 3, 0, 0)
    scene:ticks(2)
    body:advance(0.1, scene:toWorld(10, 0, 0))
    return body
  end

  it(
    "keeps the wall's speed, on the ground or in the air",
    everyWay(function(way)
      local onGround, inAir = Scene.new(way), Scene.new(way)
      onGround:floor()
      near({ 3, 0, 0 }, onGround:get(chase(onGround), "getVelocity"))
      near({ 3, 0, 0 }, inAir:get(chase(inAir), "getVelocity"))
    end)
  )

  it(
    "gains on its own moving ground only as fast as the wall does",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:call(scene:floor({ type = "kinematic" }), "setVelocity", 2, 0, 0)
      near({ 1, 0, 0 }, scene:get(chase(scene), "getRelativeVelocity"))
    end)
  )
end)

describe("a body that arrives on a moving platform", function()
  -- The speed that onLand is given, for a character that falls at a steady speed to a lift that rises at 2 m/s.
  local function impactSpeed(scene, gap, fallSpeed)
    local impact
    local function onLand(_, _, _, speed)
      impact = speed
    end
    local hero = scene:character({ 0, gap, 0 }, nil, { policies = { { name = "listener", onLand = onLand } } })
    scene:call(hero, "setVelocity", 0, -fallSpeed, 0)
    scene:call(scene:floor({ type = "kinematic" }), "setVelocity", 0, 2, 0)
    scene:ticks(2)
    return impact
  end

  it(
    "lands with the speed of the two together, whichever of them closes the gap",
    everyWay(function(way)
      -- In each tick the lift rises by 2/60 m, and then the character falls by 3/60 m.
      near(5, impactSpeed(Scene.new(way), 6 / 60, 3), nil, "the lift")
      near(5, impactSpeed(Scene.new(way), 9 / 60, 3), nil, "the character")
    end)
  )
end)
