local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near = Scene.near

describe("a world", function()
  it("has a gravity that can be changed", function()
    local world = surefoot.newWorld()
    local hero = world:newCharacter()
    near({ 0, -9.81, 0 }, { world:getGravity() })
    world:setGravity(0, -2, 0)
    world:step(1)
    near({ 0, -1, 0 }, { hero:getPosition() })
  end)

  it("does nothing in a step of no time", function()
    local scene = Scene.new()
    local hero = scene:character({ 0, 5, 0 })
    hero:setVelocity(1, 0, 0)
    scene.world:step(0)
    near({ 0, 5, 0 }, scene:at(hero), 0)
    near({ 1, 0, 0 }, { hero:getVelocity() }, 0)
  end)

  it("runs the ticks that are due in update, between beforeTick and afterTick", function()
    local world, log = surefoot.newWorld({ tickRate = 10 }), {}
    local box = world:addBox({ size = { 1, 1, 1 }, type = "kinematic" })
    box:setVelocity(10, 0, 0)
    local function note(dt)
      near(0.1, dt)
      log[#log + 1] = box:getPosition()
    end
    assert.equal(0, world:update(0.06, note, note))
    assert.equal(2, world:update(0.16, note, note))
    near({ 0, 1, 1, 2 }, log)
  end)

  it("drops the time beyond maxTicks", function()
    local world = surefoot.newWorld({ maxTicks = 3 })
    assert.equal(3, world:update(1))
    assert.equal(1, world:update(1 / 60))
    assert.equal(8, surefoot.newWorld():update(1))
  end)

  it("gives the same path at any frame rate", function()
    local ends = {}
    for i, frameRate in ipairs({ 20, 60, 144 }) do
      local world = surefoot.newWorld()
      local hero = world:newCharacter()
      hero:setMove(1, 0, 0)
      for _ = 1, frameRate do
        world:update(1 / frameRate)
      end
      ends[i] = { hero:getPosition() }
    end
    near(-9.81 / 2, ends[1][2])
    assert.same({ ends[1], ends[1] }, { ends[2], ends[3] })
  end)

  it("draws things between the last two ticks, by the time left over", function()
    local scene = Scene.new({ hz = 10 })
    local deck, hero = scene:kinematic({ 9, 1, 9 }, { 0, -0.5, 0 }), scene:character({ 0, 0, 0 })
    local bare = scene:controller({ 0, 9, 0 })
    scene:ticks(1)
    deck:setVelocity(10, 0, 0)
    deck:setAngularVelocity(0, 8, 0)
    scene.world:update(0.125, nil, function()
      bare:move(0, 0, 4)
    end)
    near({ 0.25, -0.5, 0 }, { deck:getRenderPosition() })
    near({ 0, math.sin(0.1), 0, math.cos(0.1) }, { deck:getRenderRotation() })
    near({ 0.25, 0, 0 }, { hero:getRenderPosition() })
    near({ 0, 9, 1 }, { bare:getRenderPosition() })
  end)

  it("counts its work since the last time it was asked", function()
    local casts = {}
    for _, shortcuts in ipairs({ true, false }) do
      local scene = Scene.new({ shortcuts = shortcuts })
      scene:floor()
      scene:block(1, 0, -9, 2, 9, 9)
      scene:controller({ 0, -0.1, 0 }):move(2, 0, 1)
      local stats = scene.world:getStats()
      assert.is_true(stats.sweeps >= 2 and stats.recoveries == 1 and (stats.refills > 0 or not shortcuts))
      assert.same({ sweeps = 0, casts = 0, refills = 0, recoveries = 0 }, scene.world:getStats())
      casts[shortcuts] = stats.casts
    end
    assert.equal(0, casts[true])
    assert.is_true(casts[false] > 0)
  end)

  it("keeps its objects alive, each as one Lua value, until they are destroyed", function()
    local world, weak = surefoot.newWorld(), setmetatable({}, { __mode = "v" })
    weak.box = world:addBox({ size = { 1, 1, 1 }, userData = { "kept" } })
    collectgarbage()
    assert.is_true(rawequal(weak.box, world:raycast(0, 2, 0, 0, -2, 0)))
    assert.same({ "kept" }, weak.box:getUserData())
    weak.box:destroy()
    collectgarbage()
    collectgarbage()
    assert.is_nil(weak.box)
  end)

  it("destroys its objects with itself, and destroying twice is harmless", function()
    local world = surefoot.newWorld()
    local things = { world, world:addSphere({ radius = 1 }), world:newController(), world:newCharacter() }
    assert.is_false(world:isDestroyed())
    world:destroy()
    for _, thing in ipairs(things) do
      assert.is_true(thing:isDestroyed())
      thing:destroy()
    end
  end)

  it("is apart from other worlds", function()
    local solid, empty = Scene.new(), Scene.new()
    solid:floor()
    local standing, falling = solid:character({ 0, 0, 0 }), empty:character({ 0, 0, 0 })
    solid:run(1, function()
      empty:ticks(1)
    end)
    near({ 0, -Scene.GRAVITY / 2 }, { solid:at(standing)[2], empty:at(falling)[2] })
  end)

  it("works in other units, and with Z up", function()
    local world = surefoot.newWorld({ gravity = { 0, 0, -800 } })
    world:addBox({ size = { 4000, 4000, 10 }, position = { 0, 0, -5 } })
    world:addBox({ size = { 1000, 1000, 34 }, position = { 600, 0, 0 } })
    local policies = Scene.policies({ walk = { speed = 320 } })
    local hero = world:newCharacter({ radius = 15, height = 56, skin = 0.25, stepHeight = 18, policies = policies })
    hero:setMove(1, 0, 0)
    for _ = 1, 60 do
      world:update(1 / 60)
    end
    near({ 320, 0, 17 }, { hero:getPosition() }, 1e-4)
  end)

  it("makes no garbage in a tick", function()
    local scene = Scene.new({ mesh = true })
    scene:floor()
    scene:stairs(1, 3, 0.2, 0.4)
    scene:kinematic({ 4, 0.2, 4 }, { -2, 0, 0 }):setAngularVelocity(0, 1, 0)
    scene:box({ 1, 1, 1 }, { 0, 5, 3 }, { type = "dynamic" })
    local world, hero, bare = scene.world, scene.world:newCharacter(), scene:controller({ 0, 0, -3 })
    local ball, found, calls = surefoot.newSphere(1), {}, 0
    local function count()
      calls = calls + 1
    end
    scene:block(0, 0, -9, 0.5, 3, 9, { sensor = true }):setCallback("enter", count)
    hero:setCallback("hit", count)
    bare:setCallback("filter", count)
    local function play()
      for tick = 1, 300 do
        hero:setMove(math.cos(tick / 300 * 4 * math.pi), 0, 0)
        hero:setAction("jump", tick % 100 < 10)
        world:update(1 / 60)
        bare:advance(1 / 60, math.sin(tick), -1, 0)
        world:raycast(0, 9, 0, 0, -20, 0)
        world:sweep(ball, 0, 9, 0, 0, -20, 0)
        world:overlap(ball, 0, 0, 0, nil, found)
      end
    end
    -- LuaJIT's compiler allocates as it goes, and a collection shrinks the stack that the next tick regrows.
    local compiler = jit or { on = count, off = count, flush = count }
    finally(function()
      compiler.on()
      collectgarbage("restart")
    end)
    compiler.off()
    compiler.flush()
    collectgarbage("stop")
    play()
    local before, callsBefore = collectgarbage("count"), calls
    play()
    local growth = collectgarbage("count") - before
    assert.equal(0, growth)
    assert.is_true(calls > callsBefore)
  end)
end)
