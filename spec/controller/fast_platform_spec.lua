-- Bodies in the air near fast platforms, and on decks that pitch and roll.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near, GRAVITY = support.everyWay, Scene.near, Scene.GRAVITY

describe("a jump from a fast platform", function()
  for _, velocity in ipairs({ { 0, 30, 0 }, { 0, -30, 0 }, { -20, 8, 5 } }) do
    it(
      ("has its usual arc over the platform, at %d, %d, %d m/s"):format(velocity[1], velocity[2], velocity[3]),
      everyWay(function(scene)
        -- A wall of the cabin is just behind the body.
        local floor = { shape = "box", size = { 4, 0.2, 4 }, position = { 0, -0.1, 0 } }
        local wall = { shape = "box", size = { 0.2, 4, 4 }, position = { Scene.REACH + 0.11, 2, 0 } }
        local cabin = scene:add("Compound", { parts = { floor, wall }, type = "kinematic" })
        local hero = support.hero(scene, { 0, 0, 0 })
        scene:call(cabin, "setVelocity", velocity[1], velocity[2], velocity[3])
        scene:run(0.1)
        Scene.tap(hero, "jump")
        scene:run(1, function(tick)
          local time, at, origin = tick * scene.dt, scene:at(hero), scene:at(cabin)
          local height = math.max(math.sqrt(2 * GRAVITY) * time - GRAVITY * time ^ 2 / 2, 0)
          near({ 0, height, 0 }, { at[1] - origin[1], at[2] - origin[2], at[3] - origin[3] }, 1e-5, "tick " .. tick)
        end)
      end)
    )
  end
end)

describe("a deck that pitches and rolls", function()
  it(
    "keeps its rider's axis over one spot",
    Scene.everyWay(function(options)
      local scene = Scene.new(options)
      local deck = scene:add("Compound", {
        parts = { { shape = "box", size = { 20, 0.4, 20 }, position = { 0, -0.2, 0 } } },
        type = "kinematic",
      })
      local hero, rotation = support.hero(scene, { 2, 0, 1 }), nil
      for tick = 1, 240 do
        local angle = tick / 60 * math.pi
        rotation = Scene.turn(20 * math.min(tick / 30, 1), math.cos(angle), 0, math.sin(angle))
        scene:moveTo(deck, { 0, 0, 0 }, rotation)
        scene:ticks(1)
      end
      local x, _, z = Scene.rotate(rotation, 2, 0, 1)
      near({ x, false, z }, scene:at(hero), 1e-5)
    end)
  )
end)
