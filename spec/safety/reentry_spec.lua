local describeWorld = require("spec.safety.support.describe_world")
local processes = require("spec.safety.support.processes")
local surefoot = require("surefoot")

local DT = 1 / 60

-- A press crushes the victim, the hero lands on a conveyor inside a gate and walks out, and one is buried.
local function newScene()
  local world = surefoot.newWorld()
  local s = { world = world, floor = world:addBox({ position = { 0, -0.5, 0 }, size = { 99, 1, 99 } }) }
  s.floor:setSurfaceVelocity(0, 0, 0.1)
  s.gate = world:addBox({ sensor = true, position = { 0, 1, 0 }, size = { 0.1, 1, 1 } })
  s.hero = world:newCharacter({ position = { 0, 0.01, 0 } })
  s.hero:setMove(1, 0, 0)
  s.press = world:addBox({ type = "kinematic", position = { -9, 3, 0 }, size = { 9, 2, 9 } })
  s.press:setVelocity(0, -3, 0)
  s.victim = world:newCharacter({ position = { -9, 0, 0 } })
  world:addBox({ position = { 0, 0, 90 }, size = { 50, 50, 50 } })
  world:addBox({ position = { 0, 0, 90 }, size = { 50, 50, 50 } })
  s.buried = world:newController({ position = { 0, 0, 90 } })
  for axis = 1, 3 do
    for side = -1, 1, 2 do
      local position, size = { 0, 0, 90 }, { 90, 90, 90 }
      position[axis], size[axis] = position[axis] + 10 * side, 1
      world:addBox({ position = position, size = size, layer = 2 })
    end
  end
  s.hero:setMask(1)
  s.victim:setMask(1)
  return s
end

