local surefoot = require("surefoot")

local EXACT = 1e-9

local function length(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

describe("world:debugDraw", function()
  local world

  before_each(function()
    world = surefoot.newWorld()
  end)

  after_each(function()
    world:destroy()
  end)

  local function linesOf(wanted, ...)
    local lines = {}
    world:debugDraw(function(x1, y1, z1, x2, y2, z2, kind)
      if kind == wanted then
        lines[#lines + 1] = { x1, y1, z1, x2, y2, z2 }
      end
    end, ...)
    return lines
  end

  local function totalLength(lines)
    local total = 0
    for _, line in ipairs(lines) do
      total = total + length(line[4] - line[1], line[5] - line[2], line[6] - line[3])
    end
    return total
  end

  -- Checks that `gap(x, y, z)` is zero at the ends of every line, and that the lines fill the bounds.
  local function assertWireframe(lines, gap, low, high)
    local least, most = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
    for _, line in ipairs(lines) do
      for start = 0, 3, 3 do
        assert.near(0, gap(line[start + 1], line[start + 2], line[start + 3]), EXACT)
        for axis = 1, 3 do
          least[axis], most[axis] = math.min(least[axis], line[start + axis]), math.max(most[axis], line[start + axis])
        end
      end
    end
    for axis = 1, 3 do
      assert.near(low[axis], least[axis], EXACT)
      assert.near(high[axis], most[axis], EXACT)
    end
  end

  local function assertLine(expected, line)
    for i = 1, 6 do
      assert.near(expected[i], line[i], 1e-6)
    end
  end

  local function capsuleGap(radius, bottom, top)
    return function(x, y, z)
      return length(x, y - math.min(math.max(y, bottom), top), z) - radius
    end
  end

  it("draws a turned box as its twelve edges", function()
    local quarterTurn = { surefoot.angleAxis(math.pi / 2, 0, 1, 0) }
    world:addBox({ size = { 2, 4, 6 }, position = { 10, 0, 0 }, rotation = quarterTurn })
    local lines = linesOf("static")
    assert.equal(12, #lines)
    assert.near(4 * (2 + 4 + 6), totalLength(lines), EXACT)
    assertWireframe(lines, function(x, y, z)
      return length(math.abs(x - 10) - 3, math.abs(y) - 2, math.abs(z) - 1)
    end, { 7, -2, -1 }, { 13, 2, 1 })
  end)

  it("draws a sphere as three great circles", function()
    world:addSphere({ radius = 2, position = { 0, 1, 0 } })
    assertWireframe(linesOf("static"), capsuleGap(2, 1, 1), { -2, -1, -2 }, { 2, 3, 2 })
    assert.near(1, totalLength(linesOf("static")) / (3 * 2 * math.pi * 2), 0.01)
  end)

  it("draws a capsule on its surface", function()
    world:addCapsule({ radius = 0.5, height = 3 })
    assertWireframe(linesOf("static"), capsuleGap(0.5, -1, 1), { -0.5, -1.5, -0.5 }, { 0.5, 1.5, 0.5 })
  end)

  it("draws a cylinder by its rims", function()
    world:addCylinder({ radius = 2, height = 1 })
    assertWireframe(linesOf("static"), function(x, y, z)
      return length(length(x, 0, z) - 2, math.abs(y) - 0.5, 0)
    end, { -2, -0.5, -2 }, { 2, 0.5, 2 })
  end)

  it("draws a hull's edges and not its inner points", function()
    world:addHull({ points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1, 0.1, 0.1 } })
    assert.equal(6, #linesOf("static"))
    assert.near(3 + 3 * math.sqrt(2), totalLength(linesOf("static")), 1e-3)
  end)

  it("draws each triangle of a mesh, and each part of a compound", function()
    world:addCompound({
      position = { 0, 5, 0 },
      parts = { { shape = "mesh", vertices = { 0, 0, 0, 3, 0, 0, 0, 0, 4 } }, { shape = "box", size = { 1, 1, 1 } } },
    })
    local lines = linesOf("static")
    assertLine({ 3, 5, 0, 0, 5, 4 }, lines[2])
    assert.near(3 + 4 + 5 + 12, totalLength(lines), EXACT)
  end)

  it("tells static, moving and sensor colliders apart, and leaves out disabled ones", function()
    world:addBox({ size = { 1, 1, 1 } })
    world:addBox({ size = { 2, 2, 2 }, type = "kinematic" })
    world:addBox({ size = { 3, 3, 3 }, type = "dynamic" })
    world:addBox({ size = { 7, 7, 7 }, type = "kinematic", sensor = true })
    world:addBox({ size = { 9, 9, 9 } }):setEnabled(false)
    assert.near(12, totalLength(linesOf("static")), EXACT)
    assert.near(12 * (2 + 3), totalLength(linesOf("moving")), EXACT)
    assert.near(12 * 7, totalLength(linesOf("sensor")), EXACT)
  end)

  it("draws a controller's body inside its skin", function()
    world:newController({ radius = 0.5, height = 2, skin = 0.1 })
    assertWireframe(linesOf("body"), capsuleGap(0.5, 0.6, 1.6), { -0.5, 0.1, -0.5 }, { 0.5, 2.1, 0.5 })
    assertWireframe(linesOf("skin"), capsuleGap(0.6, 0.6, 1.6), { -0.6, 0, -0.6 }, { 0.6, 2.2, 0.6 })
    assert.same({}, linesOf("ground"))
  end)

  it("draws a box body inside its skin", function()
    world:newController({ shape = "box", radius = 0.5, height = 2, skin = 0.1 })
    assert.near(4 * (1 + 2 + 1), totalLength(linesOf("body")), EXACT)
    assert.near(4 * (1.2 + 2.2 + 1.2), totalLength(linesOf("skin")), EXACT)
  end)

  it("draws the normals of contacts and of the ground", function()
    world:addBox({ size = { 20, 1, 20 }, position = { 0, -0.5, 0 } })
    world:addBox({ size = { 1, 9, 20 }, position = { 2.5, 0, 0 } })
    world:newController({ radius = 0.4, height = 0.8, skin = 0.1 }):move(5, -0.1, 0)
    assertLine({ 1.5, 0, 0, 1.5, 3 * 0.4, 0 }, linesOf("ground")[1])
    local onWall
    for _, line in ipairs(linesOf("contact")) do
      onWall = line[2] > 0.1 and line or onWall
    end
    assertLine({ 2, 0.5, 0, 2 - 0.4, 0.5, 0 }, onWall)
  end)

  it("keeps to the shapes and triangles near a centre", function()
    local heights = {}
    for i = 1, 21 * 21 do
      heights[i] = 0
    end
    world:addHeightfield({ heights = heights, columns = 21, rows = 21, cellSize = 1 })
    world:addBox({ size = { 1, 1, 1 }, position = { 15, 0, 15 } })
    world:newController({ position = { 18, 0, 18 } })
    assert.equal(20 * 20 * 6 + 12, #linesOf("static"))
    assert.equal(3 * 3 * 6, #linesOf("static", 5.5, 0, 5.5, 1))
    assert.equal(0, #linesOf("body", 5.5, 0, 5.5, 1))
    assert.equal(#linesOf("body"), #linesOf("body", 18, 0, 18, 1))
  end)

  it("lets drawLine read the world but not change it", function()
    local box = world:addBox({ size = { 2, 2, 2 } })
    world:debugDraw(function()
      assert.equal(box, (world:raycast(0, 5, 0, 0, -9, 0)))
    end)
    for _, victim in ipairs({ box, world }) do
      assert.error_matches(function()
        world:debugDraw(function()
          victim:destroy()
        end)
      end, "may only read")
    end
    assert.error_matches(function()
      world:debugDraw(function()
        world:debugDraw(print)
      end)
    end, "debugDraw cannot be called from")
    assert.is_false(box:isDestroyed())
  end)

  it("stops at drawLine's first error, passes it on, and leaves the world open to change", function()
    local hull = world:addHull({ points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 } })
    local calls, problem = 0, {}
    local _, caught = pcall(world.debugDraw, world, function()
      calls = calls + 1
      error(problem)
    end)
    assert.equal(problem, caught)
    assert.equal(1, calls)
    hull:destroy()
    assert.same({}, linesOf("static"))
  end)

  it("names a wrong argument", function()
    assert.error_matches(function()
      world:debugDraw()
    end, "drawLine must be a function")
    assert.error_matches(function()
      world:debugDraw(print, 0, 0, 0)
    end, "distance must be")
    assert.error_matches(function()
      world:debugDraw(print, 0, 0 / 0, 0, 1)
    end, "y must be")
  end)
end)
