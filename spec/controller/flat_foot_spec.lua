local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

local FLAT = { flatFoot = true }

describe("a flat foot", function()
  for _, drop in ipairs({ 0.05, 0.3, 5 }) do
    it(
      ("stands level at a ledge %g m high, until its axis is a radius past it"):format(drop),
      everyWay(function(options)
        local scene = Scene.new(options)
        scene:block(-9, -9, -9, 9, -drop, 9)
        local ledge = scene:block(-9, -drop, -9, 0, 0, 9)
        local hero = scene:walker({ -0.1, 0, 0 }, 0.6, 0, FLAT)
        scene:runOnGround(hero, 0.65, function()
          near({ false, 0, 0 }, scene:at(hero))
          assert.equal(ledge, (hero:getGround()))
        end)
        scene:run(0.1)
        assert.is_true(scene:at(hero)[2] < -0.001)
      end)
    )
  end

  it(
    "lands level on an edge, from any height, and stays there when it is disturbed",
    everyWay(function(options)
      for _, height in ipairs({ 0, 0.01, 0.5, 20 }) do
        local scene = Scene.new(options)
        scene:block(-9, -1, -9, 0, 0, 9)
        local hero = scene:character({ 0.29, height, 0 }, nil, FLAT)
        scene:run(2.2)
        scene:block(20, 0, 0, 21, 1, 1)
        scene:runOnGround(hero, 0.1)
        near({ 0.29, 0, 0 }, scene:at(hero))
      end
    end)
  )

  it("does not catch a ledge that it is already below", function()
    local scene = Scene.new()
    scene:block(-9, -1, -9, 0, 0, 9)
    local hero = scene:character({ 0.3, -0.1, 0 }, nil, FLAT)
    scene:run(0.5)
    assert.is_false(hero:isGrounded())
  end)

  it("is round at a corner", function()
    local scene = Scene.new()
    scene:block(-9, -1, -9, 0, 0, 0)
    local inside, outside = scene:controller({ 0.22, 1, 0.22 }, FLAT), scene:controller({ 0.23, 5, 0.23 }, FLAT)
    inside:move(0, -1.05, 0)
    near({ 0.22, 0, 0.22 }, scene:at(inside))
    inside:destroy()
    outside:move(0, -5.05, 0)
    assert.is_false(outside:isGrounded())
  end)

  it(
    "takes stairs a whole step at a time",
    everyWay(function(options)
      local scene = Scene.new(options)
      scene:floor()
      scene:stairs(1, 4, 0.2, 0.4)
      local hero = scene:walker({ 0, 0, 0 }, 2, 0, FLAT)
      for _, heading in ipairs({ 0, 180 }) do
        scene:steer(hero, heading)
        scene:runOnGround(hero, 1.5, function()
          local steps = scene:at(hero)[2] / 0.2
          -- A box's skin makes its bottom edge a little round.
          near(math.floor(steps + 0.5), steps, scene.isBox and Scene.SKIN / 0.2 or nil)
        end)
        near(heading == 0 and 0.8 or 0, scene:at(hero)[2])
      end
    end)
  )

  it("follows ground that only bends, as any capsule does", function()
    local scene = Scene.new({ tilted = true })
    local corners = { { -5, 0, -5 }, { -5, 0, 5 }, { 0, 0, -5 }, { 0, 0, 5 }, { 5, -2, -5 }, { 5, -2, 5 } }
    scene:add("Hull", { points = corners })
    local flat, round = scene:walker({ -0.5, 0, 2 }, 1, 0, FLAT), scene:character({ -0.5, 0, -2 })
    round:getPolicy("walk").speed = 1
    scene:steer(flat, 90)
    scene:ticks(2)
    scene:steer(flat, 0)
    scene:steer(round, 0)
    scene:call(round, "teleport", scene:position(flat), 0, -2)
    scene:run(1.5, function()
      near(scene:at(round)[2], scene:at(flat)[2])
    end)
    assert.is_true(scene:at(flat)[2] < -0.3)
  end)

  it("keeps to the plane of a ramp along its side", function()
    local scene = Scene.new({ tilted = true, mesh = true })
    scene:slab({ 0, 0, -30 }, Scene.turn(30, 0, 0, 1))
    local hero = scene:walker({ 0, scene:restOnRamp(30), -0.1 }, 2, 10, FLAT)
    scene:runOnGround(hero, 1)
    local x, y, z = scene:position(hero)
    near(x * math.tan(math.rad(30)) + scene:restOnRamp(30), y)
    assert.is_true(z > 0.15 and z < REACH)
  end)

  it("rides on the edge of a moving platform", function()
    local scene = Scene.new()
    local deck = scene:kinematic({ 2, 1, 2 }, { -1, -0.5, 0 })
    local hero = scene:character({ 0.29, 0.01, 0 }, nil, FLAT)
    scene:run(0.2)
    deck:setVelocity(-1, 2, 3)
    scene:runOnGround(hero, 1)
    near({ 0.29 - 1, 2, 3 }, scene:at(hero))
  end)
end)
