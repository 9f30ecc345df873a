local Scene = require("spec.support.scene")
local load = require("spec.support.load")
local surefoot = require("surefoot")

local DT = 1 / 60
local CUBE = { 1, 1, 1 }

local function filled(count, value)
  local list = {}
  for i = 1, count do
    list[i] = value
  end
  return list
end

-- A table whose length is at least `length`, with next to nothing in it. Lua finds a length by doubling
-- when every key is in the hash part.
local function seeming(length)
  local list = jit and require("table.new")(0, 64) or load("return {" .. ("[0] = nil,"):rep(64) .. "}")()
  for power = 0, math.ceil(math.log(length) / math.log(2)) do
    list[2 ^ power] = 1
  end
  assert(#list >= length)
  return list
end

-- A square of `cells` by `cells` at y = 0, from the origin.
local function grid(cells, cellSize)
  local vertices, indices = {}, {}
  for i = 0, (cells + 1) ^ 2 - 1 do
    local column, row = i % (cells + 1), math.floor(i / (cells + 1))
    vertices[i + 1] = { column * cellSize, 0, row * cellSize }
    if column < cells and row < cells then
      for _, corner in ipairs({ 1, 2, cells + 2, 2, cells + 3, cells + 2 }) do
        indices[#indices + 1] = i + corner
      end
    end
  end
  return { vertices = vertices, indices = indices }
end

describe("limits:", function()
  local world
  before_each(function()
    world = surefoot.newWorld()
  end)
  after_each(function()
    world:destroy()
  end)

  local function refuses(pattern, method, settings)
    assert.error_matches(function()
      world[method](world, settings)
    end, pattern)
    assert.same({}, world:overlap(surefoot.newSphere(1e7), 0, 0, 0))
  end

  local function heightAt(x, z)
    return (select(4, world:raycast(x, 50, z, 0, -100, 0)))
  end

  local function run(ticks)
    for _ = 1, ticks do
      world:step(DT)
    end
  end

  describe("coordinates", function()
    it("are refused past 1e7, and sizes below 1e-6", function()
      refuses("position must be .* from %-1e%+07 to 1e%+07", "addBox", { size = CUBE, position = { 1e7 + 1, 0, 0 } })
      refuses("radius must be a number from 1e%-06", "addSphere", { radius = 0.9e-6 })
      refuses("with its scale, the sphere reaches beyond 1e%+07", "addSphere", { radius = 1e4, scale = 1001 })
    end)

    it("of 1e7 still hold a body off a wall by its skin", function()
      world:addBox({ position = { 1e7, 0, 1e7 }, size = { 2, 9, 9 } })
      local body = world:newController({ position = { 0, 0, 1e7 } })
      body:move(1e7, 0, 0)
      Scene.near({ 1e7 - 1 - Scene.REACH, 0, 1e7 }, { body:getPosition() })
    end)

    it("do not stop a body that has passed 1e7 from catching a ledge", function()
      world:addBox({ position = { 1e7, -5, 0 }, size = { 10, 10, 10 } })
      local hero = world:newCharacter({ position = { 1e7, 0, 0 }, policies = surefoot.presets.adventure() })
      hero:setMove(0.3, 0, 0)
      for _ = 1, 300 do
        world:step(1 / 60)
        hero:setMove(hero:isGrounded() and 0.3 or (select(2, hero:getPosition()) < -0.3 and -1 or 0), 0, 0)
      end
      assert.equal("hang", hero:getMode())
    end)
  end)

  describe("a mesh", function()
    -- Lua 5.5 finds a length in another way, which `seeming` cannot fool.
    it("is refused past 8 million triangles, before they are read #no55", function()
      refuses("indices is too long: it may hold 24000000", "addMesh", { vertices = CUBE, indices = seeming(24000001) })
      refuses("vertices is too long", "addMesh", { vertices = seeming(72000001) })
    end)

    it("keeps a tiny triangle beside a huge one", function()
      world:addMesh({ vertices = { 0, 1, 0, 1e-3, 1, 0, 0, 1, 1e-3, -1e7, 0, -1e7, 1e7, 0, -1e7, 0, 0, 1e7 } })
      Scene.near({ 1, 0 }, { heightAt(2e-4, 2e-4), heightAt(2e-3, 2e-3) })
    end)

    it("is met in full where 20,000 triangles lie under one body", function()
      local mesh = grid(100, 0.005)
      world:addMesh(mesh)
      local body = world:newController({ position = { 0.25, 0.1, 0.25 } })
      body:move(0, -1, 0)
      Scene.near({ 0.25, 0, 0.25 }, { body:getPosition() })
      body:destroy()
      -- Wherever in the list a raised vertex comes, a flat bottom rests on it.
      for _, index in ipairs({ 1, 5000, #mesh.vertices }) do
        mesh.vertices[index][2] = 0.1
        local spiked = world:addMesh(mesh)
        mesh.vertices[index][2] = 0
        local box = world:newController({ position = { 0.25, 0.3, 0.25 }, shape = "box" })
        box:move(0, -1, 0)
        Scene.near({ 0.25, 0.1, 0.25 }, { box:getPosition() })
        box:destroy()
        spiked:destroy()
      end
    end)
  end)

  describe("a heightfield", function()
    it("is refused past 4097 by 4097 samples, before they are read", function()
      refuses("at most 16785409, got 4098 by 4097", "addHeightfield", { columns = 4098, rows = 4097, heights = {} })
    end)

    it("keeps the last sample of a row that 16 bits cannot count", function()
      local heights = filled(2 * 70000, 0)
      heights[#heights] = 3
      world:addHeightfield({ columns = 70000, rows = 2, heights = heights })
      Scene.near(3, heightAt(69999, 1))
    end)
  end)

  it("a hull keeps the last of 65,536 points, and is refused one more", function()
    local points = filled(65537, { 0, 0, 0 })
    refuses("points is too long: it may hold 65536", "addHull", { points = points })
    points[65537], points[65536], points[1], points[2] = nil, { 0, 7, 0 }, { 1, 0, 0 }, { 0, 0, 1 }
    world:addHull({ points = points })
    Scene.near(7 * (1 - 0.25 - 0.25), heightAt(0.25, 0.25), 1e-5)
  end)

  describe("a compound", function()
    local function nested(depth, copies)
      local part = { shape = "box", size = CUBE }
      for _ = 1, depth do
        part = { shape = "compound", parts = filled(copies, part), position = { 1, 0, 0 } }
      end
      return { parts = part.parts }
    end

    it("nests 16 deep and no deeper, so one that holds itself is refused", function()
      refuses("nested more than 16 deep", "addCompound", nested(17, 1))
      local loop = { shape = "compound" }
      loop.parts = { loop }
      refuses("nested more than 16 deep", "addCompound", { parts = { loop } })
      world:addCompound(nested(16, 1))
      Scene.near(0.5, heightAt(15, 0))
    end)

    it("keeps the last of 65,536 parts, and is refused more, however few tables name them", function()
      refuses("at most 65536 parts", "addCompound", nested(16, 9))
      local parts = filled(65537, { shape = "sphere", radius = 1 })
      refuses("at most 65536 parts", "addCompound", { parts = parts })
      parts[65537], parts[65536] = nil, { shape = "box", size = CUBE, position = { 9, 0, 0 } }
      world:addCompound({ parts = parts })
      Scene.near(0.5, heightAt(9, 0))
    end)
  end)

  describe("a dynamic collider", function()
    it("falls though it is 1e7 across", function()
      local box = world:addBox({ type = "dynamic", size = { 1e7, 1e7, 1e7 }, rotation = { 1, 2, 3, 4 } })
      run(60)
      Scene.near({ 0, -9.81, 0 }, { box:getVelocity() })
    end)

    it("is stopped past 2e7 m/s, and then falls as usual", function()
      local ball = world:addSphere({ type = "dynamic", radius = 1, mass = 0.1 })
      ball:applyImpulse(1e7, 0, 0)
      run(60)
      Scene.near({ 0, -9.81, 0 }, { ball:getVelocity() })
    end)

    local FLOORS = {
      addBox = { position = { 0, -0.5, 0 }, size = { 1e7, 1, 1e7 } },
      addMesh = grid(2, 2),
      addHeightfield = { columns = 3, rows = 3, cellSize = 2, heights = filled(9, 0) },
    }
    for method, floor in pairs(FLOORS) do
      it("is raised by a lift from " .. method, function()
        local lift = world[method](world, Scene.merge(floor, { type = "kinematic" }))
        local ball = world:addSphere({ type = "dynamic", radius = 0.5, position = { 0.5, 3, 0.7 } })
        run(60)
        lift:setVelocity(0, 3, 0)
        run(120)
        Scene.near({ 0.5, 6.5, 0.7 }, { ball:getPosition() }, 0.1)
      end)
    end
  end)

  it("each of 5,000 colliders added in a row, on one spot or in a grid is found, until it is destroyed", function()
    local PLACES = { { 5000, 2 }, { 1, 0 }, { 70, 2 } }
    for _, place in ipairs(PLACES) do
      local columns, spacing, boxes = place[1], place[2], {}
      for i = 0, 4999 do
        local position = { spacing * (i % columns), 0, spacing * math.floor(i / columns) }
        boxes[i + 1] = world:addBox({ position = position, size = CUBE })
      end
      assert.equal(5000, #world:overlap(surefoot.newSphere(2e4), 0, 0, 0))
      for i, box in ipairs(boxes) do
        local x, _, z = box:getPosition()
        assert((spacing == 0 and i % 500 ~= 0) or world:raycast(x, 5, z, 0, -5, 0) == box)
        box:destroy()
      end
      assert.is_nil(heightAt(0, 0))
    end
  end)

  it("a body is told of each of 500 sensors that it enters at once", function()
    local entered = 0
    for _ = 1, 500 do
      world:addBox({ sensor = true, position = { 5, 1, 0 }, size = CUBE }):setCallback("enter", function()
        entered = entered + 1
      end)
    end
    world:newController():move(5, 0, 0)
    assert.equal(500, entered)
  end)

  it("callbacks nest 32 deep and no deeper", function()
    world:addBox({ position = { 0, -0.5, 0 }, size = { 9, 1, 9 } })
    local body, depth, wanted = world:newController(), 0, 32
    local function deepen()
      depth = depth + 1
      if depth <= wanted then
        body:move(0, -1, 0)
      end
    end
    body:setCallback("hit", deepen)
    deepen()
    assert.equal(33, depth)
    depth, wanted = 0, 33
    assert.error_matches(deepen, "nested more than 32 deep")
  end)
end)
