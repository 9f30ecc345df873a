local Modded = require("spec.support.modded")
local core = require("surefoot.core")
local surefoot = require("surefoot")

local pow = surefoot.math.pow

local function load(statements, options)
  return surefoot.loadPolicy(statements .. "\nreturn { name = 'mod', tick = type, result = result }", options)
end

local function resultOf(statements)
  return assert(load(statements)).result
end

describe("a mod's ^", function()
  it("costs as many instructions as a product", function()
    local function fits(expression, instructions)
      local text = "local a, b = 2, 3 for _ = 1, 10000 do local c = " .. expression .. " end"
      return load(text, { instructions = instructions }) ~= nil
    end
    -- A turn of the loop is the operator and the jump back.
    for _, expression in ipairs({ "a * b", "a ^ b" }) do
      assert.is_true(fits(expression, 21000), expression)
      assert.is_false(fits(expression, 19000), expression)
    end
  end)

  it("keeps its precedence, and groups to the right", function()
    for expression, expected in pairs({
      ["a^b"] = 8,
      ["-a ^ -a"] = -0.25,
      ["a ^ b ^ a"] = 512,
      ["(a ^ b) ^ a"] = 64,
      ["a ^ -a ^ a"] = 1 / 16,
      ["1 + a * b ^ a * a"] = 37,
      ["a ^ #'abc' + 1"] = 9,
      ["a ^ (function() return b ^ a end)()"] = 512,
      ["2^3^1"] = 8,
      ["'2' ^ '3'"] = 8,
      ["a --[[ ^ ]] ^ -- ^\n b"] = 8,
    }) do
      assert.are.equal(expected, resultOf("local a, b = 2, 3 result = " .. expression), expression)
    end
  end)

  it("gives the bits of surefoot.math.pow, and a square is a product", function()
    local expected = { pow(0.3, 1.7), pow(0.3, 1.7), 0.1 * 0.1 }
    assert.are.same(expected, resultOf("result = { 0.3 ^ 1.7, math.pow(0.3, 1.7), 0.1 ^ 2 }"))
  end)

  -- The host may have the same `pow` as the module, but only the module gives this message.
  it("is the module's after any string or comment, and those stay as they are", function()
    for source, expected in pairs({
      [ [["^"]] ] = "^",
      [ [['^"^']] ] = '^"^',
      [ [["\"^"]] ] = '"^',
      [ [["^\\"]] ] = "^\\",
      [ [['\\\'^']] ] = "\\'^",
      ['"^\\\n^"'] = "^\n^",
      ['"--^"'] = "--^",
      ['"[[^"'] = "[[^",
      ["[[^\\]]"] = "^\\",
      ["[[]]"] = "",
      ["[==[^]]^]=]^'\"]==]"] = "^]]^]=]^'\"",
      ["({ '^' })[ 1 ]"] = "^",
      ["1 - -1"] = 2,
      ["1 -- it's ^\n"] = 1,
      ['1 -- "\r'] = 1,
      ["1 --[ [[\n"] = 1,
      ["1 ---[[\n"] = 1,
      ["1 --[=[ ' ]] \n \" ]=]"] = 1,
    }) do
      assert.are.equal(expected, resultOf("local _ = 2 ^ 2 result = " .. source), source)
      local _, message = load("result = " .. source .. " result = nil ^ 2")
      assert.matches("the base of ^ must be a number, got nil", message, 1, true)
    end
  end)

  it("names the line and the operand that is not a number", function()
    local scene, _, failures = Modded.new(Modded.text("local x = 2 ^ 2\nx = x ^ 'two'"))
    scene:ticks(1)
    assert.are.same({ 'mod:4: the exponent of ^ must be a number, got "two"' }, failures)
  end)

  it("does not show in a syntax error", function()
    for _, mistake in ipairs({ "x = ^ 2", "x = 2 ^ )", "x = 2 ^ 2 end, function()", "x = 2 ^ 2 y = 'z" }) do
      local withPower, withProduct = select(2, load(mistake)), select(2, load((mistake:gsub("%^", "*"))))
      assert.are.equal(withProduct, (withPower:gsub("%^", "*")))
    end
  end)

  it("takes no name from the mod, and gives it nothing new", function()
    local text = "local power1 = 2 power2 = 3 result = { power1 ^ power2, select('#', ...), power3, power4 }"
    assert.are.same({ 8, 0 }, resultOf(text))
    assert.are.equal(8, resultOf("local function cube(_ENV) return 2 ^ 3 end result = cube({})"))
  end)

  it("works in a text that ends in a comment, and after a first line that this Lua skips", function()
    local text = "return { name = 'mod', tick = type, result = 2 ^ 3 } -- ^"
    assert.are.equal(8, assert(surefoot.loadPolicy(text)).result)
    assert.are.equal(load("#!lua\nresult = 8") ~= nil, load("#!lua '\nresult = 2 ^ 3") ~= nil)
  end)

  it("leaves the size and the checksum those of the text as it was written", function()
    local text = "return { name = 'mod', tick = type, result = 2^3 }"
    local checksum = ("%02x"):rep(8):format(core.checksum(text):byte(1, 8))
    assert.are.equal(checksum, assert(surefoot.loadPolicy(text, { sourceSize = #text })).textChecksum)
  end)

  it("is counted in an endless loop", function()
    assert.matches("instructions", (select(2, load("local x = 1 while true do x = x ^ 1.5 end"))))
  end)
end)

describe("a mod's math", function()
  it("is surefoot.math, in a copy of its own", function()
    local globals = require("surefoot.sandbox.library").newGlobals()
    assert.are_not.equal(surefoot.math, globals.math)
    for name in ("acos asin atan cos deg exp log pow sin tan"):gmatch("%S+") do
      assert.are.equal(core.maths[name], assert(globals.math[name]))
    end
  end)
end)