-- Returns the errors, as one text.
local function play(s)
  local errors = {}
  for _ = 1, 30 do
    if not s.world:isDestroyed() then
      errors[#errors + 1] = select(2, pcall(s.world.step, s.world, DT))
    end
  end
  return table.concat(errors, "\n")
end

-- Who has each callback, and each hook of a policy.
local CALLBACKS = { hit = "hero", crush = "victim", stuck = "buried", enter = "gate", exit = "gate" }
local HOOKS = { tick = "hero", onLand = "hero", onHit = "hero", onCrush = "victim" }
local QUERY_CALLBACKS = { filter = "hero", ride = "hero" }

-- Runs `act(s, owner)` the first time that the callback is called.
local function playWith(name, act)
  local s, wasCalled = newScene(), false
  local owner = s[CALLBACKS[name] or HOOKS[name] or QUERY_CALLBACKS[name]]
  local function callback()
    if not wasCalled then
      wasCalled = true
      act(s, owner)
    end
  end
  if HOOKS[name] then
    owner:addPolicy({ name = "intruder", [name] = callback })
  else
    owner:setCallback(name, callback)
  end
  local errors = play(s)
  assert.is_true(wasCalled)
  return errors, s
end

local CHANGES = {
  ["destroy the world"] = function(s)
    s.world:destroy()
  end,
  ["destroy its owner"] = function(_, owner)
    owner:destroy()
  end,
  ["destroy everything, and fill the places anew"] = function(s)
    for _, object in ipairs(s.world:overlap(surefoot.newSphere(1000), 0, 0, 0)) do
      object:destroy()
      s.world:newCharacter({ position = { 0, 200, 0 }, mask = 0 })
    end
    collectgarbage()
  end,
  ["move, resize and teleport"] = function(s)
    s.hero:move(0.1, -1, 0)
    s.hero:resize(1)
    s.victim:teleport(9, 0, 0)
    s.floor:teleport(0, -0.6, 0)
  end,
  ["move from a coroutine"] = function(s)
    coroutine.wrap(function()
      s.hero:move(0.1, -1, 0)
    end)()
  end,
}

local function eachName(lists, visit)
  for _, list in ipairs(lists) do
    for name in pairs(list) do
      visit(name)
    end
  end
end

describe("re-entry:", function()
  local undisturbed
  setup(function()
    local s = newScene()
    play(s)
    undisturbed = describeWorld(s.world)
  end)

  for what, change in pairs(CHANGES) do
    eachName({ CALLBACKS, HOOKS }, function(name)
      it(name .. " may " .. what, function()
        assert.equal("", (playWith(name, change)))
      end)
    end)

    eachName({ QUERY_CALLBACKS }, function(name)
      it(name .. " may not " .. what, function()
        local errors, s = playWith(name, change)
        assert.matches("may only read", errors)
        assert.equal(undisturbed, describeWorld(s.world))
      end)
    end)

    it("drawLine may not " .. what, function()
      local s = newScene()
      local before = describeWorld(s.world)
      assert.error_matches(function()
        s.world:debugDraw(function()
          change(s, s.hero)
        end)
      end, "may only read")
      assert.equal(before, describeWorld(s.world))
    end)
  end

  eachName({ CALLBACKS, HOOKS, QUERY_CALLBACKS }, function(name)
    it(name .. " may make any query, which disturbs nothing", function()
      local errors, s = playWith(name, function(s)
        assert.equal(s.floor, (s.world:raycast(20, 1, 0, 0, -2, 0)))
        assert.equal(s.floor, (s.world:sweep(surefoot.newBox(1, 1, 1), 20, 1, 0, 0, -2, 0)))
        assert.is_false(s.hero:fits(20, -0.5, 0))
        describeWorld(s.world)
      end)
      assert.equal("", errors)
      assert.equal(undisturbed, describeWorld(s.world))
    end)

    it(name .. " may not step the world that is stepping", function()
      local errors = playWith(name, function(s)
        s.world:step(DT)
      end)
      assert.matches("within its own step", errors)
    end)
  end)

  eachName({ CALLBACKS, QUERY_CALLBACKS }, function(name)
    it("a yield from " .. name .. " is an error that leaves the world sound", function()
      local errors, s = coroutine.wrap(playWith)(name, coroutine.yield)
      assert.matches("yield across", errors)
      assert.equal(undisturbed, describeWorld(s.world))
    end)
  end)

  it("a world may be stepped from a new coroutine each tick, once the last has been collected", function()
    local s = newScene()
    s.hero:setCallback("filter", function() end)
    for tick = 1, 30 do
      coroutine.wrap(s.world.step)(s.world, DT)
      collectgarbage(tick % 10 == 1 and "collect" or "count")
    end
    assert.equal(undisturbed, describeWorld(s.world))
  end)

  it("an error that is not a string reaches the caller as it is", function()
    for _, name in ipairs({ "hit", "filter" }) do
      for _, case in ipairs({ { {} }, { false }, {} }) do
        local s = newScene()
        s.hero:setCallback(name, function()
          error(case[1])
        end)
        local ok, thrown = pcall(s.hero.move, s.hero, 0, -1, 0)
        assert.is_false(ok)
        local _, raised = pcall(error, case[1]) -- Lua 5.5 itself turns nil into a message.
        assert.equal(raised, thrown)
      end
    end
  end)
end)

describe("a callback that causes itself", function()
  local PRELUDE = [[
    local surefoot = require("surefoot")
    local function inCorner()
      local world = surefoot.newWorld()
      world:addBox({ position = { 0, -0.5, 0 }, size = { 9, 1, 9 } })
      world:addBox({ position = { 1, 0, 0 }, size = { 1, 9, 9 } })
      return world:newController(), world
    end
  ]]

  it("is stopped at once, though each call causes two more", function()
    local output = processes.source(PRELUDE .. [[
      local body, calls = inCorner(), 0
      body:setCallback("hit", function()
        calls = calls + 1
        body:move(1, -1, 0)
      end)
      print(select(2, pcall(body.move, body, 1, -1, 0)))
      print(calls)
    ]])
    assert.matches("nested more than 32 deep.*\n64\n$", output)
  end)

  it("is stopped when it is a vector's metamethod", function()
    local output = processes.source(PRELUDE .. [[
      local world, size = surefoot.newWorld(), {}
      local function add() world:addBox({ size = size }) end
      setmetatable(size, { __index = add })
      print(pcall(add))
    ]])
    assert.matches("^false.*size must be a vector", output)
  end)

  for _, cause in ipairs({
    'body:setCallback("hit", again) body:move(1, -1, 0)',
    'body:setCallback("filter", again) body:move(1, -1, 0)',
    "world:debugDraw(again)",
    "world:addBox(setmetatable({}, { __index = again }))",
  }) do
    it("is stopped though each call is in another world: " .. cause, function()
      local output = processes.source(PRELUDE .. [[
        local function again()
          local body, world = inCorner()
          ]] .. cause .. [[
        end
        print(pcall(again))
      ]])
      assert.matches("^false.*nested more than 32 deep", output)
    end)
  end
end)
