-- The random worlds that each found a fault.
local properties = require("spec.properties.properties")
local wander = require("spec.properties.wander")

local function wanders(seed, ticks)
  return function()
    assert.are.equal(8 * ticks, (wander.run(seed, ticks)))
  end
end

local function holds(property, ...)
  local seeds = { ... }
  return function()
    for _, seed in ipairs(seeds) do
      assert.has_no.errors(function()
        property(seed)
      end)
    end
  end
end

describe("a body", function()
  it("that is a box needs no recovery after sliding on a cylinder", wanders(49, 190))
  it("that is a box with no skin needs no recovery after sliding on a hull", wanders(85, 135))
  it("is not flung down by a tread that it steps past", wanders(4, 10))
  it("goes no further than it asked when it runs off an edge", wanders(479, 15))
  it("that is squeezed in the corner of a room does not leave through its wall", wanders(8153, 810))
  it("does not shake between two steep faces, or one and a wall", holds(properties.comesToRest, 37, 97, 145))
  it("does not hop on a step that it cannot land on", holds(properties.comesToRest, 4, 209))
  it("waits part way up something that turns out to be no step", holds(properties.comesToRest, 214, 373, 495, 543))
  it("rests where a ramp runs under an overhang", holds(properties.comesToRest, 443, 683))
  it("that is a box steps no higher on a sloping ledge", holds(properties.followsItsFrame, 208, 288))
end)
