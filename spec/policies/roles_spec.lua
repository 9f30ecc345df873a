-- How policies find each other, and their place in a list.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local function renamed(list)
  for i, each in ipairs(list) do
    each.name = "policy " .. i
  end
  return list
end

local function nothing() end

describe("a role", function()
  it("lets renamed policies jump to their height, and swim", function()
    local scene = Scene.new()
    scene:block(-5, -1, -5, 5, 0, 5)
    scene:block(10, -50, -5, 20, 0, 5, { sensor = true, name = "water" })
    local jumper = scene:character({ 0, 0, 0 }, nil, { policies = renamed(surefoot.presets.platformer()) })
    local swimmer = scene:character({ 15, -3, 0 }, nil, { policies = renamed(surefoot.presets.platformer()) })
    scene:ticks(2)
    jumper:setAction("jump", true)
    Scene.near(1.8, scene:peak(jumper, 10), support.apexTolerance(scene, 2.6 * Scene.GRAVITY))
    Scene.near(-0.7 * Scene.HEIGHT, support.height(scene, swimmer), 0.03)
  end)

  it("is matched by skip, skipped, setting, state and takeOver", function()
    local scene, seen = Scene.new(), {}
    local function count(_, _, state)
      state.ticks = state.ticks + 1
    end
    local function check(_, m)
      m:skip("lift")
      m:takeOver()
      seen = { m:skipped("lift"), m:skipped("two"), m:setting("lift", "power"), m:state("steering", "ticks") }
    end
    local hero = scene:character({ 0, 0, 0 }, nil, {
      policies = {
        { name = "first", tick = check },
        { name = "one", role = "lift", power = 1, state = { ticks = 0 }, tick = count },
        { name = "two", role = "lift", power = 2, state = { ticks = 0 }, tick = count },
        { name = "legs", role = "steering", state = { ticks = 7 }, tick = count },
        { name = "quake", state = { ticks = 0 }, tick = count },
        { name = "other", role = 5, state = { ticks = 0 }, tick = count },
      },
    })
    scene:ticks(3)
    assert.are.same({ true, true, 1, 7 }, seen)
    for name, ticks in pairs({ one = 0, two = 0, legs = 7, quake = 0, other = 3 }) do
      assert.are.equal(ticks, hero:getPolicyState(name).ticks, name)
    end
  end)

  it("comes second to a name", function()
    local scene, seen = Scene.new(), nil
    local function check(_, m)
      seen = m:setting("lift", "power")
    end
    local list =
      { { name = "a", role = "lift", power = 1, tick = check }, { name = "lift", power = 2, tick = nothing } }
    scene:character({ 0, 0, 0 }, nil, { policies = list })
    scene:ticks(1)
    assert.are.equal(2, seen)
  end)
end)

