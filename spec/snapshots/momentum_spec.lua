local Scene = require("spec.support.scene")

describe("a snapshot of a character that a boulder is pushing", function()
  local MASS, SPEED = 500, 5

  local function build()
    local scene = Scene.new()
    scene:floor()
    local boulder = scene:box({ 1, 2, 2 }, { -0.83, 1, 0 }, { type = "dynamic", mass = MASS, friction = 0 })
    boulder:setVelocity(SPEED, 0, 0)
    return scene, boulder, scene:character({ 0, 0, 0 })
  end

  it("keeps the speed that the character was given, so the boulder does not pay for it twice", function()
    local saved = build()
    saved:run(0.5)
    local scene, boulder, hero = build()
    assert(scene.world:restore(saved.world:save()))
    scene:run(0.5)
    -- They share the momentum once, and the character has pushed back for a second.
    local momentum = MASS * SPEED - hero:getPushForce() * 1
    Scene.near(momentum / (MASS + hero:getMass()), (boulder:getVelocity()), 0.05)
  end)
end)
