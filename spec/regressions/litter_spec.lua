-- Ways in which something light, slow or far away moved a character much further than it could have.
local Props = require("spec.support.props")
local Scene = require("spec.support.scene")

describe("a 50 g carton that is thrown at a character", function()
  -- The hit set it spinning, a corner ended the tick inside the body, and the body gave way by up to 34 cm.
  it("does not move it", function()
    for seed = 1, 12 do
      local between, scene = Props.random(seed), Scene.new(Scene.VARIANTS[seed % #Scene.VARIANTS + 1])
      scene:floor()
      local hero = scene:character({ 0, 0, 0 })
      local keys = { type = "dynamic", mass = 0.05, rotation = Props.rotation(between) }
      local carton = scene:box({ 0.5, 0.2, 0.4 }, { -2, between(0.6, 1.6), between(-0.2, 0.2) }, keys)
      scene:call(carton, "setVelocity", 10, 0, 0)
      carton:setAngularVelocity(Props.direction(between, 20))
      -- Its whole momentum, for one tick.
      Scene.near(0, scene:drift(hero, 0.3), 0.05 * 10 / hero:getMass() * scene.dt)
      assert(scene:get(carton, "getVelocity")[1] < 8, "it has missed")
    end
  end)
end)

describe("a light, bouncy plate under a falling character", function()
  it("does not throw it back up", function()
    local scene = Scene.new()
    scene:floor()
    scene:box({ 0.8, 0.1, 0.8 }, { 0, 0.55, 0 }, { type = "dynamic", mass = 0.07, restitution = 0.9 })
    local hero = scene:character({ 0, 0.6, 0 })
    scene:run(0.4)
    Scene.near(0.1, scene:peak(hero, 1), 0.01)
  end)
end)

describe("two riders whose grounds bring them together", function()
  -- Their overlap was taken for a placement, and the one at the wall jumped out sideways.
  it("stop at each other, beside a wall", function()
    local scene = Scene.new({ shape = "box" })
    scene:block(-2, 0, -9, -Scene.REACH, 3, 9)
    scene:call(scene:block(-1, -1, -9, 0.32, 0, 9), "setSurfaceVelocity", 0, 0, 0.01)
    scene:call(scene:block(0.33, -1, -9, 5, 0, 9), "setSurfaceVelocity", -0.1, 0, 0)
    local inner, outer = scene:character({ 0, 0, 0 }), scene:character({ 0.68, 0, 0.2 })
    scene:runOnGround(inner, 1)
    Scene.near({ 0, 0 }, scene:at(inner))
    local _, _, along = scene:position(inner)
    assert(along >= 0 and along <= 0.01, "it has gone another way than its belt, or further")
    Scene.near({ 2 * Scene.REACH, 0, 0.2 }, scene:at(outer), 0.011)
  end)
end)

describe("a flat foot on a sloping edge", function()
  it("is not moved by finding its ground again", function()
    local scene = Scene.new()
    scene:box({ 8, 1, 4 }, { 0, -0.5, -2 }, { rotation = Scene.turn(35, 0, 0, 1) })
    local hero = scene:character({ 0, 0.3, -0.3 }, { walk = { speed = 0.5 } }, { flatFoot = true })
    scene:run(0.5)
    scene:steer(hero, 120)
    scene:runOnGround(hero, 1.1, function()
      assert.are.same({ 0, 0, 0 }, { hero:getDisplacement("recovery") })
      hero:setMass(hero:getMass()) -- Any change makes it look at its ground again.
    end)
    assert(select(3, hero:getPosition()) > 0.1, "it has not passed the edge")
  end)
end)
