local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near = Scene.near

-- The numbers of a hit: fraction, point and normal.
local function impact(_, ...)
  return { ... }
end

describe("a query", function()
  local world, first, second

  before_each(function()
    world = surefoot.newWorld()
    second = world:addBox({ size = { 2, 9, 9 }, position = { 7, 0, 0 }, layer = 2 })
    first = world:addBox({ size = { 2, 9, 9 }, position = { 3, 0, 0 } })
  end)

  describe("by a ray", function()
    it("gives the nearest hit within the displacement", function()
      assert.equal(first, (world:raycast(0, 1, 0, 10, 0, 5)))
      near({ 0.2, 2, 1, 1, -1, 0, 0 }, impact(world:raycast(0, 1, 0, 10, 0, 5)))
      assert.is_nil(world:raycast(0, 1, 0, 1.99, 0, 0))
      assert.is_nil(world:raycast(0, 1, 0, 0, 0, 0))
    end)

    it("passes what it is told to ignore, what its mask leaves out, and what it starts inside", function()
      assert.equal(second, (world:raycast(0, 0, 0, 10, 0, 0, nil, first)))
      assert.equal(second, (world:raycast(0, 0, 0, 10, 0, 0, 2)))
      assert.equal(second, (world:raycast(3, 0, 0, 10, 0, 0)))
    end)

    it("hits a triangle from either side, and counts triangles from 1", function()
      world:addMesh({ vertices = { 0, 9, 0, 1, 9, 0, 0, 9, 1, 1, 9, 1 }, indices = { 1, 2, 3, 2, 4, 3 } })
      near({ 0.5, 0.2, 9, 0.2, 0, 1, 0, 1 }, impact(world:raycast(0.2, 10, 0.2, 0, -2, 0)))
      near({ 0.5, 0.8, 9, 0.8, 0, -1, 0, 2 }, impact(world:raycast(0.8, 8, 0.8, 0, 2, 0)))
    end)
  end)

  describe("by a sweep", function()
    it("stops each shape at its own reach", function()
      world:addBox({ size = { 9, 1, 9 }, position = { 0, -5.5, 0 } })
      for _, case in ipairs({
        { surefoot.newSphere(0.5), 0.5, 0.5 },
        { surefoot.newCapsule(0.25, 3), 0.25, 1.5 },
        { surefoot.newBox(2, 4, 1), 1, 2 },
      }) do
        near({ (2 - case[2]) / 10, 2, false, false, -1, 0, 0 }, impact(world:sweep(case[1], 0, 0, 0, 10, 0, 0)))
        near({ (5 - case[3]) / 10, false, -5, false, 0, 1, 0 }, impact(world:sweep(case[1], 0, 0, 0, 0, -10, 0)))
      end
    end)

    it("meets an edge with the normal from that edge", function()
      local hit = impact(world:sweep(surefoot.newSphere(0.5), 0, 4.8, 0, 10, 0, 0))
      near({ 0.16, 2, 4.5, 0, -0.8, 0.6, 0 }, hit, 1e-5)
    end)

    it("takes a mask and an object to ignore", function()
      local ball = surefoot.newSphere(0.5)
      assert.equal(second, (world:sweep(ball, 0, 0, 0, 10, 0, 0, 2)))
      assert.is_nil(world:sweep(ball, 0, 0, 0, 10, 0, 0, 1, first))
    end)
  end)

  describe("for overlaps", function()
    it("lists each object once, oldest first", function()
      local pair = world:addCompound({ parts = { { shape = "sphere", radius = 5 }, { shape = "sphere", radius = 6 } } })
      assert.same({ second, first, pair }, world:overlap(surefoot.newSphere(1.1), 5, 0, 0))
      assert.same({ pair }, world:overlap(surefoot.newSphere(0.9), 5, 0, 0))
      assert.same({ second }, world:overlap(surefoot.newSphere(1.1), 5, 0, 0, 2))
    end)

    it("fills a list that it is given, and clears the rest of it", function()
      local list = { 1, 2, 3 }
      assert.equal(list, world:overlap(surefoot.newBox(1, 1, 1), 3, 0, 0, nil, list))
      assert.same({ first }, list)
    end)
  end)

  it("meets a controller's body, not its skin, wherever it has moved to", function()
    local body = world:newController({ position = { -9, -1, 0 }, skin = 0.1 })
    body:move(10, 0, 0)
    assert.equal(body, (world:raycast(0, 0, 0, 10, 0, 0)))
    near({ 0.07, 0.7, 0, 0 }, impact(world:raycast(0, 0, 0, 10, 0, 0)))
    near(0.05, impact(world:sweep(surefoot.newSphere(0.2), 0, 0, 0, 10, 0, 0)))
    assert.same({}, world:overlap(surefoot.newSphere(0.65), 0, 0, 0))
    assert.same({ body }, world:overlap(surefoot.newSphere(0.75), 0, 0, 0))
  end)

  it("finds a sensor only by overlap, and a disabled collider never", function()
    local sensor, ball =
      world:addSphere({ radius = 0.5, position = { 1, 0, 0 }, sensor = true }), surefoot.newSphere(0.1)
    first:setEnabled(false)
    assert.equal(second, (world:raycast(0, 0, 0, 10, 0, 0)))
    assert.equal(second, (world:sweep(ball, 0, 0, 0, 10, 0, 0)))
    assert.same({ sensor }, world:overlap(surefoot.newSphere(3), 1, 0, 0))
  end)
end)

describe("a query shape that is turned", function()
  it("sweeps and overlaps as it lies", function()
    local world = surefoot.newWorld()
    local floor = world:addBox({ size = { 20, 2, 20 }, position = { 0, -1, 0 } })
    local capsule = surefoot.newCapsule(0.5, 4):setRotation(surefoot.angleAxis(math.rad(60), 0, 0, 1))
    local box = surefoot.newBox(2, 2, 2):setRotation(surefoot.angleAxis(math.rad(45), 1, 0, 0))
    for shape, reach in pairs({ [capsule] = 0.5 + 1.5 / 2, [box] = math.sqrt(2) }) do
      assert.near(5 - reach, 5 * select(2, world:sweep(shape, 0, 5, 0, 0, -5, 0)), 1e-3)
      assert.same(
        { {}, { floor } },
        { world:overlap(shape, 0, reach + 0.01, 0), world:overlap(shape, 0, reach - 0.01, 0) }
      )
    end
    assert.error_matches(function()
      capsule:setRotation(0, 0, 0, 0)
    end, "rotation")
  end)
end)
