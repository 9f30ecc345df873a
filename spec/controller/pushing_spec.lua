local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

describe("a moving collider", function()
  it(
    "pushes a body that is not moving, however thin and fast it is, and says so",
    everyWay(function(way)
      for _, speed in ipairs({ 1, 300 }) do
        local scene = Scene.new(way)
        scene:floor()
        local wall, body = scene:kinematic({ 0.002, 9, 9 }, { -0.4, 0, 0 }), scene:controller({ 0, 0, 0 })
        local normal
        body:setCallback("hit", function(_, object, _, _, _, nx, ny, nz)
          normal = object == wall and { scene:toLocal(nx, ny, nz) } or normal
        end)
        scene:ticks(1)
        scene:call(wall, "setVelocity", speed, 0, 1)
        scene:runOnGround(body, 0.25)
        near({ speed / 4 - 0.399 + REACH, 0, 0 }, scene:at(body), 1e-5)
        near({ speed, 0, 0 }, scene:get(body, "getAverageVelocity", "recovery"), 1e-3)
        near({ 1, 0, 0 }, normal, 1e-4)
      end
    end)
  )

  it(
    "pushes a body on the very tick that it is placed",
    everyWay(function(way)
      for _, isTeleported in ipairs({ false, true }) do
        local scene = Scene.new(way)
        local wall, body = scene:kinematic({ 0.1, 9, 9 }, { -0.5, 0, 0 }), scene:controller({ 0, 0, 0 })
        if isTeleported then
          scene:ticks(1)
          body:teleport(0, 0, 0)
        end
        scene:call(wall, "setVelocity", 60, 0, 0)
        scene:ticks(1)
        near({ 0.55 + REACH, 0, 0 }, scene:at(body), 1e-5)
      end
    end)
  )

  it(
    "pushes a body over a kerb without crushing it",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:stairs(0.5, 1, 0.05, 1)
      local wall, hero = scene:kinematic({ 0.2, 9, 9 }, { -0.5, 0, 0 }), scene:character({ 0, 0, 0 })
      scene:call(wall, "setVelocity", 1, 0, 0)
      scene:runOnGround(hero, 1.2)
      near({ 0.8 + REACH, 0.05, 0 }, scene:at(hero), 1e-5)
    end)
  )

  it(
    "pushes a body up a ramp",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:ramp(30, 1)
      local wall, hero = scene:kinematic({ 0.2, 20, 9 }, { -0.5, 0, 0 }), scene:character({ 0, 0, 0 })
      scene:ticks(1)
      scene:call(wall, "setVelocity", 4, 0, 0)
      scene:runOnGround(hero, 1)
      local x = 3.6 + REACH
      near({ x, (x - 1) * math.tan(math.rad(30)) + scene:restOnRamp(30), 0 }, scene:at(hero), 1e-5)
    end)
  )

  it(
    "pushes a row of bodies along",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      local wall, row = scene:kinematic({ 0.2, 9, 9 }, { -0.5, 0, 0 }), {}
      for i = 1, 3 do
        row[i] = scene:character({ 0.7 * (i - 1), 0, 0 })
      end
      scene:ticks(1)
      scene:call(wall, "setVelocity", 2, 0, 0)
      scene:runOnGround(row[1], 1)
      for i, each in ipairs(row) do
        near({ 1.6 + (2 * i - 1) * REACH, 0, 0 }, scene:at(each), 1e-3)
      end
    end)
  )

  it(
    "that swings as a door keeps a body ahead of it",
    everyWay(function(way)
      for _, degreesPerTick in ipairs({ 2, 30 }) do
        local scene = Scene.new(way)
        scene:floor()
        local door, body = scene:kinematic({ 12, 9, 0.02 }, { 0, 0, 0 }), scene:controller({ 1.5, 0, -0.5 })
        scene:ticks(1)
        scene:call(door, "setAngularVelocity", 0, math.rad(degreesPerTick) * 60, 0)
        scene:runOnGround(body, 2 / degreesPerTick, function(tick)
          local _, _, ahead = Scene.rotate(Scene.turn(-degreesPerTick * tick, 0, 1, 0), scene:position(body))
          assert(ahead < -REACH, "the door went through it")
        end)
        assert.is_true(scene:position(body) < 0)
      end
    end)
  )

  it(
    "that turns as a paddle lifts a body, and never passes through it",
    everyWay(function(way)
      local scene = Scene.new(way)
      local paddle, hero = scene:kinematic({ 12, 0.02, 4 }, { 0, 0, 0 }), scene:character({ 2, 0.01, 0 })
      scene:ticks(1)
      scene:call(paddle, "setAngularVelocity", 0, 0, math.rad(10) * 60)
      scene:ticks(12, function(tick)
        local centre = scene:get(hero, "getCenter")
        local _, above = Scene.rotate(Scene.turn(-10 * tick, 0, 0, 1), centre[1], centre[2], centre[3])
        assert(above > REACH and hero:getStatus() == "free", "the paddle went through it")
      end)
    end)
  )
end)

describe("a crush", function()
  local function watch(hero)
    local crushers = {}
    hero:setCallback("crush", function(_, object)
      crushers[#crushers + 1] = object
    end)
    return crushers
  end

  it(
    "under a press holds the body still, however deep, until there is room",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-9, -0.01, -9, 9, 0, 9)
      local press, hero = scene:kinematic({ 9, 0.02, 9 }, { 0, 2, 0 }), scene:character({ 0, 0, 0 })
      local crushers = watch(hero)
      scene:ticks(1)
      for _, height in ipairs({ 1.86, 1.7, 0.2, 0.2, 1, 1.86 }) do
        scene:moveTo(press, { 0, height, 0 })
        scene:ticks(1)
        assert.equal(height < 1.85 and "crushed" or "free", hero:getStatus())
        near({ 0, 0, 0 }, scene:at(hero), 1e-5)
      end
      assert.same({ press, press, press, press }, crushers)
    end)
  )

  it(
    "against a thin wall pops the body out on neither side, whatever its input",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:block(0.5, 0, -9, 0.51, 9, 9)
      local ram, hero = scene:kinematic({ 0.01, 9, 18 }, { -0.5, 0, 0 }), scene:walker({ 0, 0, 0 }, 4, 180)
      local crushers = watch(hero)
      scene:call(ram, "setVelocity", 3, 0, 0)
      scene:run(0.3)
      assert.equal(ram, crushers[1])
      near({ 0.5 - REACH, 0, 0 }, scene:at(hero), 0.05)
      scene:call(ram, "setVelocity", 0, 0, 0)
      near(0, scene:drift(hero, 0.2))
      assert.equal("crushed", hero:getStatus())
    end)
  )

  it(
    "on a lift leaves the rider under the ceiling, and the lift takes it down again",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-9, 2, -9, 9, 2.01, 9)
      local lift, hero = scene:kinematic({ 6, 0.02, 6 }, { 0, -0.01, 0 }), scene:character({ 0, 0, 0 })
      local crushers = watch(hero)
      scene:ticks(1)
      scene:call(lift, "setVelocity", 0, 3, 0)
      near(2 - 1.84, scene:peak(hero, 0.5), 0.021)
      assert.equal(lift, crushers[1])
      scene:call(lift, "setVelocity", 0, -3, 0)
      scene:run(0.5)
      scene:call(lift, "setVelocity", 0, 0, 0)
      scene:run(0.3)
      near({ 0, 0, 0 }, scene:at(hero))
      assert.equal("free", hero:getStatus())
    end)
  )
end)
