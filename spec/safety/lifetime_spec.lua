local processes = require("spec.safety.support.processes")
local surefoot = require("surefoot")

local function collect()
  collectgarbage()
  collectgarbage()
end

local function eachOrder(list, visit, from)
  from = from or 1
  if from == #list then
    visit(list)
  end
  for i = from, from < #list and #list or 0 do
    list[from], list[i] = list[i], list[from]
    eachOrder(list, visit, from + 1)
    list[from], list[i] = list[i], list[from]
  end
end

-- Each refers to the others: the hero stands on the crate, inside the gate, and the crate lies on the floor.
local function newStack()
  local world = surefoot.newWorld()
  local stack = {
    world = world,
    floor = world:addMesh({ vertices = { -9, 0, -9, -9, 0, 9, 9, 0, 0 } }),
    crate = world:addBox({ type = "dynamic", mass = 100, position = { 0, 0.5, 0 }, size = { 1, 1, 1 } }),
    gate = world:addSphere({ sensor = true, radius = 5 }),
    hero = world:newCharacter({ position = { 0, 1, 0 } }),
  }
  for _ = 1, 3 do
    world:step(1 / 60)
  end
  assert.equal(stack.crate, (stack.hero:getGround()))
  return stack
end

describe("objects", function()
  it("may be destroyed in any order, twice, with ticks between", function()
    eachOrder({ "world", "floor", "crate", "gate", "hero" }, function(order)
      local stack = newStack()
      for _, name in ipairs(order) do
        stack[name]:destroy()
        stack[name]:destroy()
        assert.is_true(stack[name]:isDestroyed())
        if not stack.world:isDestroyed() then
          stack.world:step(1 / 60)
        end
      end
    end)
  end)

  it("keep their world alive, which is collected with the last of them", function()
    for _, last in ipairs({ "world", "floor", "crate", "gate", "hero" }) do
      local weak, kept = setmetatable(newStack(), { __mode = "v" }), {}
      kept[1] = weak[last]
      collect()
      assert.is_false(kept[1]:isDestroyed())
      assert.equal(weak.crate, (weak.hero:getGround()))
      kept[1] = nil
      collect()
      assert.is_nil(next(weak))
    end
  end)

  it("do not keep their world alive through callbacks or userData that refer to it", function()
    local weak = setmetatable({}, { __mode = "k" })
    local function build()
      local stack = newStack()
      stack.floor:setUserData(stack)
      stack.hero:setCallback("hit", function()
        return stack
      end)
      weak[stack] = true
    end
    build()
    collect()
    collect()
    assert.is_nil(next(weak))
  end)

  it("are let go of by their world once destroyed", function()
    local weak = setmetatable(newStack(), { __mode = "v" })
    local world = weak.world
    for _, name in ipairs({ "floor", "crate", "gate", "hero" }) do
      weak[name]:destroy()
    end
    world:step(1 / 60)
    collect()
    assert.same({ world = world }, weak)
  end)

  it("stay destroyed when a new one takes their place", function()
    local stack = newStack()
    stack.crate:destroy()
    local newcomer = stack.world:addBox({ size = { 1, 1, 1 }, position = { 50, 0, 0 } })
    stack.crate:destroy()
    assert.is_false(newcomer:isDestroyed())
    assert.is_nil((stack.hero:getContact(1)))
  end)
end)

describe("finalisers", function()
  local WHEN_COLLECTED = [[
    local function whenCollected(finalise)
      local guard = newproxy and newproxy(true) or setmetatable({}, { __gc = finalise })
      getmetatable(guard).__gc = finalise
      return guard
    end
  ]]

  it("may destroy the world in the middle of any call", function()
    assert.is_true(tonumber(processes.program("finalise.lua world")) > 50)
  end)

  it("may destroy its objects in the middle of any call", function()
    assert.is_true(tonumber(processes.program("finalise.lua objects")) > 50)
  end)

  it("that run after the world's own find it destroyed", function()
    local output = processes.source(WHEN_COLLECTED .. [[
      local surefoot = require("surefoot")
      local function play()
        local hero
        local guard = whenCollected(function() print(pcall(hero.move, hero, 1, 0, 0)) end)
        hero = surefoot.newWorld():newCharacter({ userData = guard })
      end
      play()
      collectgarbage()
    ]])
    assert.matches("^false.*the controller has been destroyed", output)
  end)

  it("may use surefoot as Lua closes, even if they are older than the module", function()
    local output = processes.source(WHEN_COLLECTED .. [[
      local s = {}
      Guard = whenCollected(function() s.world:destroy() print(s.hero:isDestroyed()) end)
      for _, step in ipairs(require("spec.safety.support.story")) do
        step.run(s)
      end
    ]])
    assert.equal("true\n", output)
  end)
end)

describe("a metamethod that destroys the world while its table is read", function()
  local function trap(world, fields)
    return setmetatable({}, {
      __index = function(_, key)
        world:destroy()
        collectgarbage()
        return fields[key]
      end,
    })
  end

  local POINT = { x = 1, y = 1, z = 1 }
  local CALLS = {
    addBox = function(world)
      return trap(world, { size = POINT })
    end,
    addHull = function(world)
      return { points = { POINT, trap(world, POINT) } }
    end,
    addCompound = function(world)
      return { parts = { trap(world, { shape = "sphere", radius = 1 }) } }
    end,
    addMesh = function(world)
      return { vertices = { POINT, POINT, POINT }, materials = { trap(world, { first = 1, count = 1 }) } }
    end,
    newController = function(world)
      return { position = trap(world, POINT) }
    end,
    newCharacter = function(world)
      return { up = trap(world, POINT) }
    end,
  }
  for method, newSettings in pairs(CALLS) do
    it("makes " .. method .. " raise", function()
      local world = surefoot.newWorld()
      assert.error_matches(function()
        world[method](world, newSettings(world))
      end, "the world has been destroyed")
    end)
  end
end)
