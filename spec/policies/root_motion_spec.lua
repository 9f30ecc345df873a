local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local function play(hero, keys)
  local state = hero:getPolicyState("rootMotion")
  for key, value in pairs(keys) do
    state[key] = state[key] + value
  end
end

describe("rootMotion", function()
  it(
    "covers the displacement at a steady speed, with +Z ahead and +X to the left, and then stops",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion")
      scene:call(hero, "setLook", 1, -5, 0)
      play(hero, { x = 1, y = 7, z = 3, time = 1 })
      scene:run(0.5)
      assert.equal("rootMotion", hero:getMode())
      near({ 1.5, 0, -0.5 }, scene:at(hero))
      scene:run(1)
      assert.equal("ground", hero:getMode())
      near({ 3, 0, -1 }, scene:at(hero))
    end)
  )

  it(
    "adds up parts that the game gives at a rate of its own",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion")
      scene:call(hero, "setLook", 0, 0, 1)
      for _ = 1, 10 do
        play(hero, { z = 0.2, time = 0.07 })
        scene:run(0.05)
      end
      scene:run(1)
      near({ 0, 0, 2 }, scene:at(hero))
    end)
  )

  it(
    "stops at a wall",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion")
      scene:block(1, 0, -5, 2, 3, 5)
      scene:call(hero, "setLook", 1, 0, 0)
      play(hero, { z = 3, time = 0.5 })
      scene:run(1)
      near({ 1 - Scene.REACH, 0, 0 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "falls as it plays",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "rootMotion")
      scene:call(hero, "setLook", 1, 0, 0)
      play(hero, { y = 5, z = 2, time = 1 })
      scene:run(1)
      near({ 2, -Scene.GRAVITY * (1 + scene.dt) ^ 2 / 2, 0 }, scene:at(hero))
    end)
  )

  it(
    "follows the animation's height in the world's axes, if asked to",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion", { falls = false, frame = "world" })
      local x, y, z = scene:toWorld(1, 2, 3)
      play(hero, { x = x, y = y, z = z, time = 0.5 })
      scene:run(0.5)
      near({ 1, 2, 3 }, scene:at(hero))
    end)
  )

  it(
    "keeps a fraction of its last speed",
    everyWay(function(scene)
      local hero = support.hero(scene, { 0, 0, 0 }, "rootMotion", { keepSpeed = 0.25 })
      scene:call(hero, "setLook", 1, 0, 0)
      play(hero, { z = 2, time = 0.5 })
      scene:run(1.5)
      near({ 3, 0, 0 }, scene:at(hero))
    end, { gravity = 0 })
  )

  it(
    "turns the facing direction to the left, and moves in it",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion")
      scene:call(hero, "setLook", 1, 0, 0)
      support.add(hero, "face")
      play(hero, { turn = math.pi / 2, time = 0.5 })
      scene:run(0.6)
      near({ 0, 0, -1 }, support.stateVector(scene, hero, "face"))
      play(hero, { z = 1 })
      scene:ticks(1)
      near({ 0, 0, -1 }, scene:at(hero))
    end)
  )

  it(
    "drops the rest when a stun interrupts it",
    everyWay(function(scene)
      local hero = support.onFloor(scene, "rootMotion")
      support.add(hero, "knockback", { friction = 1e7 })
      scene:call(hero, "setLook", 1, 0, 0)
      play(hero, { z = 2, time = 1 })
      scene:run(0.5)
      hero:getPolicyState("knockback").stun = 0.1
      scene:run(1)
      near({ 1, 0, 0 }, scene:at(hero))
    end)
  )

  it(
    "vaults relative to moving ground, and lands where it would on still ground",
    everyWay(function(scene)
      local deck = scene:floor({ type = "kinematic" })
      local hero = support.hero(scene, { 0, 0, 0 }, "rootMotion", { falls = false }, { walk = { airBraking = 3 } })
      scene:call(deck, "setVelocity", 10, 1, 0)
      scene:call(hero, "setLook", 0, 0, 1)
      scene:run(0.5)
      play(hero, { y = 1, z = 2, time = 0.5 })
      scene:run(0.5)
      near({ 10, 1 + 1, 2 }, scene:at(hero))
      scene:run(1)
      near({ 20, 2, 2 }, scene:at(hero), 1e-4)
    end)
  )
end)
