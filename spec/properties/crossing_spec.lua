-- The crossing check, given forged traces. The scenes are flat, so a point is written as x and z.
local crossing = require("spec.properties.crossing")
local oracle = require("spec.properties.oracle")

local function at(x, z)
  return { x, 0, z }
end

local function sweep(fromX, fromZ, toX, toZ)
  return { from = at(fromX, fromZ), to = at(toX, toZ) }
end

-- A thin wall that faces along X. Where the bodies are, it reaches 1 m to each side of its position.
local function wallAt(x, z)
  local wall = oracle.solid({ oracle.triangle({ 0, -1, -2 }, { 0, -1, 2 }, { 0, 1, 0 }) })
  wall.position = at(x, z)
  return wall
end

describe("the crossing check, for a body that starts and ends on opposite sides of a wall,", function()
  local wall, start, finish = wallAt(0, 0), at(-1, 0), at(1, 0)
  local roundTheEnd = { sweep(-1, 0, 0, 2), sweep(0, 2, 1, 0) }

  local function accepts(sweeps, longestGap, otherWall)
    local tick = { start = start, finish = finish, sweeps = sweeps, longestGap = longestGap or 0 }
    return crossing.hasClearPath({ wall, otherWall }, tick)
  end

  it("sees that the straight line is cut, unless it passes the wall's end", function()
    assert.is_true(crossing.cutsStraightLine(wall, start, finish))
    assert.is_false(crossing.cutsStraightLine(wall, at(-1, 1.01), at(1, 1.01)))
  end)

  it("accepts a true path round the wall's end", function()
    assert.is_true(accepts(roundTheEnd))
  end)

  it("finds that path among abandoned attempts, in any order", function()
    assert.is_true(accepts({ roundTheEnd[2], sweep(-1, 0, -0.5, 0), sweep(-0.5, 0, -0.5, -3), roundTheEnd[1] }))
  end)

  it("accepts sweeps that are only partly used", function()
    assert.is_true(accepts({ sweep(-1, 0, 1, 4), sweep(0, 2, 2, -2) }))
  end)

  it("accepts a leg with no sweep only if depenetration can account for its length", function()
    local afterDepenetration = { sweep(-1, 0.5, 0, 2), roundTheEnd[2] }
    assert.is_true(accepts(afterDepenetration, 0.5))
    assert.is_false(accepts(afterDepenetration, 0.49))
  end)

  it("rejects an empty trace", function()
    assert.is_false(accepts({}))
    assert.is_false(accepts({}, 10))
  end)

  it("rejects a sweep through the wall", function()
    assert.is_false(accepts({ sweep(-1, 0, 1, 0) }))
  end)

  it("rejects a jump through the wall that is followed by an innocent sweep", function()
    assert.is_false(accepts({ sweep(0.5, 0, 1, 0) }))
    assert.is_false(accepts({ sweep(0.5, 0, 1, 0) }, 10))
  end)

  it("rejects a gap across the wall between two sweeps, however short", function()
    assert.is_false(accepts({ sweep(-1, 0, -0.3, 0), sweep(0.3, 0, 1, 0) }, 10))
    assert.is_false(accepts({ sweep(-1, 0, -1e-5, 0), sweep(1e-5, 0, 1, 0) }))
  end)

  it("rejects a path that goes only half way round", function()
    assert.is_false(accepts({ roundTheEnd[1] }))
    assert.is_false(accepts({ roundTheEnd[2] }))
  end)

  it("rejects a path that follows a sweep backward", function()
    assert.is_false(accepts({ roundTheEnd[1], sweep(1, 0, 0, 2) }))
  end)

  it("rejects a path round this wall that leads through another", function()
    assert.is_false(accepts(roundTheEnd, 0, wallAt(0.5, 1)))
  end)
end)

describe("the crossing check, for a wall that moves from x = -2 to x = 0,", function()
  local wall = wallAt(0, 0)
  wall.before = wallAt(-2, 0)

  local function accepts(start, finish, sweeps, longestGap)
    return crossing.hasClearPath({ wall }, { start = start, finish = finish, sweeps = sweeps, longestGap = longestGap })
  end

  it("accepts a body that is pushed ahead of it, and then walks round it", function()
    assert.is_true(crossing.cutsStraightLine(wall, at(-1, 0), at(-0.5, 0)))
    assert.is_true(accepts(at(-1, 0), at(-0.5, 0), { sweep(0.5, 0, 0, 2), sweep(0, 2, -0.5, 0) }, 1.5))
  end)

  it("rejects a body that stays where it is while the wall passes through it", function()
    assert.is_false(accepts(at(-1, 0), at(-1, 0), {}, 0))
  end)

  it("rejects a body that walks aside only after the wall has passed through it", function()
    assert.is_false(accepts(at(-1, 0), at(-1, 0), { sweep(-1, 0, -1, 3), sweep(-1, 3, -1, 0) }, 0))
  end)

  it("judges the body's own move against the wall's new place", function()
    assert.is_true(accepts(at(-3, 0), at(-1, 0), { sweep(-3, 0, -1, 0) }, 0))
    assert.is_false(accepts(at(1, 0), at(-1, 0), { sweep(1, 0, -1, 0) }, 0))
  end)
end)
