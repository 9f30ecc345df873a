local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local pages = require("spec.docs.pages")
local surefoot = require("surefoot")

local INEXACT = "acos asin atan atan2 cos cosh exp log log10 pow sin sinh tan tanh"
local ROUNDING = 1e-14

describe("surefoot.math", function()
  local maths, pi, e = surefoot.math, math.pi, 2.718281828459045

  it("gives the values of the textbook", function()
    for i, case in ipairs({
      { 0.5, maths.sin(pi / 6) },
      { 0.5, maths.cos(pi / 3) },
      { math.sqrt(3), maths.tan(pi / 3) },
      { pi / 6, maths.asin(0.5) },
      { pi / 3, maths.acos(0.5) },
      { pi / 4, maths.atan(1) },
      { 3 * pi / 4, maths.atan(1, -1) },
      { -3 * pi / 4, maths.atan2(-1, -1) },
      { e, maths.exp(1) },
      { 2, maths.log(e * e) },
      { 4, maths.log(81, 3) },
      { math.sqrt(2), maths.pow(2, 0.5) },
      { 5, maths.hypot(3, 4) },
      { 90, maths.deg(pi / 2) },
    }) do
      assert.near(case[1], case[2], ROUNDING, "case " .. i)
    end
  end)

  it("is exact for whole logarithms to the bases 2 and 10, and for squares", function()
    assert.are.same(
      { 29, 3, 29, 3 },
      { maths.log(536870912, 2), maths.log(1000, 10), maths.log2(536870912), maths.log10(1000) }
    )
    assert.are.equal(0.1 * 0.1, maths.pow(0.1, 2))
  end)

  it("takes numeric strings, and names an argument that is not a number", function()
    assert.are.same({ 8, 3, 0 }, { maths.pow("2", "3"), maths.log("8", "2"), maths.atan("0") })
    assert.error_matches(function()
      maths.log(8, {} --[[@as any]])
    end, "#2 to 'log' %(number expected, got table%)")
  end)

  it("has the host's exact functions, and none of its inexact ones", function()
    for name in ("abs ceil floor fmod huge max min modf pi sqrt"):gmatch("%S+") do
      assert.are.equal(math[name], maths[name])
    end
    for name in INEXACT:gmatch("%S+") do
      assert.is_true(maths[name] == nil or maths[name] ~= math[name], name)
    end
  end)
end)

describe("the host's inexact maths", function()
  local hostMath, loaded = Scene.merge(math), Scene.merge(package.loaded)

  -- Loads the policies again, while each inexact function of `math` raises an error.
  local function loadWithoutHostMaths()
    for name in INEXACT:gmatch("%S+") do
      rawset(math, name, function()
        error("it called the host's math." .. name, 2)
      end)
    end
    for name in pairs(loaded) do
      if name == "surefoot" or name == "surefoot.maths" or name:find("^surefoot%.policies") then
        package.loaded[name] = nil
      end
    end
    return require("surefoot")
  end

  local function restoreHostMaths()
    for name in INEXACT:gmatch("%S+") do
      rawset(math, name, hostMath[name])
    end
    for name, module in pairs(loaded) do
      package.loaded[name] = module
    end
  end

  after_each(restoreHostMaths)

  it("is not reached by angleAxis", function()
    Scene.near({ 0, 0.5, 0, math.sqrt(0.75) }, { loadWithoutHostMaths().angleAxis(math.pi / 3, 0, 2, 0) })
  end)

  it("is not reached by a built-in policy", function()
    local policies = loadWithoutHostMaths().policies
    restoreHostMaths() -- The scene needs it.
    local field = Playfield.new({
      policies = function()
        local list = {}
        for i, each in ipairs(Playfield.everyPolicy()) do
          list[i] = policies[each.name]()
        end
        list[#list + 1] = policies.ledgeGuard({ drop = 0.1 })
        return list
      end,
    })
    field.characters[1]:addPolicy(policies.quake())
    field.characters[2]:addPolicy(policies.follow({ waypoints = { { -7, 0, 0 }, { 3, 0, 2 } }, loop = true }))
    field.scene:call(field.characters[3], "teleport", -6, 0.1, 4)
    loadWithoutHostMaths()
    field.scene:ticks(1)
    assert.is_true(field.characters[3]:getPolicyState("swim").active)
    field:play(1, 240)
  end)

  -- A run does not take every branch, and `^` cannot be replaced from outside.
  it("is not named in the text of a built-in policy", function()
    local paths = pages.filesIn("lua/surefoot/policies", ".lua")
    assert.is_true(#paths > 0)
    for _, path in ipairs(paths) do
      local code = assert(pages.read(path)):gsub("%-%-[^\n]*", "")
      local hasOwnMaths = code:find('local math = require and require("surefoot.maths") or math', 1, true)
      assert.is_nil(code:find("^", 1, true), path)
      for name in INEXACT:gmatch("%S+") do
        assert(hasOwnMaths or not code:find("math." .. name, 1, true), path .. " uses the host's math." .. name)
      end
    end
  end)
end)

describe("fused multiply-adds", function()
  local turnOff = require("surefoot.fused_multiply_add").turnOff

  -- Returns what was done to a stand-in for `jit` that knows these options.
  local function callsOn(arch, options)
    local calls = {}
    local function start(option)
      calls[#calls + 1] = assert(options[option:sub(2)], "unknown or malformed optimization flag") and option
    end
    local function flush()
      calls[#calls + 1] = "flush"
    end
    turnOff({ arch = arch, opt = options and { start = start }, flush = flush })
    return calls
  end

  it("are turned off on ARM64, by the narrowest option that LuaJIT has", function()
    assert.are.same({ "-fma", "flush" }, callsOn("arm64", { fuse = true, fma = true }))
    assert.are.same({ "-fuse", "flush" }, callsOn("arm64", { fuse = true }))
  end)

  it("are left alone on other processors, and where there is no compiler", function()
    assert.are.same({}, callsOn("x64", { fuse = true, fma = true }))
    assert.are.same({}, callsOn("arm64", nil))
    assert.has_no.errors(function()
      turnOff(nil)
    end)
  end)
end)
