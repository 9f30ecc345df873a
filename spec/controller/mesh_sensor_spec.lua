-- The oracle for a closed mesh is the same shape made of boxes.
local Scene = require("spec.support.scene")
local newRandom = require("bench.random")
local surefoot = require("surefoot")

local CELL, CELLS = 3, 4

-- Returns the surface of some cells of a grid, as loose triangles of mixed winding, and the cells as boxes.
local function voxels(isFilled, draw)
  local vertices, boxes = {}, {}
  local function has(cell)
    local low, high = math.min(cell[1], cell[2], cell[3]), math.max(cell[1], cell[2], cell[3])
    return low >= 0 and high < CELLS and isFilled(cell[1], cell[2], cell[3])
  end
  local function addFace(cell, axis, side)
    local order = draw() < 0.5 and { 0, 1, 2, 1, 2, 3 } or { 0, 3, 1, 0, 2, 3 }
    for _, corner in ipairs(order) do
      local offset = { [axis] = side, [axis % 3 + 1] = corner % 2, [(axis + 1) % 3 + 1] = math.floor(corner / 2) }
      table.insert(
        vertices,
        { CELL * (cell[1] + offset[1]), CELL * (cell[2] + offset[2]), CELL * (cell[3] + offset[3]) }
      )
    end
  end
  for i = 0, CELLS * CELLS * CELLS - 1 do
    local cell = { i % CELLS, math.floor(i / CELLS) % CELLS, math.floor(i / CELLS / CELLS) }
    if has(cell) then
      local centre = { CELL * (cell[1] + 0.5), CELL * (cell[2] + 0.5), CELL * (cell[3] + 0.5) }
      boxes[#boxes + 1] = { shape = "box", size = { CELL, CELL, CELL }, position = centre }
      for face = 0, 5 do
        local axis, side, beside = face % 3 + 1, face % 2, { cell[1], cell[2], cell[3] }
        beside[axis] = beside[axis] + 2 * side - 1
        if not has(beside) then
          addFace(cell, axis, side)
        end
      end
    end
  end
  return vertices, boxes
end

local function randomCells(draw)
  local filled = {}
  for i = 0, CELLS * CELLS * CELLS - 1 do
    filled[i] = draw() < 0.6
  end
  return function(x, y, z)
    return filled[x + CELLS * (y + CELLS * z)]
  end
end

local function withCavity(x, y, z)
  return not (x == 1 and y == 2 and z == 1)
end

local function everywhere()
  return true
end

-- Two sensors of one shape, "mesh" and "boxes", and a function that gives a random point in or near them.
local function addTwins(world, seed, keys)
  local draw = newRandom(seed)
  local vertices, boxes = voxels(seed % 3 == 0 and withCavity or randomCells(draw), draw)
  local rotation = Scene.turn(seed % 2 * 360 * draw(), draw() - 0.5, draw() - 0.5, draw() - 0.5)
  local common = Scene.merge({ sensor = true, position = { 100, -7, 3 }, rotation = rotation }, keys)
  for _, vertex in ipairs(vertices) do
    vertex[1] = -vertex[1]
  end
  local mirrored = { shape = "mesh", vertices = vertices, scale = { -1, 1, 1 } }
  local mesh = world:addCompound(Scene.merge(common, { name = "mesh", parts = { mirrored } }))
  local twin = world:addCompound(Scene.merge(common, { name = "boxes", parts = boxes }))
  local function coordinate()
    return (CELL * CELLS + 4) * draw() - 2
  end
  return mesh,
    twin,
    function()
      local x, y, z = Scene.rotate({ mesh:getRotation() }, coordinate(), coordinate(), coordinate())
      local px, py, pz = mesh:getPosition()
      return px + x, py + y, pz + z
    end
end

local function logEvents(sensor)
  local log = {}
  for _, name in ipairs({ "enter", "exit" }) do
    sensor:setCallback(name, function()
      log[#log + 1] = name
    end)
  end
  return log
end

describe("a sensor made from a closed mesh", function()
  it("holds the points of a grid whose rays run through its edges and vertices", function()
    local dot = surefoot.newSphere(0.01)
    for seed = 1, 6 do
      local world, draw = surefoot.newWorld(), newRandom(seed)
      local vertices, boxes = voxels(seed == 1 and withCavity or randomCells(draw), draw)
      world:addMesh({ sensor = true, vertices = vertices, layer = 1 })
      world:addCompound({ sensor = true, parts = boxes, layer = 2 })
      for i = 0, 11 * 11 * 11 - 1 do
        local x, y, z = 1.5 * (i % 11 - 1), 1.5 * (math.floor(i / 11) % 11 - 1), 1.5 * (math.floor(i / 121) - 1)
        assert.equal(#world:overlap(dot, x, y, z, 2), #world:overlap(dot, x, y, z, 1))
      end
    end
  end)

  it("holds the points under the tip and the edges of an octahedron, and none beside them", function()
    local world, dot = surefoot.newWorld(), surefoot.newSphere(0.01)
    local indices = { 1, 3, 5, 1, 3, 6, 1, 4, 5, 1, 4, 6, 2, 3, 5, 2, 3, 6, 2, 4, 5, 2, 4, 6 }
    local vertices = { 4, 0, 0, -4, 0, 0, 0, 4, 0, 0, -4, 0, 0, 0, 4, 0, 0, -4 }
    world:addMesh({ sensor = true, vertices = vertices, indices = indices })
    for i = 0, 9 * 9 * 9 - 1 do
      local x, y, z = i % 9 - 4, math.floor(i / 9) % 9 - 4, math.floor(i / 81) - 4
      assert.equal(math.abs(x) + math.abs(y) + math.abs(z) <= 4 and 1 or 0, #world:overlap(dot, x, y, z))
    end
  end)

  it("answers a policy as boxes do, at random poses", function()
    local submerged = 0
    for seed = 1, 12 do
      local world = surefoot.newWorld()
      local _, _, somewhere = addTwins(world, seed)
      local function ask(m, name)
        local near = m:sensorPose(name, m.x + 1, m.y, m.z, 0.3)
        return {
          m:inSensor(name) and 1 or 0,
          m:immersion(name),
          math.min(m:sensorTop(name) or -9, 9),
          m:sensorPose(name) or 0,
          near or 0,
        }
      end
      local function compare(_, m)
        Scene.near(ask(m, "boxes"), ask(m, "mesh"))
        submerged = submerged + math.floor(m:immersion("mesh"))
      end
      local shape = seed % 4 < 2 and "box" or "capsule"
      local hero = world:newCharacter({ shape = shape, policies = { { name = "compare", tick = compare } } })
      for _ = 1, 150 do
        hero:teleport(somewhere())
        world:step(1 / 60)
      end
    end
    assert.is_true(submerged > 300)
  end)

  it("is entered and left as boxes are, by fast bodies, while it moves or not", function()
    for seed = 1, 12 do
      local world = surefoot.newWorld()
      local mesh, twin, somewhere = addTwins(world, seed, { type = seed > 6 and "kinematic" or "static" })
      local log, expected, body = logEvents(mesh), logEvents(twin), world:newController()
      for _, sensor in ipairs(seed > 6 and { mesh, twin } or {}) do
        sensor:setVelocity(90, 0, -30)
        sensor:setAngularVelocity(1, 2, 0)
      end
      for _ = 1, 100 do
        world:step(1 / 60)
        local x, y, z = somewhere()
        local px, py, pz = body:getPosition()
        body:move(x - px, y - py, z - pz)
        assert.equal(#expected, #log)
      end
      assert.same(expected, log)
      assert.is_true(#log > 20)
    end
  end)

  it("detects dynamic colliders as boxes do", function()
    for seed = 1, 6 do
      local world = surefoot.newWorld({ gravity = { 0, 0, 0 } })
      local mesh, twin, somewhere = addTwins(world, seed, { detectDynamic = true })
      local log, expected = logEvents(mesh), logEvents(twin)
      local prop = world:addHull({ type = "dynamic", points = { 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.5 } })
      for i = 1, 150 do
        prop:teleport(somewhere())
        prop:setVelocity(0, 0, 0)
        world:step(1 / 60)
        prop:setVelocity(i % 2 * 600, 0, 0)
        world:step(1 / 60)
        assert.equal(#expected, #log)
      end
      assert.same(expected, log)
      assert.is_true(#log > 20)
    end
  end)

  it("is water to swim in", function()
    local heights = {}
    local vertices, boxes = voxels(everywhere, newRandom(1))
    for i, parts in ipairs({ { { shape = "mesh", vertices = vertices } }, boxes }) do
      local world = surefoot.newWorld()
      world:addCompound({ sensor = true, name = "water", parts = parts })
      local hero = world:newCharacter({ position = { 6, 8, 6 }, policies = surefoot.presets.platformer() })
      for _ = 1, 120 do
        world:step(1 / 60)
        assert.equal("swim", hero:getMode())
      end
      heights[i] = select(2, hero:getPosition())
    end
    Scene.near(heights[2], heights[1])
  end)
end)

describe("a mesh has no inside", function()
  local function overlapsAtCentre(keys)
    local world = surefoot.newWorld()
    world:addMesh(keys)
    return #world:overlap(surefoot.newSphere(1), 5, 5, 5)
  end

  it("if one triangle is missing, or if it is solid", function()
    local vertices = voxels(everywhere, newRandom(1))
    assert.equal(1, overlapsAtCentre({ vertices = vertices, sensor = true }))
    assert.equal(0, overlapsAtCentre({ vertices = vertices }))
    vertices[#vertices], vertices[#vertices - 1], vertices[#vertices - 2] = nil, nil, nil
    assert.equal(0, overlapsAtCentre({ vertices = vertices, sensor = true }))
  end)
end)
