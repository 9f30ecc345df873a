local Modded = require("spec.support.modded")
local surefoot = require("surefoot")

local function failureOf(body, preamble)
  local scene, _, failures = Modded.new(Modded.text(body, preamble))
  scene:ticks(1)
  return failures[1]
end

-- What follows Lua's own words, which end in a bracket on every Lua.
local function hintOf(body, preamble)
  return assert(failureOf(body, preamble):match("^mod:3: attempt to .-%)(.*)$"))
end

describe("the message about a name that a mod does not have", function()
  before_each(function()
    surefoot.setWarningHandler(type)
  end)
  after_each(function()
    surefoot.setWarningHandler(nil)
  end)

  for body, hint in pairs({
    ["motion:raycats(0, 0, 0, 0, 0, 0)"] = 'motion has no "raycats"; did you mean "raycast"?',
    ["local m = motion m.vx = m.uppY * 2"] = 'motion has no "uppY"; did you mean "upY"?',
    ["motion:explode()"] = 'motion has no "explode"',
    ["self:tikc()"] = 'self has no "tikc"; did you mean "tick"?',
    ["math.sqr(2)"] = 'a mod has no math.sqr; did you mean "sqrt"?',
    ["return math.PI / 2"] = 'a mod has no math.PI; did you mean "pi"?',
    ["string.fromat('')"] = 'a mod has no string.fromat; did you mean "format"?',
    ["local s = 'x' s:uper()"] = 'a mod has no string.uper; did you mean "upper"?',
    ["local s = '' s:gsub()"] = "a mod has no string.gsub, because matching a pattern can take any length of time",
    ["table.insret({}, 1)"] = 'a mod has no table.insret; did you mean "insert"?',
    ["surefoot.newSpere(1)"] = 'a mod has no surefoot.newSpere; did you mean "newSphere"?',
    ["pirnt(1)"] = 'a mod has no pirnt; did you mean "print"?',
    ["maths.abs(1)"] = 'a mod has no maths; did you mean "math"?',
    ["unpack({})"] = 'a mod has no unpack; did you mean "table.unpack"?',
    ["function helper() end hepler()"] = 'a mod has no hepler; did you mean "helper"?',
    ["setmetatable({}, {})"] = "a mod has no setmetatable",
    ["os.time()"] = "a mod has no os, because a clock would break replays; add up dt in the state",
  }) do
    it("explains " .. body, function()
      assert.are.equal(": " .. hint, hintOf(body))
    end)
  end

  it("says why there is no math.random and what to do, under any name and while loading", function()
    local advice = ": a mod has no math.random, because it would break replays; keep a seed in the state"
    assert.matches(advice, hintOf("motion.vx = math.random()"))
    assert.matches(advice, hintOf("motion.vx = roll()", "local roll = math.random"))
    assert.matches(advice, hintOf("local roll = math.random roll()"))
    assert.matches(advice, (select(2, surefoot.loadPolicy("return math.random(6)"))))
  end)

  it("adds nothing for the mod's own tables and variables, or for a field that may be nil", function()
    assert.are.equal("", hintOf("state.random()"))
    assert.are.equal("", hintOf("local floor = math.floor state.floor()"))
    assert.are.equal("", hintOf("local _ = motion.raycats local hit hit()"))
    assert.are.equal("", hintOf("return motion.groundData.grip"))
    assert.are.equal("", hintOf("return motion.groundMaterial .. ''"))
  end)

  it("does not stop a mod from testing for the name", function()
    assert.is_nil(failureOf("assert(not (math.random or os or motion.raycats or self.tikc or ('').find))"))
  end)
end)
