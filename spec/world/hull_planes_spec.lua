local Scene = require("spec.support.scene")
local core = require("surefoot.core")
local surefoot = require("surefoot")

local function boxPlanes(x0, y0, z0, x1, y1, z1)
  return {
    { -1, 0, 0, -x0 },
    { 1, 0, 0, x1 },
    { 0, -1, 0, -y0 },
    { 0, 1, 0, y1 },
    { 0, 0, -1, -z0 },
    { 0, 0, 1, z1 },
  }
end

local function with(planes, ...)
  for _, plane in ipairs({ ... }) do
    planes[#planes + 1] = plane
  end
  return planes
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function heightOver(plane, point)
  return (dot(plane, point) - plane[4]) / math.sqrt(dot(plane, plane))
end

local function moved(planes, rotation, offset)
  local result = {}
  for i, plane in ipairs(planes) do
    result[i] = { Scene.rotate(rotation, plane[1], plane[2], plane[3]) }
    result[i][4] = plane[4] + dot(result[i], offset)
  end
  return result
end

-- Checks that the surface is closed, faces out and lies on its planes. Returns the corners and the volume.
local function measure(planes, tolerance)
  local flat, indices, planeNumbers = assert(core.hullPoints(planes, true))
  local corners, edges, volume = {}, {}, 0
  for i = 1, #flat / 3 do
    corners[i] = { flat[3 * i - 2], flat[3 * i - 1], flat[3 * i] }
  end
  assert.equal(2 * #corners - 4, #planeNumbers)
  for triangle, number in ipairs(planeNumbers) do
    local sides = {}
    for i = 0, 2 do
      local from, to = indices[3 * triangle - 2 + i], indices[3 * triangle - 2 + (i + 1) % 3]
      edges[from .. " " .. to] = to .. " " .. from
      sides[i + 1] = minus(corners[to], corners[from])
      Scene.near(0, heightOver(planes[number], corners[from]), tolerance)
    end
    local normal = cross(sides[1], sides[2])
    assert(dot(normal, planes[number]) > 0, "a triangle faces in")
    volume = volume + dot(normal, minus(corners[indices[3 * triangle]], corners[1])) / 6
  end
  for _, opposite in pairs(edges) do
    assert(edges[opposite], "the surface has a hole")
  end
  return corners, volume
end

local function cone(sides)
  local planes = { { 0, -1, 0, 0 } }
  for i = 1, sides do
    planes[i + 1] = { math.cos(2 * math.pi * i / sides), 1, math.sin(2 * math.pi * i / sides), 1 }
  end
  return planes, sides * math.tan(math.pi / sides) / 3
end

describe("the corners of planes", function()
  it("are exact for a box, from a flat list too, with normals of any length", function()
    local flat = { -4, 0, 0, -0.4, 1e9, 0, 0, 7e9, 0, -1, 0, 3, 0, 1, 0, 0.3, 0, 0, -0.5, -2500, 0, 0, 1, 5000.7 }
    local points, indices = core.hullPoints(flat)
    assert.is_nil(indices)
    assert.equal(24, #points)
    local seen = {}
    for i = 1, 24, 3 do
      local x, y, z = points[i], points[i + 1], points[i + 2]
      seen[({ [0.1] = 1, [7] = 2 })[x] + ({ [-3] = 0, [0.3] = 2 })[y] + ({ [5000] = 0, [5000.7] = 4 })[z]] = true
    end
    assert.same({ true, true, true, true, true, true, true, true }, seen)
  end)

  it("ignore planes that repeat, miss, or touch only an edge or a corner, at any pose", function()
    for i = 0, 200 do
      local planes = with({ { 1, 1, 0, 3 }, { 1, 1, 1, 6 }, { 0, 3, 0, 6 }, { 0, 1, 0, 9 } })
      for j, plane in ipairs(boxPlanes(0, 0, 0, 1, 2, 3)) do
        table.insert(planes, 1 + (i * j) % #planes, plane)
      end
      local far = i % 3 * 1000
      local corners, volume = measure(moved(planes, Scene.turn(7 * i, 1, i % 5, -2), { far, -far, 0 }), 1e-11)
      assert.equal(8, #corners)
      Scene.near(6, volume, 1e-10)
    end
  end)

  it("have one tip where many planes meet, up to the limit", function()
    for _, sides in ipairs({ 4, 7, 64, 1023 }) do
      local planes, expected = cone(sides)
      local corners, volume = measure(moved(planes, Scene.turn(sides, 1, 2, 3), { 3, 4, 5 }), 1e-12)
      assert.equal(sides + 1, #corners)
      Scene.near(expected, volume, 1e-11)
    end
    assert.error_matches(function()
      core.hullPoints((cone(1024)))
    end, "planes is too long: it may hold 1024 planes")
  end)

  it("stay on two planes that are nearly parallel", function()
    for _, slope in ipairs({ 1e-3, 1e-5, 1e-8 }) do
      local planes = with(boxPlanes(-1, -1, -1, 1, 1, 1), { slope, 1, 0, 1 })
      local turned = moved(planes, Scene.turn(40, 1, 2, 3), { 30, 0, 0 })
      local points = core.hullPoints(turned)
      for i = 1, #points, 3 do
        local highest = -math.huge
        for _, plane in ipairs(turned) do
          highest = math.max(highest, heightOver(plane, { points[i], points[i + 1], points[i + 2] }))
        end
        Scene.near(0, highest, 1e-12)
      end
    end
  end)

  it("cover a cube once when its planes repeat with noise", function()
    local draw = require("bench.random")(1)
    for i = 1, 500 do
      local noise = 10 ^ -(7 + i % 10)
      local planes = with(
        boxPlanes(-1, -1, -1, 1, 1, 1),
        { 0, 1, 0, 1 },
        { 0, 1, 0, 1 },
        { 1, 0, 0, 1 },
        { 1, 1, 0, 2 }
      )
      for _, plane in ipairs(planes) do
        for axis = 1, 3 do
          plane[axis] = plane[axis] + noise * draw()
        end
      end
      local points, indices = assert(core.hullPoints(moved(planes, Scene.turn(i, 1, 2, 3), { 30, 0, 0 }), true))
      local function corner(at)
        local last = 3 * indices[at]
        return { points[last - 2] - 30, points[last - 1], points[last] }
      end
      local volume = 0
      for at = 1, #indices, 3 do
        volume = volume + dot(corner(at), cross(corner(at + 1), corner(at + 2))) / 6
      end
      Scene.near(8, volume, 1e-5)
    end
  end)

  it("are those that trying every three planes finds", function()
    local seed = 1
    local function random()
      seed = seed * 16807 % 2147483647
      return seed % 7 - 3
    end
    for _ = 1, 150 do
      local planes = boxPlanes(-2, -2, -2, 2, 2, 2)
      for i = 1, 5 do
        table.insert(planes, i, { random(), random(), random() + 0.5, 4 + random() })
      end
      local expected, count = {}, 0
      for i = 1, #planes do
        for j = i + 1, #planes do
          for k = j + 1, #planes do
            local a, b, c = planes[i], planes[j], planes[k]
            local bc, ca, ab, point = cross(b, c), cross(c, a), cross(a, b), {}
            local isCorner = dot(a, bc) ~= 0
            for axis = 1, isCorner and 3 or 0 do
              point[axis] = (a[4] * bc[axis] + b[4] * ca[axis] + c[4] * ab[axis]) / dot(a, bc)
            end
            for _, plane in ipairs(planes) do
              isCorner = isCorner and heightOver(plane, point) < 1e-9
            end
            local key = isCorner
              and ("%.7f %.7f %.7f"):format(point[1] + math.pi, point[2] + math.pi, point[3] + math.pi)
            if key and not expected[key] then
              expected[key], count = true, count + 1
            end
          end
        end
      end
      local corners = measure(planes, 1e-14)
      assert.equal(count, #corners)
      for _, point in ipairs(corners) do
        assert(expected[("%.7f %.7f %.7f"):format(point[1] + math.pi, point[2] + math.pi, point[3] + math.pi)])
      end
    end
  end)
end)

describe("a hull of planes", function()
  it("is placed, scaled and mirrored as one of points is", function()
    local world = surefoot.newWorld()
    local wedge = with(boxPlanes(0, 0, -1, 2, 9, 1), { -1, 2, 0, 0 })
    world:addHull({ planes = wedge, position = { 0, 1, 0 }, scale = { -1, 3, 1 } })
    world:addCompound({ parts = { { shape = "hull", planes = wedge, position = { 10, 0, 0 } } } })
    Scene.near(1 + 3 * 0.75, select(4, world:raycast(-1.5, 10, 0, 0, -20, 0)))
    Scene.near(0.75, select(4, world:raycast(11.5, 10, 0, 0, -20, 0)))
  end)

  it("is refused with the cause if there is no solid", function()
    local open = boxPlanes(0, 0, 0, 1, 1, 1)
    table.remove(open)
    for _, case in ipairs({
      { "unbounded", open },
      { "unbounded", {} },
      { "unbounded", boxPlanes(0, 0, 0, 1, 1, 1.5e7) },
      { "empty", boxPlanes(0, 0, 0, 1, -1, 1) },
      { "flat", boxPlanes(0, 2, 0, 1, 2, 1) },
      { "flat", moved(boxPlanes(0, 2, 0, 1, 2, 1), Scene.turn(33, 1, 2, 3), { 5, 6, 7 }) },
      { "flat", with(boxPlanes(0, 0, 0, 1, 1, 1), { 1, 1, 1, 0 }) },
    }) do
      assert.same({ nil, case[1] }, { core.hullPoints(case[2]) })
      assert.error_matches(function()
        surefoot.newWorld():addHull({ planes = case[2] })
      end, "planes must enclose a solid, but it is " .. case[1])
    end
  end)

  it("is refused if its list is malformed", function()
    for message, keys in pairs({
      ["four numbers a plane, got 5"] = { planes = { 1, 0, 0, 1, 1 } },
      ["planes%[1%] must be a list of four"] = { planes = { { 1, 0, 0 } } },
      ["normal of plane 2 must not be zero"] = { planes = { 1, 0, 0, 1, 0, 0, 0, 1 } },
      ["either points or planes"] = { planes = boxPlanes(0, 0, 0, 1, 1, 1), points = { 0, 0, 0 } },
    }) do
      assert.error_matches(function()
        surefoot.newWorld():addHull(keys)
      end, message)
    end
  end)
end)

-- Square brushes of 1 m, each split along a diagonal, whose tops lie in the plane y = slope * x.
local function brushes(slope, columns, rows)
  local parts = {}
  for x = -2, columns - 3 do
    for z = -2, rows - 3 do
      for sign = -1, 1, 2 do
        local planes = boxPlanes(x, slope * x - 2, z, x + 1, 0, z + 1)
        planes[4] = { -slope, 1, 0, 0 }
        parts[#parts + 1] = { shape = "hull", planes = with(planes, { sign, 0, -sign, sign * (x - z) }) }
      end
    end
  end
  return parts
end

describe("a character on flush brushes", function()
  for _, slope in ipairs({ 0, 0.25, -0.5, 1 }) do
    it(("moves as on one slab, at a slope of %g"):format(slope), function()
      local parts = brushes(slope, 14, 14)
      for _, variant in ipairs({
        { shape = "capsule" },
        { shape = "box" },
        { shape = "capsule", tilted = true },
        { shape = "box", tilted = true },
      }) do
        for _, run in ipairs({ { 1.5, 0 }, { 4, 45 }, { 4, 90 }, { 9, 17 }, { 30, 70 } }) do
          local tiled, whole = Scene.new(variant), Scene.new(variant)
          tiled:add("Compound", { parts = parts })
          whole:ramp(math.deg(math.atan(slope)))
          local start = { 0, whole:restOnRamp(math.deg(math.atan(math.abs(slope)))), 0 }
          local hero, twin = tiled:walker(start, run[1], run[2]), whole:walker(start, run[1], run[2])
          tiled:runOnGround(hero, math.min(9 / run[1], 2), function()
            whole:ticks(1)
            Scene.near(whole:at(twin), tiled:at(hero), 1e-5, "position")
            Scene.near(whole:get(twin, "getVelocity"), tiled:get(hero, "getVelocity"), 1e-4, "velocity")
            Scene.near(whole:get(twin, "getGroundNormal"), tiled:get(hero, "getGroundNormal"), 1e-4, "normal")
            Scene.near(0, hero:getStepOffset(), 1e-6, "step")
          end)
          assert.equal(0, tiled.world:getStats().recoveries)
        end
      end
    end)
  end

  it("does the same work on 20,000 parts of one compound as on separate colliders", function()
    local parts, counts = brushes(0, 100, 100), {}
    for _, isCompound in ipairs({ true, false }) do
      local scene = Scene.new()
      for _, part in ipairs(isCompound and {} or parts) do
        scene.world:addHull({ planes = part.planes })
      end
      if isCompound then
        scene.world:addCompound({ parts = parts })
      end
      local hero = scene:walker({ 0, 0, 0 }, 8, 30)
      scene:runOnGround(hero, 5)
      Scene.near({ 40 * math.cos(math.pi / 6), 0, 20 }, scene:at(hero), 1e-5)
      counts[#counts + 1] = scene.world:getStats()
    end
    assert.same(counts[2], counts[1])
  end)
end)
