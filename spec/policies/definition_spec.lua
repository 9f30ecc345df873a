-- Checked settings for a game's own policies, and the warnings for mistakes that are not errors.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local function nothing() end

local HOVER = [[return {
  name = "hover", height = 1, lean = -1, style = "soft", route = {}, notes = {},
  limits = { height = { 0.1, 5 }, style = { "soft", "hard" }, route = "points" },
  tick = function(self, _, state) state.height = self.height end,
}]]

describe("definePolicy", function()
  local load = require("spec.support.load")
  for kind, policy in pairs({ table = load(HOVER, "=hover", "t", {})(), mod = assert(surefoot.loadPolicy(HOVER)) }) do
    it("checks the settings of a " .. kind, function()
      local newHover, scene = surefoot.definePolicy(policy), Scene.new()
      local hero = support.onFloor(scene)
      hero:addPolicy(newHover({ height = 2, lean = -3, route = { { x = 1, y = 2, z = 3 } }, notes = { "any" } }))
      scene:ticks(1)
      assert.are.same({ 2, 1 }, { hero:getPolicyState("hover").height, newHover().height })
      assert.are.same({ { 1, 2, 3 } }, hero:getPolicy("hover").route)
      for message, changes in pairs({
        ["hover.height must be a number from 0.1 to 5"] = { height = 6 },
        ['hover.style must be one of "soft", "hard"'] = { style = "firm" },
        ['did you mean "height"'] = { hieght = 1 },
        ["hover.notes must be a table"] = { notes = 1 },
        ["hover.phase must be one of"] = { phase = "late" },
      }) do
        assert.error_matches(function()
          newHover(changes)
        end, message)
      end
    end)
  end

  it("knows the settings of a class", function()
    local class = { name = "own", speed = 1, limits = { speed = { 0, 2 } }, tick = nothing }
    class.__index = class
    local new = surefoot.definePolicy(setmetatable({}, class))
    assert.are.same({ 1, 2, false }, { new().speed, new({ speed = 2 }).speed, (pcall(new, { speed = 3 })) })
  end)

  it("refuses limits that do not suit the policy", function()
    for message, limits in pairs({
      ["own.limits.speed must be { lowest, highest }"] = { speed = { "a" } },
      ["own.speed must be a number from 2 to 3"] = { speed = { 2, 3 } },
      ['did you mean "speed"'] = { sped = { 0, 1 } },
      ["own.limits must be a table"] = 5,
    }) do
      assert.error_matches(function()
        surefoot.definePolicy({ name = "own", speed = 1, limits = limits, tick = nothing })
      end, message)
    end
  end)
end)

-- A warning is given once in a process, so each spec here makes a mistake of its own.
describe("a warning", function()
  local scene, hero, warnings

  before_each(function()
    scene, warnings = Scene.new(), {}
    hero = support.onFloor(scene)
    surefoot.setWarningHandler(function(message)
      warnings[#warnings + 1] = message
    end)
  end)

  after_each(function()
    surefoot.setWarningHandler(nil)
  end)

  it("names a misspelt hook once, in a table, a class or a mod", function()
    for _ = 1, 2 do
      hero:setPolicies({
        { name = "a", tick = nothing, onLanded = nothing, describe = nothing, kick = nothing },
        setmetatable({}, { __index = { name = "b", onLand = nothing, update = nothing } }),
        assert(surefoot.loadPolicy("return { name = 'c', tick = print, onhit = print }")),
      })
    end
    table.sort(warnings)
    assert.are.same({
      'in the policy "a", "onLanded" is not a hook, and is never called; did you mean "onLand"?',
      'in the policy "b", "update" is not a hook, and is never called; did you mean "tick"?',
      'in the policy "c", "onhit" is not a hook, and is never called; did you mean "onHit"?',
    }, warnings)
  end)

  it('names a mod\'s wrong phase or priority, and "auto" then puts that mod last', function()
    for name, keys in pairs({ a = "phase = 'moed'", b = "phase = 'mode', priority = 'high'" }) do
      hero:addPolicy(assert(surefoot.loadPolicy(("return { name = %q, tick = print, %s }"):format(name, keys))), "auto")
      assert.are.equal(name, table.remove(hero:getPolicyNames()))
    end
    table.sort(warnings)
    assert.matches('^a.phase must be one of "orient".*moed.*; the mod goes last$', warnings[1])
    assert.matches("^b.priority must be a.* number.*; the mod goes last$", warnings[2])
  end)

  it("is part of the error for a policy with no hook at all", function()
    assert.error_matches(function()
      hero:addPolicy({ name = "a", onLanded = nothing })
    end, 'does nothing.*did you mean "onLand"')
  end)

  it("names a misspelt policy or field once, and is silent about one that may be meant", function()
    local function tick(_, m)
      m:skip("gravty")
      m:skip("dash")
      m:skip("jetpack of a later level")
      m:skip(nil)
      return m.isGrounded or m.onGround or m.groundData or m.carriesTheFlag or m[1]
    end
    hero:addPolicy({ name = "a", tick = tick })
    hero:addPolicy(assert(surefoot.loadPolicy([[return { name = "b", tick = function(_, m)
      return m.onwall, m:setting("wlak", "speed"), m:state("platfrom", "x")
    end }]])))
    scene:ticks(3)
    assert.are.same({
      'no policy has the name or role "gravty"; did you mean "gravity"?',
      'motion has no field "isGrounded"; did you mean "grounded"?',
      'motion has no field "onGround"; did you mean "grounded"?',
      'motion has no field "onwall"; did you mean "onWall"?',
      'no policy has the name or role "wlak"; did you mean "walk"?',
      'no policy has the name or role "platfrom"; did you mean "platform"?',
    }, warnings)
  end)

  it("names a setting that is outside its limits, and ignores limits that mean something else", function()
    hero:addPolicy({ name = "a", speed = 9, limits = { speed = { 0, 5 } }, tick = nothing })
    hero:addPolicy({ name = "b", speed = 9, limits = { speed = 5, top = { 1, 2 }, 3 }, tick = nothing })
    hero:addPolicy({ name = "c", limits = 5, tick = nothing })
    assert.are.same({ "a.speed must be a number from 0 to 5, got 9" }, warnings)
    assert.are.equal(9, hero:getPolicy("a").speed)
  end)
end)
