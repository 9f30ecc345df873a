local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local surefoot = require("surefoot")

-- Each preset's top speed and jump height.
local FIGURES = { default = { 5, 1.1 }, platformer = { 7, 1.8 }, shooter = { 5, 1 }, quake = { 10, 45.5625 / 32 } }
local ACTIONS = { "jump", "crouch", "sprint", "dash" }

local function namesOf(list)
  local names = {}
  for i, policy in ipairs(list) do
    names[i] = policy.name
  end
  return names
end

local function assertPlain(value)
  if type(value) ~= "table" then
    assert(type(value) == "string" or type(value) == "boolean" or (type(value) == "number" and value == value))
    return
  end
  assert.is_nil(getmetatable(value))
  for _, each in pairs(value) do
    assertPlain(each)
  end
end

-- A yard with a pool, a ladder, ice and a ledge, and a character with each preset and one with every other policy.
-- `convert` may swap each list of policies for another.
local function busyYard(convert)
  local scene, crowd, lists = Scene.new(), {}, {}
  scene:floor({ userData = "ice" })
  for side = -1, 1, 2 do
    scene:block(side * 5 - 1, 0, -6, side * 5 + 1, 30, 6)
    scene:block(-6, 0, side * 5 - 1, 6, 30, side * 5 + 1)
  end
  scene:block(-1, 0, -1, 1, 1, 1)
  scene:add("Box", { size = { 2, 2.5, 8 }, position = { -3, 1.25, 0 }, sensor = true, name = "water" })
  scene:add("Box", { size = { 0.4, 4, 8 }, position = { 3.8, 2, 0 }, sensor = true, name = "ladder" })
  for i, name in ipairs({ "default", "platformer", "shooter", "quake" }) do
    lists[i] = surefoot.presets[name]()
  end
  lists[5] = surefoot.presets.default()
  table.insert(lists[5], 1, surefoot.policies.follow({ waypoints = { { 0.5, 1, 0 }, { 2, 1, 3 } }, loop = true }))
  table.insert(lists[5], surefoot.policies.ledgeGuard())
  for i, list in ipairs(lists) do
    local position = i == 5 and { 0, 1, 0 } or { 2, 0, 2 * i - 5 }
    crowd[i] = scene:character(position, nil, { policies = convert and convert(list) or list })
  end
  local seed = 1
  local function random()
    seed = seed * 48271 % 2147483647
    return seed / 2147483647
  end
  return scene,
    crowd,
    function(tick)
      if tick % 20 == 0 then
        for i = 1, 4 do
          crowd[i]:setMove(random() * 2 - 1, random() - 0.5, random() * 2 - 1)
          crowd[i]:setAction(ACTIONS[math.ceil(random() * #ACTIONS)], random() < 0.5)
        end
      end
    end
end

describe("a preset", function()
  for name, figures in pairs(FIGURES) do
    it(
      ("runs at %g m/s and jumps %.3g m: %s"):format(figures[1], figures[2], name),
      everyWay(function(scene)
        scene:floor()
        local hero = scene:character({ 0, 0, 0 }, nil, { policies = surefoot.presets[name]() })
        scene:call(hero, "setMove", 1, 0, 0)
        scene:run(0.5)
        near({ figures[1], 0, 0 }, scene:get(hero, "getVelocity"))
        hero:setAction("jump", true)
        near(figures[2], scene:peak(hero, 1), support.apexTolerance(scene, 40))
      end)
    )
  end

  for _, name in ipairs({ "platformer", "shooter", "quake" }) do
    it(
      "climbs out of a pool, and up a ladder: " .. name,
      everyWay(function(scene)
        scene:add("Box", { size = { 4, 9, 9 }, position = { 0, -4.8, 0 }, sensor = true, name = "water" })
        scene:add("Box", { size = { 0.4, 5, 9 }, position = { 7.8, 2.5, 0 }, sensor = true, name = "ladder" })
        scene:block(2, -9, -9, 8, 0, 9)
        scene:block(8, -9, -9, 90, 5, 9)
        local hero = scene:character({ 0, -3, 0 }, nil, { policies = surefoot.presets[name]() })
        scene:call(hero, "setMove", 1, 0, 0)
        hero:setAction("jump", true)
        support.runUntil(scene, function()
          return scene:position(hero) > 10 and hero:isGrounded()
        end)
        near(5, support.height(scene, hero))
      end)
    )
  end

  it("named default is the five basic policies, in order", function()
    assert.same({ "slope", "walk", "jump", "gravity", "platform" }, namesOf(surefoot.presets.default()))
  end)

  it("takes changes over its own tuning, and keeps none of them", function()
    local function walkOf(changes)
      local hero = surefoot.newWorld():newCharacter({ policies = surefoot.presets.platformer(changes) })
      return { hero:getPolicy("walk").speed, hero:getPolicy("walk").acceleration }
    end
    assert.same({ 3, 60 }, walkOf({ walk = { speed = 3 } }))
    assert.same({ 7, 60 }, walkOf())
  end)

  it("names a policy that it lacks, a key that a policy lacks, and a value out of range", function()
    for word, changes in pairs({
      dash = { dash = {} },
      sped = { walk = { sped = 1 } },
      ["jump.cut"] = { jump = { cut = 2 } },
      ["slope.steep"] = { slope = { steep = "stick" } },
    }) do
      assert.error_matches(function()
        surefoot.presets.shooter(changes)
      end, word)
    end
  end)
end)

describe("every policy", function()
  it("keeps plain data in its state, and takes ticks of no length", function()
    local scene, crowd, play = busyYard()
    scene:ticks(1500, function(tick)
      play(tick)
      scene.world:step(tick % 2 * 1e-300)
    end)
    for _, hero in ipairs(crowd) do
      assert.equal("free", hero:getStatus())
      for _, name in ipairs(hero:getPolicyNames()) do
        assertPlain(hero:getPolicyState(name))
      end
    end
  end)

  it("moves the body in the same way when its file is loaded as a mod", function()
    local function asMods(list)
      local mods = {}
      for i, policy in ipairs(list) do
        local options = policy.name == "ledgeGuard" and { queries = 128 } or nil
        mods[i] = assert(surefoot.loadPolicyFile("lua/surefoot/policies/" .. policy.name .. ".lua", options))
        for key, value in pairs(policy) do
          if type(value) ~= "function" then
            mods[i][key] = value
          end
        end
      end
      return mods
    end
    local ends = {}
    for i = 1, 2 do
      local scene, crowd, play = busyYard(i == 2 and asMods)
      for _, hero in ipairs(crowd) do
        hero:setCallback("policyError", function(_, _, message)
          error(message)
        end)
      end
      scene:ticks(600, play)
      ends[i] = {}
      for k, hero in ipairs(crowd) do
        ends[i][k] = { hero:getPosition() }
      end
    end
    assert.same(ends[1], ends[2])
  end)

  it("replays exactly from a snapshot", function()
    local scene, _, play = busyYard()
    for _ = 1, 20 do
      scene:ticks(60, play)
      local start = scene.world:save()
      scene:ticks(30)
      local ending = scene.world:save()
      assert(scene.world:restore(start))
      scene:ticks(30)
      assert.is_true(scene.world:save() == ending)
    end
  end)

  it("makes no garbage", function()
    local scene, _, play = busyYard()
    local jit = rawget(_G, "jit")
    finally(function()
      collectgarbage("restart")
      return jit and jit.on()
    end)
    if jit then
      jit.off()
      jit.flush() -- or the traces that it has would go on compiling new ones
    end
    collectgarbage()
    collectgarbage("stop")
    scene:ticks(2000, play)
    local before = collectgarbage("count")
    scene:ticks(3000, play)
    near(before, collectgarbage("count"), 1)
  end)
end)
