local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local function listen(hero)
  local names, values = {}, {}
  hero:setCallback("event", function(who, name, value)
    assert(who == hero)
    names[#names + 1], values[name] = type(value) == "string" and name .. ":" .. value or name, value
  end)
  return names, values
end

local function emitter(...)
  local names = { ... }
  local function tick(_, m)
    for _, name in ipairs(names) do
      m:emit(name)
    end
  end
  return { name = "emitter", tick = tick }
end

describe("events", function()
  it(
    "tell of a jump and its landing, once each and in order",
    support.everyWay(function(scene)
      local hero = support.onFloor(scene)
      local names, values = listen(hero)
      hero:setAction("jump", true)
      scene:run(1.2)
      assert.are.equal("jump leaveGround mode:air land mode:ground", table.concat(names, " "))
      Scene.near(math.sqrt(2 * Scene.GRAVITY), values.land, Scene.GRAVITY * scene.dt)
    end)
  )

  it("tell an air jump, a wall jump and a dash apart", function()
    local scene = Scene.new()
    scene:block(Scene.REACH, -50, -5, 1, 50, 5)
    local hero = support.hero(scene, { 0, 0, 0 }, "dash")
    support.add(hero, "airJump")
    support.add(hero, "wallJump")
    hero:setMove(1, 0, 0)
    scene:ticks(2)
    local names = listen(hero)
    for _, action in ipairs({ "jump", "jump", "dash" }) do
      Scene.tap(hero, action)
      scene:ticks(20)
      hero:setMove(-1, 0, 0)
    end
    assert.are.equal("wallJump airJump dash mode:dash mode:air", table.concat(names, " "))
  end)

  it("come when every character has moved, and may save or step the world", function()
    local scene, seen = Scene.new(), {}
    scene:floor()
    local first, second = support.hero(scene, { 0, 0, 0 }), scene:walker({ 0, 0, 3 }, 6)
    first:addPolicy(emitter("a", "b"))
    first:setCallback("event", function(_, name)
      seen[#seen + 1] = ("%s %.1f"):format(name, (second:getPosition()))
      if #seen == 1 then
        assert(scene.world:save())
        scene:ticks(1)
      end
    end)
    scene:ticks(1)
    assert.are.same({ "a 0.1", "b 0.2", "a 0.2", "b 0.2" }, seen)
  end)

  it("all arrive even if the callback fails, and the first error is raised", function()
    local scene, seen = Scene.new(), {}
    local hero = support.onFloor(scene)
    hero:addPolicy(emitter("a", "b", "c"))
    hero:setCallback("event", function(_, name)
      seen[#seen + 1] = name
      error(name, 0)
    end)
    assert.are.same({ false, "a" }, { pcall(scene.world.step, scene.world, scene.dt) })
    assert.are.same({ "a", "b", "c" }, seen)
  end)

  it("are dropped for a character that is destroyed, or whose tick failed", function()
    local scene = Scene.new()
    scene:floor()
    local heroes, counts = {}, { 0, 0, 0 }
    for i = 1, 3 do
      heroes[i] = support.hero(scene, { 2 * i, 0, 0 })
    end
    for i, hero in ipairs(heroes) do
      hero:addPolicy(emitter("a", "b"))
      hero:setCallback("event", function()
        counts[i] = counts[i] + 1
        heroes[3]:destroy()
      end)
    end
    heroes[2]:addPolicy({ name = "broken", tick = error })
    assert.is_false(pcall(scene.ticks, scene, 1))
    assert.are.same({ 2, 0, 0 }, counts)
  end)

  it("carry only plain values", function()
    local scene = Scene.new()
    support.onFloor(scene):addPolicy({
      name = "bad",
      tick = function(_, m)
        m:emit("a", {})
      end,
    })
    assert.error_matches(function()
      scene:ticks(1)
    end, "the event's value must be a number, a string or a boolean")
  end)

  it("make no garbage", function()
    local scene, count = Scene.new(), 0
    local hero = support.onFloor(scene, "dash")
    hero:setCallback("event", function()
      count = count + 1
    end)
    local function play()
      for tick = 1, 240 do
        hero:setAction("jump", tick % 80 == 1)
        hero:setAction("dash", tick % 80 == 10)
        scene.world:step(scene.dt)
      end
    end
    if jit then -- What LuaJIT compiles would count as growth.
      jit.off()
      jit.flush()
      finally(jit.on)
    end
    collectgarbage("stop")
    play()
    local before = collectgarbage("count")
    play()
    local grown = collectgarbage("count") - before
    collectgarbage("restart")
    assert.are.same({ 0, 2 * 3 * 8 }, { grown, count })
  end)
end)
