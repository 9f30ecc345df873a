local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

describe("sliding", function()
  it(
    "stops a skin from a wall at any speed, and keeps all of the motion along it",
    everyWay(function(way)
      for _, stride in ipairs({ 0.01, 0.7, 40 }) do
        local scene = Scene.new(way)
        scene:block(0.5, -9, -9, 0.501, 9, 9999)
        local body = scene:controller({ 0, 0, 0 })
        for _ = 1, 30 do
          scene:call(body, "move", stride, 0, 3 * stride)
        end
        near({ 0.5 - REACH, 0, 90 * stride }, scene:at(body))
      end
    end)
  )

  it(
    "keeps any radius and skin",
    everyWay(function(way)
      for _, skin in ipairs({ 0, 0.001, 0.25 }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:block(2, 0, -9, 3, 9, 9)
        local body = scene:controller({ 0, 1, 0 }, { radius = 0.7, skin = skin })
        scene:call(body, "move", 5, -5, 1)
        near({ 2 - 0.7 - skin, 0, 1 }, scene:at(body))
      end
    end)
  )

  it("makes moves however small they are", function()
    local scene = Scene.new()
    scene:floor()
    local body = scene:controller({ 0, 0, 0 })
    for _ = 1, 100 do
      body:move(1e-9, -1e-9, 0)
    end
    near({ 1e-7, 0, 0 }, scene:at(body), 1e-12)
  end)

  it(
    "says where it was blocked",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:block(1, 0, -9, 2, 3, 9)
      scene:block(-9, 3, -9, 9, 4, 9)
      local body = scene:controller({ 0, 0.5, 0 })
      assert.same({ false, false, false }, { scene:call(body, "move", 0, 0, 1) })
      assert.same({ false, false, true }, { scene:call(body, "move", 0, 5, 0) })
      assert.same({ false, true, false }, { scene:call(body, "move", 5, -0.1, 0) })
      assert.same({ true, false, false }, { scene:call(body, "move", -1, -5, 0) })
    end)
  )

  it(
    "comes to rest in a corner of any angle, and walks out again",
    everyWay(function(way)
      for _, degrees in ipairs({ 10, 90, 150 }) do
        local scene = Scene.new(way)
        scene:floor()
        for side = -1, 1, 2 do
          local turn = Scene.turn(side * degrees / 2, 0, 1, 0)
          local x, _, z = Scene.rotate(turn, -9, 0, side * 0.1)
          scene:box({ 20, 6, 0.2 }, { 6 + x, 3, z }, { rotation = turn })
        end
        local hero = scene:walker({ 0, 0, 0 }, 12, 2)
        scene:runOnGround(hero, 1)
        local sine, cosine = math.sin(math.rad(degrees / 2)), math.cos(math.rad(degrees / 2))
        local reach = scene.isBox and Scene.RADIUS * (sine + cosine) + Scene.SKIN or REACH
        near({ 6 - reach / sine, 0, 0 }, scene:at(hero), 1e-5)
        near(0, scene:drift(hero, 0.2))
        near({ 0, 0, 0 }, scene:get(hero, "getVelocity"))
        scene:steer(hero, 180)
        scene:run(0.25)
        near({ 3 - reach / sine, 0, 0 }, scene:at(hero), 1e-5)
      end
    end)
  )

  it(
    "follows the crease of two planes until a third closes it",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(1, -20, -9, 2, 20, 9)
      scene:block(-9, -20, 1, 9, 20, 2)
      scene:block(-9, 6, -9, 9, 7, 9)
      local body = scene:controller({ 0, 0, 0 })
      scene:call(body, "move", 3, 2, 4)
      near({ 1 - REACH, 2, 1 - REACH }, scene:at(body))
      scene:call(body, "move", 3, 9, 4)
      near({ 1 - REACH, 6 - 1.84, 1 - REACH }, scene:at(body))
    end)
  )

  it(
    "does not feel the seams between flush pieces",
    everyWay(function(way)
      local scene = Scene.new(way)
      for i = -1, 12 do
        scene:block(i / 2, -1, -1, (i + 1) / 2, 0, 1)
        scene:block(i / 2, 0, REACH, (i + 1) / 2, 3, 1)
      end
      local hero = scene:walker({ 0, 0, 0 }, 6, 60)
      scene:runOnGround(hero, 1.5, function(tick)
        near({ 3 * tick / 60, 0, 0 }, scene:at(hero), 1e-4)
      end)
    end)
  )

  it(
    "passes a doorway only if the body fits with its skin",
    everyWay(function(way)
      for _, door in ipairs({ { 0.642, 1.842, passes = true }, { 0.638, 2 }, { 0.7, 1.838 } }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:block(1, 0, door[1] / 2, 1.2, 3, 5)
        scene:block(1, 0, -5, 1.2, 3, -door[1] / 2)
        scene:block(1, door[2], -5, 1.2, 3, 5)
        local hero = scene:walker({ 0, 0, 0 }, 4)
        scene:runOnGround(hero, 0.6)
        assert.equal(door.passes == true, scene:position(hero) > 1.2)
      end
    end)
  )

  it(
    "treats a ceiling that slopes down as a wall",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:slab({ 1, 1.84, 0 }, Scene.turn(170, 0, 0, 1))
      local hero = scene:walker({ 0, 0, 0 }, 4, 30)
      scene:runOnGround(hero, 1)
      near({ 1 - scene:restOnRamp(10) / math.tan(math.rad(10)), 0, 2 }, scene:at(hero), 1e-5)
    end)
  )

  it(
    "is as exact 100 km from the origin",
    everyWay(function(way)
      local scene, far = Scene.new(way), 1e5
      scene:block(far - 500, -1, far - 500, far + 500, 0, far + 500)
      scene:block(far + 1, 0, far - 500, far + 2, 90, far + 500)
      local hero = scene:walker({ far, 0, far }, 4, 30)
      scene:runOnGround(hero, 1)
      near({ far + 1 - REACH, 0, far + 2 }, scene:at(hero), 1e-4)
    end)
  )
end)
