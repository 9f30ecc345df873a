local Modded = require("spec.support.modded")
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local function assertFails(body, pattern, preamble, options)
  local scene, hero, failures = Modded.new(Modded.text(body, preamble), options)
  hero:setMove(1, 0, 0)
  scene:run(1)
  assert.are.equal(1, #failures, body)
  assert.matches(pattern, failures[1])
  assert.is_true(hero:getPolicy("mod").switchedOff)
  assert(scene.world:restore(scene.world:save()))
  return hero
end

local function assertRuns(body, preamble, options)
  local scene, hero, failures = Modded.new(Modded.text(body, preamble), options)
  scene:run(0.5)
  assert.are.same({}, failures)
  return hero:getPolicyState("mod")
end

describe("a mod", function()
  describe("that fails is reported once, with its file and line, and moves nothing:", function()
    for name, case in pairs({
      ["an error"] = { "error('oops')", "oops$" },
      ["an error with no place"] = { "error('oops', 0)", "oops$" },
      ["an error that is a table"] = { "error({})", "it raised an error that is a table" },
      ["a huge message"] = { "error(('x'):rep(9999))", "x+$" },
      ["a misspelt field"] = { "motion.speedscale = 2", '.*did you mean "speedScale"' },
      ["a write to what is only read"] = { "motion.upY = 0", "motion.upY may only be read" },
      ["NaN"] = { "motion.vx = 0 / 0", "motion.vx must be a finite number" },
      ["infinity"] = { "motion.ax = math.huge", "motion.ax must be a finite number" },
      ["a string for a number"] = { "motion.vx = '1'", "motion.vx must be a finite number" },
      ["a method called with a dot"] = { "motion.held('jump')", "call motion:held with ':'" },
      ["a bad query"] = { "motion:raycast(0, 0, 0, 0 / 0, 0, 0)", "dx must be" },
      ["a bad size"] = { "motion:resize(-1)", "height must be" },
      ["a loop"] = { "while true do end", ".*instructions" },
      ["a loop of tail calls"] = { "local function f() return f() end f()", ".*instructions" },
      ["a loop of methods"] = { "while true do motion:held('jump') end", ".*instructions" },
      ["a loop in a comparison"] = { "table.sort({ 1, 2 }, function() while true do end end)", ".*instructions" },
      ["a loop of queries"] = { "while true do motion:fits(0, 0, 0) end", ".*queries" },
      ["endless recursion"] = { "local function f() return 1 + f() end f()", "" },
      ["recursion through C"] = { "local function f() table.sort({ 1, 2 }, f) end f()", ".*nested more than 16" },
      ["a doubling string"] = { "local s = 'x' while true do s = s .. s end", ".*memory" },
      ["a growing table"] = { "local t = {} while true do t = { t, {}, {}, {} } end", ".*memory" },
      ["a huge repeat"] = { "local s = ('x'):rep(2 ^ 40)", ".*memory" },
      ["a huge join"] = { "local s = table.concat({ 1, 2, 3, 4, 5 }, ('x'):rep(1e5))", ".*memory" },
      ["a huge format"] = { "local s = ('x'):rep(1e5) s = ('%s%s%s'):format(s, s, s)", ".*memory" },
      ["a huge unpack"] = { "table.unpack({}, 1, 1e6)", ".*at most 250" },
      ["slow work in C"] = { "local s = ('1'):rep(1e4) for _ = 1, 990 do tonumber(s) end", ".*instructions" },
    }) do
      it(name, function()
        local hero =
          assertFails("motion.vz = 9 " .. case[1], "^mods/x.lua:3: " .. case[2], nil, { fileName = "mods/x.lua" })
        Scene.near({ Scene.SPEED, 0, 0 }, { hero:getPosition() })
      end)
    end
  end)

  it("is stopped by one huge concatenation, from any depth of calls", function()
    for depth = 0, 5 do
      local join = "local function f(n) if n > 0 then return (f(n - 1)) end return s" .. (" .. s"):rep(60) .. " end"
      local long = ("local s = ('%d'):rep(1e5) "):format(depth)
      assertFails(("math.abs(1) f(%d)"):format(depth), "^mod:%d: .*memory", long .. join)
    end
  end)

  it("cannot build up a speed, or an input direction, that the body or a later policy would refuse", function()
    assertFails("motion.ay = 1e6", "maxSpeed is 10000")
    assertFails("motion.dvy = 1", "maxSpeed is 20", nil, { maxSpeed = 20 })
    assertFails("motion.speedScale = 1e300", "motion.speedScale must be from 0 to 100")
    assertFails("motion:setUpwardSpeed(0 / 0)", "^mod:2: motion.vx must be")
  end)

  it("cannot hoard memory from tick to tick, wherever it puts it", function()
    local grow = "[#%s + 1] = ('x'):rep(20000) .. #%s"
    assertFails("kept" .. grow:format("kept", "kept"), "holds on to more", "local kept = {}")
    assertFails("kept" .. grow:format("kept", "kept"), "holds on to more", "kept = {}")
    assertFails("local old, s = f, ('x'):rep(20000) .. tostring(motion.x) f = function() return old, s end", "holds")
    assertFails("state" .. grow:format("state", "state"), "the state takes more memory")
    assertRuns("local litter = ('x'):rep(100000)")
  end)

  it("is not blamed for the game's table of strings growing", function()
    local scene, hero, failures = Modded.new(Modded.text([[
      state.made = {}
      for i = 1, 1000 do state.made[i] = (state.prefix or '') .. i end
    ]]))
    local kept = {}
    for tick = 1, 150 do
      hero:getPolicyState("mod").prefix = tick .. ":"
      scene:ticks(1)
      kept[tick] = hero:getPolicyState("mod").made
    end
    assert.are.same({ 150 }, { #kept, failures[1] })
  end)

  it("cannot spoil a snapshot with state that is not plain", function()
    for _, value in ipairs({ "function() end", "motion", "self", "math", "surefoot.newSphere(1)" }) do
      assertFails("state.kept = " .. value, "^mod:2: the state may hold only")
    end
    assertFails("self.deep = {} for _ = 1, 99 do self.deep = { self.deep } end", "nested too deeply")
  end)

  it("cannot spoil a snapshot through the state of a character that it ran for earlier", function()
    local text = Modded.text("first = first or state if first ~= state then first.kept = print end")
    local scene, hero, failures = Modded.new(text)
    Modded.join(scene, hero:getPolicy("mod"), { 5, 0, 0 })
    scene:ticks(1)
    assert(scene.world:restore(scene.world:save()))
    scene:ticks(2)
    assert.are.equal(1, #failures)
    assert.matches("^mod: the state may hold only", failures[1])
  end)

  it("cannot make a later policy fail with anything that it may write", function()
    local text = Modded.text([[
      local function pick(...)
        state.seed = ((state.seed or motion.x % 1 * 1000 + 1) * 16807) % 2147483647
        return (select(math.floor(state.seed) % select("#", ...) + 1, ...))
      end
      motion[pick("vx", "vy", "vz", "dvx", "dvy", "dvz", "ax", "ay", "az")] = pick(0, 1e-300, -1, 900, -900)
      motion[pick("moveX", "moveY", "moveZ")] = pick(0, 1e-300, 10, -10)
      motion[pick("speedScale", "traction")] = pick(0, 1e-300, 100)
      motion.climbSteep = pick(true, false)
    ]])
    local mod = assert(surefoot.loadPolicy(text, { maxSpeed = 1e6 }))
    for _, newPolicies in ipairs({ Scene.policies, Playfield.everyPolicy, surefoot.presets.quake }) do
      local scene = Scene.new()
      scene:floor()
      local hero = scene:character({ 0, 0, 0 }, nil, { policies = newPolicies() })
      hero:addPolicy(mod, { before = hero:getPolicyNames()[1] })
      scene:ticks(1000, function()
        hero:teleport(0, 0, 0)
      end)
      assert.is_nil(hero:getPolicy("mod").switchedOff)
    end
  end)

  it("has the budgets that the game gives it", function()
    local count, probe = "for _ = 1, 5000 do end", "for _ = 1, 3 do motion:raycast(0, 1, 0, 0, -2, 0) end"
    assertRuns(count, nil, { instructions = 6000 })
    assertFails(count, "instructions", nil, { instructions = 4000 })
    assertRuns(probe, nil, { queries = 3 })
    assertFails(probe, "queries", nil, { queries = 2 })
    assertRuns("local s = ('x'):rep(1000):rep(400)", nil, { memory = 2e6 })
  end)

  describe("cannot reach", function()
    it("any global but the harmless ones", function()
      local names = [[_G load loadstring dofile loadfile require package os io debug coroutine pcall xpcall jit ffi
        getmetatable setmetatable rawget rawset getfenv setfenv collectgarbage newproxy math.random math.randomseed
        string.dump string.find string.gsub string.match string.gmatch (''):sub(1).dump ('').find surefoot.newWorld]]
      for name in names:gmatch("%S+") do
        assertRuns(("assert(%s == nil, %q)"):format(name, name))
      end
    end)

    it("the game's libraries, or another mod's", function()
      assertRuns("math.pi, string.rep, table.concat, pairs, leaked = 3, nil, nil, nil, true")
      assertRuns("assert(math.pi > 3.1 and ('x'):rep(2) == 'xx' and table.concat and pairs and not leaked)")
      assert.is_true(math.pi > 3.1 and _G["leaked"] == nil and getmetatable("").__index == string)
    end)

    it("the character, or anything else behind motion", function()
      assertRuns("assert(motion._record == nil and motion.__index == nil and next(motion) == nil)")
      assertFails("motion._record = {}", "may only be read")
      assertFails("motion:held(function() end)", "an argument must be")
    end)

    it("more of the ground's data than its simple fields", function()
      local scene, hero, failures, floor = Modded.new(Modded.text([[
        local data = motion.groundData
        state.seen = { type(data), data and data.grip, data and (data.owner or data.parts or data.explode) }
        if state.meddles then data.grip = 0 end
      ]]))
      local data, state = { grip = 0.5, owner = hero, parts = {}, explode = error }, hero:getPolicyState("mod")
      floor:setUserData(hero)
      scene:ticks(1)
      assert.are.same({ "nil" }, state.seen)
      floor:setUserData(data)
      state.meddles = true
      scene:ticks(1)
      assert.are.same({ { "table", 0.5 }, 0.5 }, { state.seen, data.grip })
      assert.matches("may not change motion.groundData", failures[1])
    end)

    it("the functions that the game calls, or the game's objects among its settings", function()
      for _, key in ipairs({ "tick", "onLand", "name", "state", "switchedOff", "textChecksum", "reload" }) do
        assertFails(("self.%s = false"):format(key), "may not set self." .. key)
      end
      assertFails("self.helper = function() end", "must be plain data")
      local scene, hero, failures = Modded.new(Modded.text("assert(not (self.target or self.notify))"))
      hero:getPolicy("mod").target, hero:getPolicy("mod").notify = hero, error
      scene:ticks(1)
      assert.are.same({}, failures)
    end)
  end)

  it("has a library that works as Lua's does", function()
    local state = assertRuns([[
      local list = { 3, 1 }
      table.insert(list, 2) table.insert(list, 1, 9) table.insert(list, 7)
      state.removed = { table.remove(list), table.remove(list, 2), table.remove({}) }
      table.sort(list)
      state.rising = table.concat(list, "<")
      table.sort(list, function(a, b) return a > b end)
      state.falling = { table.unpack(list, 2) }
      state.text = ("%s %.1f"):format(("abc"):upper():reverse():sub(2), math.atan(1, -1) / math.atan(1))
      state.rest = { tostring({}), tostring(nil), tonumber("ff", 16), (""):rep(2 ^ 40), ("abc"):byte(2, -1) }
    ]])
    assert.are.same({
      removed = { 7, 3 },
      rising = "1<2<9",
      falling = { 2, 1 },
      text = "BA 3.0",
      rest = { "table", "nil", 255, "", 98, 99 },
    }, state)
  end)

  it("prints to where the game says, and otherwise nowhere", function()
    local lines = {}
    local function write(line)
      lines[#lines + 1] = line:match("^.*$")
    end
    assertRuns("", "print('loaded', 1, nil, {})", { print = write })
    assertRuns("print('unheard')")
    assert.are.same({ "loaded\t1\tnil\ttable" }, lines)
  end)
end)

describe("loadPolicy", function()
  for text, pattern in pairs({
    ["return {"] = "^mod:1: ",
    ["\n\nerror('no')"] = "^mod:3: no",
    ["while true do end"] = "^mod:1: .*instructions",
    ["return 5"] = "^mod: it must return a policy",
    ["return { tick = print }"] = "^mod: a policy's name must be a string",
    ["return { name = 'x' }"] = "does nothing",
    ["return { name = 'x', tick = 1 }"] = "x.tick must be a function",
    ["return { name = 'x', tick = print, state = 1 }"] = "x.state must be a table",
    ["return { name = 'x', tick = print, state = { f = print } }"] = 'may hold only .*"f"',
    ["return { name = 'x', tick = print, reload = print }"] = "kept for surefoot's own use",
    ["return " .. ("{"):rep(1000)] = "^mod:",
    [(" "):rep(65537)] = "longer than 65536 bytes",
    [string.dump(function() end)] = "^mod: ",
  }) do
    it("gives nil and a message like " .. pattern, function()
      local policy, message = surefoot.loadPolicy(text)
      assert.is_nil(policy)
      assert.matches(pattern, message)
    end)
  end

  it("passes over a byte order mark", function()
    assert(surefoot.loadPolicy("\239\187\191" .. Modded.text("")))
  end)

  it("raises at the game's line for a wrong argument", function()
    for pattern, arguments in pairs({
      ["source must be a string"] = {},
      ["options must be a table"] = { "", 5 },
      ["memory must be a number"] = { "", { memory = -1 } },
      ['.*did you mean "instructions"'] = { "", { instruction = 5000 } },
    }) do
      local _, message = pcall(surefoot.loadPolicy, arguments[1], arguments[2])
      assert.matches("sandbox_spec.lua:%d+: " .. pattern, message)
    end
  end)
end)
