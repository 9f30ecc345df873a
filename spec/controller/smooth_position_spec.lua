local Scene = require("spec.support.scene")

local near = Scene.near

local function smoothHeight(scene, body)
  return scene:get(body, "getSmoothPosition")[2]
end

describe("the smooth position", function()
  it(
    "takes a step up and a step down with no dip, no overshoot and no jolt",
    Scene.everyWay(function(options)
      local scene = Scene.new(options)
      scene:floor()
      scene:block(1, 0, -2, 6, 0.3, 2)
      local hero, last = scene:walker({ 0, 0, 0 }, 4), 0
      for _, direction in ipairs({ 1, -1 }) do
        for _ = 1, 190 do
          scene.world:update(1 / 144)
          local rise = (smoothHeight(scene, hero) - last) * direction
          assert.is_true(rise > -1e-6 and rise < 0.3 * 12 / 144, "a frame's rise is " .. rise)
          last = smoothHeight(scene, hero)
        end
        near(direction == 1 and 0.3 or 0, last, 0.001)
      end
    end)
  )

  it("eases the steps that a body is pushed up and down", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor()
    scene:block(1, 0, -2, 6, 0.3, 2)
    local body, last = scene:character({ 0, 0, 0 }), 0
    scene:kinematic({ 1, 1, 4 }, { -1, 1, 0 }):setVelocity(4, 0, 0)
    for _, direction in ipairs({ 1, -1 }) do
      for _ = 1, 190 do
        scene.world:update(1 / 144)
        local rise = (smoothHeight(scene, body) - last) * direction
        assert.is_true(rise > -1e-6 and rise < 0.3 * 12 / 144, "a frame's rise is " .. rise)
        last = smoothHeight(scene, body)
      end
      near(direction == 1 and 0.3 or 0, last, 0.001)
    end
  end)

  it("does not lag behind a body that is pushed down an even slope", function()
    local scene = Scene.new()
    scene:ramp(-20)
    local body = scene:character({ 0, scene:restOnRamp(20), 0 })
    scene:kinematic({ 1, 9, 4 }, { -1, 0, 0 }):setVelocity(4, 0, 0)
    scene:run(1)
    assert.is_true(scene:position(body) > 3)
    near(scene:get(body, "getRenderPosition")[2], smoothHeight(scene, body), 1e-4)
  end)

  it("catches up as exp(-12 t), at any tick rate", function()
    for _, hz in ipairs({ 30, 1000 }) do
      local scene = Scene.new({ hz = hz })
      scene:floor()
      scene:block(1, 0, -2, 6, 0.3, 2)
      local body = scene:controller({ 0, 0, 0 })
      scene:ticks(1)
      body:move(2, 0, 0)
      near({ 2, 0, 0 }, { body:getSmoothPosition() })
      scene:run(0.1)
      near(0.3 * (1 - math.exp(-1.2)), smoothHeight(scene, body))
    end
  end)

  it("is the render position on slopes, in the air and after a teleport", function()
    local scene = Scene.new()
    scene:ramp(30)
    scene:block(-20, 10, -2, -10, 11, 2)
    scene:block(-15, 11, -2, -10, 11.3, 2)
    local hero = scene:walker({ -15.5, 11, 0 }, 4)
    scene:run(0.2)
    assert.is_true(smoothHeight(scene, hero) < 11.25)
    hero:teleport(0, scene:restOnRamp(30), 0)
    for frame = 1, 100 do
      near({ hero:getRenderPosition() }, { hero:getSmoothPosition() })
      hero:setAction("jump", frame == 30)
      scene.world:update(1 / 144)
    end
  end)

  it("is never more than half the body's height behind", function()
    local scene = Scene.new()
    scene:floor()
    scene:stairs(1, 8, 0.3, 0.5)
    local body = scene:controller({ 0, 0, 0 })
    scene:ticks(1)
    for _ = 1, 30 do
      body:move(0.2, 0, 0)
    end
    near({ 2.4, 2.4 - Scene.HEIGHT / 2 }, { scene:at(body)[2], smoothHeight(scene, body) })
  end)

  it("does not lag on a lift", function()
    local scene = Scene.new()
    local lift, hero = scene:kinematic({ 2, 1, 2 }, { 0, -0.5, 0 }), scene:character({ 0, 0, 0 })
    scene:ticks(1)
    lift:setVelocity(0, 5, 0)
    scene:run(0.5, function(tick)
      near(5 * tick * scene.dt, smoothHeight(scene, hero))
    end)
  end)

  it("does not lag when a lift sinks into the floor", function()
    local scene = Scene.new()
    scene:floor()
    local lift, hero = scene:kinematic({ 2, 1, 2 }, { 0, 0.5, 0 }), scene:character({ 0, 1, 0 })
    scene:ticks(1)
    lift:setVelocity(0, -2.3, 0)
    scene:run(1, function(tick)
      near(math.max(1 - 2.3 * tick * scene.dt, 0), smoothHeight(scene, hero))
    end)
  end)

  it("is rolled back with a snapshot", function()
    local scene = Scene.new()
    scene:floor()
    scene:block(0.5, 0, -2, 6, 0.3, 2)
    local hero = scene:walker({ 0, 0, 0 }, 4)
    scene:run(0.15)
    local snapshot, before = scene.world:save(), smoothHeight(scene, hero)
    scene:run(1)
    assert(scene.world:restore(snapshot))
    assert.is_true(smoothHeight(scene, hero) == before and before < 0.25)
  end)
end)

it("the render fraction is the part of a tick that update has left over", function()
  local world = Scene.new().world
  world:update(1.25 / 60)
  near(0.25, world:getRenderFraction())
  world:step(1 / 60)
  assert.equal(1, world:getRenderFraction())
end)
