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

describe("litter that a character lands on", function()
  local MASS, DROP = 0.3, 0.25

  -- It tumbled under the foot, and levered the body up by several centimetres in a tick.
  for _, name in ipairs({ "shard", "hammer" }) do
    it("does not lift it in a corner: a " .. name, function()
      for seed = 1, 60 do
        local between, scene = Props.random(seed), Scene.new()
        scene:floor()
        scene:block(Scene.REACH, 0, -5, 2, 3, 5)
        scene:block(-5, 0, Scene.REACH, 5, 3, 2)
        local position = { between(-0.15, 0.05), DROP, between(-0.15, 0.05) }
        Props.add(scene, name, { mass = MASS, friction = 1, position = position, rotation = Props.rotation(between) })
        local hero = scene:character({ 0, 0.55, 0 })
        scene:steer(hero, 45)
        scene:run(1.5, function()
          local _, carried = hero:getDisplacement("carry")
          local _, recovered = hero:getDisplacement("recovery")
          -- All the energy of its drop, and the half of the skin that it may have sunk into.
          local most = DROP * MASS / hero:getMass() + Scene.SKIN / 2
          assert(carried + recovered <= most, ("seed %d: a lift of %g m"):format(seed, carried + recovered))
        end)
        scene.world:destroy()
      end
    end)
  end
end)

describe("a body that a belt carries up a step", function()
  -- The step counted as a speed of 15 m/s, and the body hit what was over its head with that.
  it("hits a ball over its head no harder than the belt moves", function()
    local BELT_SPEED, STEP = 1, 0.25
    local scene = Scene.new({ shape = "box", gravity = 0 })
    scene:call(scene:floor(), "setSurfaceVelocity", BELT_SPEED, 0, 0)
    scene:block(0.5, 0, -5, 5, STEP, 5)
    local body = scene:controller({ 0, 0, 0 })
    local head = STEP + Scene.HEIGHT + 2 * Scene.SKIN
    local ball = scene:add("Sphere", { type = "dynamic", mass = 1, radius = 0.2, position = { 0, head + 0.201, 0 } })
    scene:call(ball, "setVelocity", BELT_SPEED, 0, 0)
    scene:run(0.5)
    Scene.near(STEP, scene:at(body)[2], Scene.SKIN)
    Scene.near(0, scene:get(ball, "getVelocity")[2], BELT_SPEED)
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