describe('the place "auto"', function()
  it("builds every preset in its own order, from any order", function()
    for name, preset in pairs(surefoot.presets) do
      local list, names = preset(), {}
      for i, each in ipairs(list) do
        names[i] = each.name
      end
      for start = 1, #list do
        local hero = surefoot.newWorld():newCharacter({ policies = {} })
        for i = #list, 1, -1 do
          hero:addPolicy(list[(i + start) % #list + 1], "auto")
        end
        assert.are.same(names, hero:getPolicyNames(), name)
      end
    end
  end)

  it("has a role and a phase to go by in every built-in policy", function()
    for name, new in pairs(surefoot.policies) do
      assert.are.same({ "string", "string" }, { type(new().role), type(new().phase) }, name)
    end
  end)

  it("goes by priority within a phase, then by age, and puts a policy with no phase last", function()
    local hero = surefoot.newWorld():newCharacter({ policies = { surefoot.policies.gravity() } })
    hero:addPolicy({ name = "none", tick = nothing }, "auto")
    hero:addPolicy({ name = "old", phase = "mode", tick = nothing }, "auto")
    hero:addPolicy({ name = "new", phase = "mode", tick = nothing }, "auto")
    hero:addPolicy(surefoot.policies.dash({ priority = -1 }), "auto")
    hero:addPolicy({ name = "urgent", phase = "mode", priority = 1, tick = nothing }, "auto")
    assert.are.same({ "urgent", "old", "new", "dash", "gravity", "none" }, hero:getPolicyNames())
  end)

  it("refuses a phase that it does not know, which any other place ignores", function()
    local hero, wave =
      surefoot.newWorld():newCharacter({ policies = {} }), { name = "wave", phase = 0.5, tick = nothing }
    assert.error_matches(function()
      hero:addPolicy(wave, "auto")
    end, 'wave.phase must be one of "orient"')
    assert.error_matches(function()
      hero:addPolicy(wave, "automatic")
    end, 'a table or "auto"')
    hero:addPolicy(wave)
    assert.are.same({ "wave" }, hero:getPolicyNames())
  end)
end)

describe("characters", function()
  it("do not share the state of a class", function()
    local scene, Base = Scene.new(), { name = "fuel", state = { tank = { used = 0 } } }
    function Base.tick(_, _, state)
      state.tank.used = state.tank.used + 1
    end
    local class = { __index = setmetatable({}, { __index = Base }) }
    local first = scene:character({ 0, 0, 0 }, nil, { policies = { setmetatable({}, class) } })
    scene:ticks(2)
    local second = scene:character({ 5, 0, 0 }, nil, { policies = { setmetatable({}, class) } })
    scene:ticks(1)
    local used =
      { first:getPolicyState("fuel").tank.used, second:getPolicyState("fuel").tank.used, Base.state.tank.used }
    assert.are.same({ 3, 1, 0 }, used)
  end)

  it("do not see what another's policy wrote to motion, but later policies of the same one do", function()
    local scene, seen = Scene.new(), {}
    scene:floor()
    local function write(_, m)
      m.hanging, m.onWall, m.pressed, m.mode = true, true, "no method", "mine"
    end
    local function read(self, m)
      seen[self.name] = { m.hanging or false, m.onWall, type(m.pressed), m.mode }
    end
    scene:character(
      { 0, 0, 0 },
      nil,
      { policies = { { name = "write", tick = write }, { name = "own", tick = read } } }
    )
    local jumper = scene:character({ 2, 0, 0 })
    scene:character({ 4, 0, 0 }, nil, { policies = { { name = "next", tick = read } } })
    jumper:setAction("jump", true)
    scene:ticks(3)
    assert.are.same({ own = { true, true, "string", "mine" }, next = { false, false, "function", "ground" } }, seen)
    assert.is_false(jumper:isGrounded())
  end)
end)

describe('a game\'s own policy that is named "steering"', function()
  local function addSteering(hero, tick)
    hero:addPolicy({ name = "steering", speed = 0, state = { ticks = 0 }, tick = tick }, { before = "walk" })
  end

  it("does not hide the speed of walk from follow", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene, "follow", { waypoints = { { 50, 0, 0 } } })
    addSteering(hero, nothing)
    scene:run(1)
    Scene.near({ Scene.SPEED * (1 + scene.dt), 0, 0 }, scene:at(hero)) -- It has walked since its first tick.
  end)

  it("runs in every mode", function()
    local scene = Scene.new()
    scene:block(-9, -9, -9, 9, 9, 9, { sensor = true, name = "water" })
    local hero = support.hero(scene, { 0, 0, 0 }, "swim")
    addSteering(hero, function(_, _, state)
      state.ticks = state.ticks + 1
    end)
    scene:ticks(5)
    assert.are.same({ "swim", 5 }, { hero:getMode(), hero:getPolicyState("steering").ticks })
  end)

  it("is the only one that is skipped by that name", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene)
    addSteering(hero, function(_, m)
      m:skip("steering")
    end)
    scene:steer(hero, 0)
    scene:run(1)
    Scene.near({ Scene.SPEED, 0, 0 }, scene:at(hero))
  end)
end)
