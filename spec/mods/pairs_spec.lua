local Modded = require("spec.support.modded")
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local TOOLS = [[
  local function keysOf(t) local keys = {} for key in pairs(t) do keys[#keys + 1] = key end return keys end
  local function numbered(count) local t = {} for i = 1, count do t[i * 7919 % 10007] = i end return t end
]]

-- Runs one tick of a mod, and returns its state and its failure.
local function run(body, given, options)
  local scene, hero, failures = Modded.new(Modded.text(body, TOOLS), options)
  hero:getPolicyState("mod").given = given
  scene:ticks(1)
  return hero:getPolicyState("mod"), failures[1]
end

local function resultOf(body, given)
  local state, failure = run(body, given)
  assert.is_nil(failure)
  return state.result
end

describe("a mod's pairs and next", function()
  it("give numbers ascending, then strings by their bytes, then booleans, however the table was filled", function()
    local order = { -math.huge, -2, -0.5, 0, 1, 1.5, 2, 3, 10, 1e300, math.huge }
    for _, key in ipairs({ "", "\0", "1", "10", "2", "B", "a", "a\0a", "a\0b", "ab", "b", "\195\169", false, true }) do
      order[#order + 1] = key
    end
    for seed = 1, 10 do
      local random, left, given = Playfield.random(seed), Scene.merge(order), {}
      for count = #order, 1, -1 do
        given[table.remove(left, math.ceil(random(0, count)))] = count
      end
      assert.are.same(order, resultOf("state.result = keysOf(state.given)", given))
    end
  end)

  if math.maxinteger then
    it("tell apart integers that are the same as floats", function()
      local top = math.maxinteger
      local given = { [top] = 3, [top - 2] = 1, [2 ^ 63] = 4, [top - 1] = 2 }
      local body = "state.result = {} for _, value in pairs(state.given) do table.insert(state.result, value) end"
      assert.are.same({ 1, 2, 3, 4 }, resultOf(body, given))
    end)
  end

  it("give keys of other types last, each once, even while they are cleared", function()
    local result = resultOf([[
      local t, sum = { [{}] = 10, [{}] = 100, [type] = 1000, [true] = 2, z = 1 }, 0
      state.result = {}
      for key, value in pairs(t) do
        t[key], sum = nil, sum + value
        next(t)
        table.insert(state.result, sum)
      end
    ]])
    assert.are.same({ 5, 1, 3, 1113 }, { #result, result[1], result[2], result[5] })
  end)

  it("skip a field that is cleared on the way, and see one that is changed", function()
    local result = resultOf([[
      local t = { a = 1, b = 2, c = 3, d = 4, e = 5 }
      state.result = ""
      for key, value in pairs(t) do
        state.result = state.result .. key .. value
        t[key], t.b, t.e, t.d = nil, nil, nil, t.d and 9
      end
    ]])
    assert.are.equal("a1c3d9", result)
  end)

  it("nest over one table, and deeply over many", function()
    local result = resultOf([[
      local t, seen = { c = 1, a = 1, b = 1 }, ""
      for outer in pairs(t) do
        for inner in pairs(t) do seen = seen .. outer .. inner .. " " end
        for inner in pairs(t) do if inner == "b" then break end end
      end
      local function sum(node)
        local total = 0
        for _, value in pairs(node) do total = total + (type(value) == "table" and sum(value) or value) end
        return total
      end
      local tree = {}
      for _ = 1, 50 do tree = { a = 1, m = tree, z = 2 } end
      state.result = { seen, sum(tree) }
    ]])
    assert.are.same({ "aa ab ac ba bb bc ca cb cc ", 150 }, result)
  end)

  it("go on from any key, and see what was added since an earlier loop", function()
    local result = resultOf([[
      local t = { a = 1, c = 3, e = 5 }
      state.result = { next(t, "c") }
      keysOf(t) next(t, "c") next(t, "e")
      t.b = 2
      state.result[3] = next(t, "a")
      next(t)
      t.d = 4
      state.result[4] = next(t, "c")
      t[1] = 0
      state.result[5], state.result[6] = next(t), select("#", next(t, "e"))
    ]])
    assert.are.same({ "e", 5, "b", "d", 1, 1 }, result)
  end)

  it("remember nothing from an earlier call, and keep nothing alive", function()
    local scene, hero = Modded.new(Modded.text("state.key = next(state.t, state.key)"))
    local state = hero:getPolicyState("mod")
    state.t = { a = 1, c = 3 }
    scene:ticks(1)
    state.t.b = 2
    scene:ticks(1)
    assert.are.equal("b", state.key)
    local weak = setmetatable({ state.t }, { __mode = "v" })
    state.t = nil
    collectgarbage()
    assert.is_nil(weak[1])
  end)

  it("are not disturbed by a mod that runs inside a query", function()
    local text = "state.sum = 0 for key in pairs(state.t) do motion:fits(0, -1, 0) state.sum = state.sum + key end"
    local mod, scene, inner = assert(surefoot.loadPolicy(Modded.text(text))), Scene.new(), Scene.new()
    scene:floor()
    local hero, stranger = Modded.join(scene, mod), Modded.join(inner, mod)
    local outerState, innerState = hero:getPolicyState("mod"), stranger:getPolicyState("mod")
    outerState.t, innerState.t = { 1, 1, 1 }, { [10] = 1, [20] = 1 }
    hero:setCallback("filter", function()
      inner:ticks(1)
    end)
    scene:ticks(1)
    assert.are.same({ 6, 30 }, { outerState.sum, innerState.sum })
  end)

  it("see the views as empty", function()
    local scene, hero, _, floor =
      Modded.new(Modded.text("state.count = #keysOf(self) + #keysOf(motion) + #keysOf(motion.groundData)", TOOLS))
    floor:setUserData({ grip = 1 })
    scene:ticks(1)
    assert.are.equal(0, hero:getPolicyState("mod").count)
  end)

  it("name a wrong argument", function()
    assert.matches("^mod:5: .*'pairs' %(table expected, got nil", (select(2, run("pairs(state.missing)"))))
    assert.matches("^mod:5: .*'next' %(table expected, got number", (select(2, run("next(5)"))))
    assert.matches("^mod:5: the key given to next must be .*NaN", (select(2, run("next({}, 0 / 0)"))))
  end)

  describe("stay within the default budgets over thousands of entries", function()
    local COUNT = 4000
    local given = {}
    for i = 1, COUNT do
      given["key" .. i] = i
    end

    for name, inside in pairs({
      ["in a plain loop"] = "",
      ["in a loop that looks ahead"] = "local isLast = next(t, key) == nil",
      ["in a loop that clears them"] = "t[key] = nil",
      ["around many loops that are left early"] = "if value <= 50 then for i = 1, 40 do next(small[i]) end end",
    }) do
      it(name, function()
        local body = [[
          local t, sum, small = state.given, 0, {}
          for i = 1, 40 do small[i] = { 1, 2 } end
          for key, value in pairs(t) do sum = sum + value %s end
          state.result = sum
        ]]
        assert.are.equal(COUNT * (COUNT + 1) / 2, resultOf(body:format(inside), Scene.merge(given)))
      end)
    end
  end)

  it("let a mod empty a table of 3,000 keys by taking the first again and again", function()
    local body = [[
      local t, count = state.given, 0
      for key in function() return (next(t)) end do t[key], count = nil, count + 1 end
      state.result = count
    ]]
    local given = {}
    for i = 1, 3000 do
      given[i + 0.5] = i
    end
    assert.are.equal(3000, resultOf(body, given))
  end)

  it("let a mod do that to 5,000 keys that it added itself", function()
    local preamble = "local t = {} for i = 1, 5000 do t[i] = 1 end"
    local scene, _, failures =
      Modded.new(Modded.text("local key = next(t) while key do t[key] = nil key = next(t) end", preamble))
    scene:ticks(1)
    assert.are.same({}, failures)
  end)

  it("go on to the items that a loop appends to its own list, and then to its other keys", function()
    local result = resultOf([[
      local t, last = { 1, name = 0 }, nil
      for key, n in pairs(t) do
        if key ~= "name" and n < 4000 then t[n + 1] = n + 1 end
        last = key
      end
      state.result = { #t, last }
    ]])
    assert.are.same({ 4000, "name" }, result)
  end)

  it("end in a loop that adds another key for each that it meets", function()
    local result = resultOf([[
      local words, numbers = { a = 1, b = 2, c = 3 }, { 1, 2, 3 }
      for key, value in pairs(words) do words[key .. "x"] = value end
      for key, value in pairs(numbers) do numbers[key + 100] = value end
      state.result = { words.cx, numbers[103] }
    ]])
    assert.are.same({ 3, 3 }, result)
  end)

  it("let each step of a loop over 2,000 keys ask whether the table is empty", function()
    local body =
      "state.result = 0 for _ in pairs(state.given) do state.result = state.result + (next(state.given) and 1) end"
    assert.are.equal(2000, resultOf(body, resultOf("state.result = numbered(2000)")))
  end)

  for cost, body in pairs({
    [4000] = "for _ = 1, 1000 do next(state.given) end",
    [3200] = "for _ = 1, 100 do next(state.given, math.huge) end",
  }) do
    it("cost one instruction for 256 keys that they scan, or 32 that they sort: " .. body, function()
      local given = resultOf("state.result = numbered(1024)")
      -- Each turn of the loop takes a few instructions of its own.
      local ownCost = tonumber(body:match("1, (%d+)")) * 8
      assert.is_nil((select(2, run(body, given, { instructions = cost + ownCost + 200 }))))
      assert.matches("instructions", (select(2, run(body, given, { instructions = cost + ownCost / 4 }))))
    end)
  end

  describe("cost one instruction for 1,024 places of a table that was emptied", function()
    local PLACES, CALLS = 8192, 2000
    for name, fill in pairs({
      ["a list"] = "for i = 1, 8192 do t[i] = i end",
      ["a list made by insert"] = "for i = 1, 8192 do table.insert(t, i) end",
      ["a map"] = "for i = 1, 8192 do t[-i] = i end",
    }) do
      for _, scan in ipairs({ "next(t)", "next(t, 1)", "for _ in pairs(t) do end" }) do
        it(name .. ", by " .. scan, function()
          local body = [[
            if not kept then
              local t = {} %s
              local sign = t[1] and 1 or -1
              for i = 1, 8192 do t[sign * i] = nil end
              kept = { emptied = t, new = {} }
            end
            local t = kept[state.which]
            for _ = 1, t and 2000 or 0 do %s end
          ]]
          -- Each `tonumber` uses up as many instructions as its text has bytes.
          local spend = "for _ = 1, t and 99 or 0 do tonumber(state.padding) end"
          local function failureOf(which, spare)
            local options = { instructions = 1e6 + spare, memory = 2e6 }
            local scene, hero, failures = Modded.new(Modded.text(body:format(fill, scan) .. spend), options)
            local state = hero:getPolicyState("mod")
            scene:ticks(1)
            assert.are.same({}, failures)
            state.which, state.padding = which, (" "):rep(10101)
            scene:ticks(1)
            return failures[1]
          end
          local ownCost, cost = 10 * CALLS, CALLS * PLACES / 1024
          assert.is_nil(failureOf("new", ownCost))
          assert.matches("instructions", failureOf("emptied", ownCost))
          assert.is_nil(failureOf("emptied", ownCost + cost))
        end)
      end
    end
  end)

  it("charge for the cleared keys that they skip too", function()
    local _, failure = run([[
      local t = numbered(1000)
      local keys = keysOf(t)
      next(t, keys[1])
      for i = 2, 999 do local key = keys[i] t[key] = nil end
      for _ = 1, 4000 do next(t, keys[1]) end
    ]])
    assert.matches("instructions", failure)
  end)
end)
