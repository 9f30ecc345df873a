local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

-- It claims a mode while the button of that name is held.
local function claimer(name, priority)
  local function tick(_, m, state)
    state.before = m.mode
    state.hasWon = m:held(name) and m:claim(name)
  end
  return { name = name, phase = "mode", priority = priority, tick = tick }
end

local function listener(log)
  local function note(kind)
    return function(_, _, _, mode, other)
      log[#log + 1] = ("%s %s %s"):format(kind, mode, other)
    end
  end
  return { name = "listener", onEnterMode = note("enter"), onLeaveMode = note("leave") }
end

describe("a mode", function()
  local scene, hero, log

  before_each(function()
    scene, log = Scene.new(), {}
    hero = support.onFloor(scene)
    hero:addPolicy(claimer("low", 1), "auto")
    hero:addPolicy(claimer("high", 2), "auto")
    hero:addPolicy(listener(log))
  end)

  it("is ground or air with no claim", function()
    assert.are.equal("ground", hero:getMode())
    hero:setAction("jump", true)
    scene:ticks(1)
    assert.are.equal("air", hero:getMode())
    scene:run(2)
    assert.are.same({ "leave ground air", "enter air ground", "leave air ground", "enter ground air" }, log)
  end)

  it("goes to the first claim, and back when that ends", function()
    hero:setAction("low", true)
    scene:ticks(2)
    hero:setAction("high", true)
    scene:ticks(2)
    assert.are.equal("high", hero:getMode())
    assert.are.same({ before = "high", hasWon = false }, hero:getPolicyState("low"))
    assert.are.same({ before = "ground", hasWon = true }, hero:getPolicyState("high"))
    hero:setAction("high", false)
    scene:ticks(2)
    hero:removePolicy("low")
    scene:ticks(1)
    assert.are.equal("ground", hero:getMode())
    local expected = "leave ground low, enter low ground, leave low high, enter high low, "
      .. "leave high low, enter low high, leave low ground, enter ground low"
    assert.are.equal(expected, table.concat(log, ", "))
  end)

  it("stops steering and gravity, but for what it lets run", function()
    hero:teleport(0, 10, 0)
    hero:setMove(1, 0, 0)
    hero:setAction("low", true)
    scene:run(1)
    Scene.near({ 0, 10, 0 }, scene:at(hero))
    hero:addPolicy({
      name = "fall",
      phase = "mode",
      tick = function(_, m)
        m:unskip("gravity")
      end,
    }, "auto")
    scene:run(1)
    Scene.near({ 0, 10 - Scene.GRAVITY / 2, 0 }, scene:at(hero))
  end)

  it("of the last tick is known before any claim", function()
    local seen = {}
    hero:addPolicy({
      name = "early",
      phase = "input",
      tick = function(_, m)
        seen[#seen + 1] = m.lastMode
      end,
    }, "auto")
    hero:setAction("low", true)
    scene:ticks(2)
    assert.are.same({ "ground", "low" }, seen)
  end)

  it("comes back with a snapshot, and no hook runs for that", function()
    hero:setAction("low", true)
    scene:ticks(1)
    local snapshot = scene.world:save()
    hero:setAction("low", false)
    scene:ticks(2)
    local heard = #log
    assert(scene.world:restore(snapshot))
    assert.are.equal("low", hero:getMode())
    scene:ticks(1)
    assert.are.equal(heard, #log)
    assert(scene.world:restore(snapshot))
    hero:setAction("low", false)
    scene:ticks(1)
    assert.are.same({ "ground", "enter ground low" }, { hero:getMode(), log[heard + 2] })
  end)

  it("needs a name of its own", function()
    for _, name in ipairs({ "", "air", "ground", ("x"):rep(33), 5 }) do
      hero:setPolicies({
        {
          name = "bad",
          tick = function(_, m)
            m:claim(name)
          end,
        },
      })
      assert.error_matches(function()
        scene:ticks(1)
      end, "the mode must be a name of 1 to 32 bytes")
    end
  end)

  it("of a built-in policy gives way to an earlier claim", function()
    for mode, sensor in pairs({ ladder = "ladder", swim = "water", dash = "nothing" }) do
      local place = Scene.new()
      place:box({ 50, 50, 50 }, { 0, 0, 0 }, { sensor = true, name = sensor })
      local body = support.hero(place, { 0, 0, 0 }, mode)
      body:addPolicy(claimer("high", 1000), "auto")
      body:setAction("dash", true)
      place:ticks(2)
      assert.are.equal(mode, body:getMode())
      body:setAction("high", true)
      place:ticks(1)
      assert.are.same({ "high", false }, { body:getMode(), body:getPolicyState(mode).active })
    end
  end)

  it("ends air braking's tie to the ground that the body left", function()
    local place = Scene.new()
    place:call(place:kinematic({ 50, 1, 50 }, { 0, -0.5, 0 }), "setVelocity", 3, 0, 0)
    local body = support.hero(place, { 0, 0, 0 }, nil, nil, { walk = { airBraking = math.huge } })
    body:addPolicy(claimer("low"), "auto")
    place:ticks(2)
    body:setAction("jump", true)
    place:ticks(5)
    Scene.near(3, (body:getVelocity()))
    body:setAction("low", true)
    place:ticks(1)
    body:setAction("low", false)
    place:ticks(2)
    Scene.near(0, (body:getVelocity()))
  end)
end)

describe("afterMove", function()
  it("is too late for a claim, and does not stop the next tick's", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene)
    local function afterMove(_, m, state)
      state.hasWon = m:claim("late")
    end
    hero:addPolicy({ name = "late", afterMove = afterMove })
    hero:addPolicy(claimer("early", 1), "auto")
    scene:ticks(2)
    assert.are.same({ false, "ground" }, { hero:getPolicyState("late").hasWon, hero:getMode() })
    hero:setAction("early", true)
    scene:ticks(1)
    assert.are.equal("early", hero:getMode())
  end)

  it("runs after every move, and sees its result", function()
    local scene, seen = Scene.new(), {}
    local hero = support.onFloor(scene)
    hero:addPolicy({
      name = "watch",
      afterMove = function(_, m, _, dt)
        seen[#seen + 1] = m.x / dt
      end,
    })
    hero:setMove(1, 0, 0)
    scene:ticks(3)
    Scene.near({ Scene.SPEED, 2 * Scene.SPEED, 3 * Scene.SPEED }, seen)
  end)
end)

describe("a preset's character", function()
  it("is in a mode for each tick of a dash", function()
    local scene, ticks = Scene.new(), 0
    scene:floor()
    local hero = scene:character({ 0, 0, 0 }, nil, { policies = surefoot.presets.platformer() })
    hero:setAction("dash", true)
    scene:run(1, function()
      ticks = ticks + (hero:getMode() == "dash" and 1 or 0)
    end)
    assert.are.equal(0.2 * 60, ticks)
  end)
end)
