local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

-- Runs a case upright and tilted, with the mod where its phase says, or else just before gravity.
local function withMod(name, height, case)
  return function()
    for _, tilted in ipairs({ false, true }) do
      local scene = Scene.new({ tilted = tilted })
      scene:floor()
      local hero = scene:character({ 0, height, 0 })
      local mod = assert(surefoot.loadPolicyFile("examples/mods/" .. name .. ".lua"))
      hero:addPolicy(mod, mod.phase and "auto" or { before = "gravity" })
      local copy = hero:getPolicy(name)
      case(scene, hero, copy)
      assert.is_nil(copy.switchedOff)
    end
  end
end

describe("the example mod", function()
  it(
    "glide sinks at a steady speed",
    withMod("glide", 20, function(scene, hero, mod)
      hero:setAction("jump", true)
      scene:run(2)
      Scene.near({ 0, -mod.sinkSpeed, 0 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "bounce comes back to the height times the square of its restitution",
    withMod("bounce", 5, function(scene, hero, mod)
      scene:run(1.1)
      -- The landing speed is known to within one tick of gravity.
      Scene.near(5 * mod.restitution ^ 2, scene:peak(hero, 1), 0.1)
    end)
  )

  it(
    "jetpack gives its thrust for as long as a tank lasts",
    withMod("jetpack", 0, function(scene, hero, mod)
      scene:ticks(1)
      hero:setAction("jump", true)
      scene:run(2)
      local speed = math.sqrt(2 * Scene.GRAVITY) + mod.thrust * mod.tank - 2 * Scene.GRAVITY
      Scene.near({ 0, speed, 0 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "vault gets onto a wall within its reach, and stays at the foot of a higher one",
    withMod("vault", 0, function(scene, hero)
      scene:block(1, 0, -5, 9, 1.5, 5)
      scene:block(5, 0, -5, 9, 3.2, 5)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(3)
      Scene.near({ 5 - Scene.REACH, 1.5, 0 }, scene:get(hero, "getPosition"))
      assert.is_true(scene:drift(hero, 1) < 1e-6)
    end)
  )

  it(
    "glide lets a swimmer float",
    withMod("glide", 20, function(scene, hero)
      scene:block(-9, 0, -9, 9, 19, 9, { sensor = true, name = "water" })
      hero:addPolicy(surefoot.policies.swim(), "auto")
      hero:setAction("jump", true)
      scene:run(10)
      Scene.near({ 0, 19 - 0.7 * Scene.HEIGHT, 0 }, scene:at(hero), 1e-3)
    end)
  )

  it(
    "boots make a wall the floor, and turn back when they are removed",
    withMod("boots", 0, function(scene, hero)
      scene:block(1, 0, -5, 2, 50, 5)
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      scene:call(hero, "setMove", 0, 1, 0)
      scene:runOnGround(hero, 1)
      Scene.near({ -1, 0, 0 }, scene:get(hero, "getUp"))
      Scene.near({ 0, Scene.SPEED, 0 }, scene:get(hero, "getVelocity"))
      Scene.near(1, scene:position(hero), 1e-4)
      hero:removePolicy("boots")
      Scene.near({ 0, 1, 0 }, scene:get(hero, "getUp"))
    end)
  )
end)

describe("the playground", function()
  it("puts a mod where its phase and its priority say", function()
    local mod = assert(surefoot.loadPolicy("return { name = 'mod', phase = 'jump', priority = 30, tick = print }"))
    local hero = surefoot.newWorld():newCharacter()
    dofile("examples/playground/loadout.lua").new({ { isOn = true, policy = mod } }):applyTo(hero)
    assert.matches("walk mod jump", table.concat(hero:getPolicyNames(), " "))
  end)
end)
