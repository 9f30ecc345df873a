local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local near = Scene.near

-- Puts a policy first in the list that takes over, and holds this velocity.
local function addWinch(hero, first, vx, vy, vz)
  local function tick(_, m)
    m.vx, m.vy, m.vz = vx, vy, vz
    m:takeOver()
  end
  hero:addPolicy({ name = "winch", tick = tick }, { before = first })
end

describe("a policy that takes over", function()
  local scene

  before_each(function()
    scene = Scene.new()
  end)

  it("meets neither the friction nor the acceleration of quake", function()
    scene:floor()
    local hero = scene:character({ 0, 0, 0 }, nil, { policies = surefoot.presets.quake() })
    addWinch(hero, "crouch", 2, 0, 0)
    hero:setMove(0, 0, 1)
    scene:run(1)
    near({ 2, 0, 0 }, scene:at(hero))
  end)

  it("is not held on a steep face by slope", function()
    scene:ramp(60)
    local rest = scene:restOnRamp(60)
    local hero = scene:character({ 0, rest, 0 }, { slope = { steep = "block" } })
    addWinch(hero, "slope", 0, 0, 2)
    scene:run(1)
    near({ 0, rest, 2 }, scene:at(hero))
  end)

  it("meets no drag from swim", function()
    scene:add("Box", { size = { 60, 60, 60 }, sensor = true, name = "water" })
    local hero = scene:character({ 0, 0, 0 })
    support.add(hero, "swim")
    addWinch(hero, "swim", 2, 0, 0)
    scene:run(1)
    near({ 2, 0, 0 }, scene:at(hero))
    assert.is_false(hero:getPolicyState("swim").active)
  end)

  it("ends a dash for good", function()
    scene:floor()
    local hero = support.hero(scene, { 0, 0, 0 }, "dash", { speed = 18, duration = 1 })
    hero:setMove(1, 0, 0)
    Scene.tap(hero, "dash")
    scene:run(0.1)
    addWinch(hero, "dash", 0, 0, 2)
    scene:run(0.1)
    near({ 1.8, 0, 0.2 }, scene:at(hero))
    hero:removePolicy("winch")
    scene:run(0.1)
    near({ 1.8 + 0.1 * Scene.SPEED, 0, 0.2 }, scene:at(hero))
  end)

  it("is neither slowed nor kicked off a wall by wallJump", function()
    scene:block(Scene.REACH, -20, -9, 2, 20, 9)
    local hero = scene:character({ 0, 0, 0 })
    support.add(hero, "wallJump", { slideSpeed = 2 })
    addWinch(hero, "slope", 1, -5, 0)
    hero:setMove(1, 0, 0)
    scene:run(0.5)
    Scene.tap(hero, "jump")
    scene:run(0.5)
    near({ 0, -5, 0 }, scene:at(hero))
  end)
end)
