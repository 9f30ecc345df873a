local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local function idle() end

describe("a snapshot of policies", function()
  local scene, world, hero

  local function add(keys)
    hero:addPolicy(Scene.merge({ name = "own", tick = idle }, keys))
    return hero:getPolicy("own"), hero:getPolicyState("own")
  end

  local function newDrift(speed)
    return {
      name = "drift",
      speed = speed,
      tick = function(self, m)
        m.vz = self.speed
      end,
    }
  end

  before_each(function()
    scene = Scene.new()
    scene:floor()
    world, hero = scene.world, scene:character({ 0, 0, 0 })
  end)

  it("is restored into the tables that the game holds", function()
    local policy, state = add({ speed = 1, gone = "back", state = { count = 1, gone = true } })
    local snapshot = world:save()
    policy.speed, policy.gone, policy.added = 2, nil, {}
    state.count, state.gone, state.added = 2, nil, 3
    assert(world:restore(snapshot))
    assert.is_true(policy == hero:getPolicy("own") and state == hero:getPolicyState("own"))
    assert.are.same({ name = "own", tick = idle, speed = 1, gone = "back", state = { count = 1, gone = true } }, policy)
  end)

  it("holds every kind of plain value and key exactly", function()
    local function values()
      return { 1, 2.5, -math.huge, "", "a\0b", false, { { "deep" } }, [true] = 1, [0.5] = 2, [-3] = 3, ["\0"] = {} }
    end
    local _, state = add({ state = { values = values(), whole = 3, float = 3.0, nan = 0 / 0, zero = -1 / math.huge } })
    local snapshot = world:save()
    state.values, state.whole, state.float, state.nan, state.zero = nil, nil, nil, nil, nil
    assert(world:restore(snapshot))
    assert.are.same(values(), state.values)
    assert.are.same({ tostring(3), tostring(3.0) }, { tostring(state.whole), tostring(state.float) })
    assert.is_true(state.nan ~= state.nan and 1 / state.zero < 0)
  end)

  it("keeps shared tables shared, and separate tables separate", function()
    local policy, state = add({ route = { { 1 }, { 2 } }, state = { a = {}, b = {} } })
    state.next, state.itself, state.a.again = policy.route[2], state, state.a
    local snapshot = world:save()
    for _, speed in ipairs({ false, 9 }) do
      policy.speed, state.next, state.b = speed or nil, policy.route[1], state.a
      assert(world:restore(snapshot))
      assert.is_true(state.next == policy.route[2] and state.itself == state and state.a.again == state.a)
      assert.is_true(state.a ~= state.b)
    end
  end)

  it("leaves unchanged settings as the same tables, and never writes into a list of the game's", function()
    local policy, first, second = add(), { 1 }, { 2 }
    policy.route = first
    local snapshot = world:save()
    assert(world:restore(snapshot))
    assert.are.equal(first, policy.route)
    policy.route = second
    assert(world:restore(snapshot))
    assert.are.same({ { 1 }, { 2 } }, { policy.route, second })
  end)

  it("leaves functions and objects among the settings where they are", function()
    local object = setmetatable({}, {})
    local policy = add({ speed = 1, target = hero, more = { sound = object, ease = idle, volume = 1 } })
    local snapshot = world:save()
    policy.speed, policy.more.volume = 2, 2
    assert(world:restore(snapshot))
    assert.is_true(policy.target == hero and policy.more.sound == object and policy.more.ease == idle)
    assert.are.same({ 1, 1 }, { policy.speed, policy.more.volume })
  end)

  it("is refused, by policy and key, for state that is not plain data", function()
    local _, state = add()
    for _, value in ipairs({ idle, hero, setmetatable({}, {}) }) do
      state.inner = { culprit = value }
      local _, message = pcall(world.save, world)
      assert.matches('policies_spec.lua:%d+: cannot save the policy "own": the state may hold .*"culprit"', message)
    end
    state.inner = nil
    assert(world:restore(world:save()))
  end)

  it("takes tables nested 64 deep and no deeper", function()
    local _, state = add()
    for _ = 1, 64 do
      state.inner = { inner = state.inner }
    end
    assert(world:restore(world:save()))
    state.inner = { inner = state.inner }
    assert.error_matches(function()
      world:save()
    end, "nested too deeply")
  end)

  it("takes a list of many thousand tables", function()
    local _, state = add()
    for i = 1, 10000 do
      state[i] = { i }
    end
    local snapshot = world:save()
    state[10000] = nil
    assert(world:restore(snapshot))
    assert.are.same({ 10000 }, state[10000])
  end)

  it("takes away a policy that was added since, and brings it back for a later snapshot", function()
    local before = world:save()
    hero:addPolicy(newDrift(2), { before = "jump" })
    local after, drift = world:save(), hero:getPolicy("drift")
    assert(world:restore(before))
    assert.is_nil(hero:getPolicy("drift"))
    assert(world:restore(after))
    assert.are.equal(drift, hero:getPolicy("drift"))
    assert.are.same({ "slope", "walk", "drift", "jump", "gravity", "platform" }, hero:getPolicyNames())
  end)

  it("brings back code that other code of the same name has replaced", function()
    hero:addPolicy(newDrift(2))
    local snapshot = world:save()
    hero:setPolicies({ { name = "drift", tick = idle } })
    assert(world:restore(snapshot))
    scene:ticks(1)
    Scene.near(2, select(3, hero:getVelocity()))
  end)

  it("has the same bytes when a replay adds a policy again", function()
    local before = world:save()
    hero:addPolicy(newDrift(2))
    local first = world:save()
    assert(world:restore(before))
    hero:addPolicy(newDrift(2))
    assert.is_true(world:save() == first)
  end)

  it("tells two policies from one factory apart, by what their functions hold", function()
    local function wind(options)
      return {
        name = "wind",
        tick = function(_, m)
          m.vx = options.speed
        end,
      }
    end
    world = require("surefoot").newWorld()
    local body = world:newCharacter({ policies = { wind({ speed = 1 }) } })
    local start = world:save()
    body:setPolicies({ wind({ speed = 1 }) })
    assert.is_true(world:save() == start)
    body:setPolicies({ wind({ speed = -50 }) })
    assert(world:restore(start))
    world:step(1)
    assert.are.equal(1, (body:getPosition()))
  end)

  describe("with policies from one factory,", function()
    local function burn(speed)
      return {
        name = "burn",
        tick = function(_, m)
          m.vx = speed
        end,
      }
    end

    local function newPeer()
      local peer = require("surefoot").newWorld()
      return peer, peer:newCharacter({ policies = {} })
    end

    it("does not show one that a rewind has undone", function()
      local rolledBack, first = newPeer()
      local straight, second = newPeer()
      local checkpoint = rolledBack:checkpoint()
      first:addPolicy(burn(5))
      rolledBack:rewind(checkpoint)
      first:addPolicy(burn(7))
      second:addPolicy(burn(7))
      assert.is_true(rolledBack:save() == straight:save())
    end)

    it("takes the latest in a world that has had fewer", function()
      local saver, first = newPeer()
      local loader, second = newPeer()
      first:addPolicy(burn(5))
      first:setPolicies({ burn(7) })
      second:addPolicy(burn(7))
      assert(loader:restore(saver:save()))
      loader:step(1)
      assert.are.equal(7, (second:getPosition()))
    end)

    it("keeps no more than the last few alive, nor built-in ones whose settings the game has read", function()
      local _, body = newPeer()
      local alive = setmetatable({}, { __mode = "k" })
      for speed = 1, 200 do
        body:setPolicies({ burn(speed), require("surefoot").policies.dash() })
        alive[body:getPolicy("burn")], alive[body:getPolicy("dash")] = true, true
      end
      collectgarbage()
      collectgarbage()
      local count = 0
      for _ in pairs(alive) do
        count = count + 1
      end
      assert.is_true(count <= 32 + 1 + 4, count) -- LuaJIT's compiled code may hold a few.
      assert.are.equal(2, #body:getPolicyNames())
    end)
  end)

  it("copes with any name", function()
    for _, name in ipairs({ "a\nb", "a#2", "a%0Ab", "" }) do
      add({ name = name })
    end
    local names, snapshot = hero:getPolicyNames(), world:save()
    hero:setPolicies({})
    assert(world:restore(snapshot))
    assert.are.same(names, hero:getPolicyNames())
  end)

  it("is refused, changing nothing, by a character that has never had one of them", function()
    local other = Scene.new()
    other:floor()
    other:character({ 1, 2, 3 }, nil, { policies = surefoot.presets.default() })
    hero:addPolicy(newDrift(2))
    local before = other.world:save()
    local isRestored, message = other.world:restore(world:save())
    assert.is_nil(isRestored)
    assert.matches('the policy "drift"', message)
    assert.is_true(other.world:save() == before)
  end)
end)
