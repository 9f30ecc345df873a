local Modded = require("spec.support.modded")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local TOO_MUCH = "^mod:3: its queries searched too much of the world, and used up its budget of queryWork$"
local SHAPES = "local wide, small = surefoot.newBox(999, 1, 999), surefoot.newSphere(0.01)"

-- Level ground at y = 0, round the origin, of `cells` by `cells` squares. Each is two triangles.
local function addGround(scene, kind, cells, cellSize, keys)
  local heights, vertices, indices = {}, {}, {}
  for row = 0, cells do
    for column = 0, cells do
      local at = #heights + 1
      heights[at], vertices[at] = 0, { column * cellSize, 0, row * cellSize }
      for _, step in ipairs(row < cells and column < cells and { 0, cells + 1, 1, 1, cells + 1, cells + 2 } or {}) do
        indices[#indices + 1] = at + step
      end
    end
  end
  local shape = kind == "Mesh" and { vertices = vertices, indices = indices }
    or { heights = heights, columns = cells + 1, rows = cells + 1, cellSize = cellSize }
  return scene:add(kind, Scene.merge(shape, keys, { position = { -cells * cellSize / 2, 0, -cells * cellSize / 2 } }))
end

local function join(scene, body, options, position)
  return Modded.join(scene, assert(surefoot.loadPolicy(Modded.text(body, SHAPES), options)), position)
end

-- Runs the mod for one tick in a character of its own, and returns its failure.
local function failureOf(scene, body, options, position)
  local hero, failures = join(scene, body, options, position)
  scene:ticks(1)
  hero:destroy()
  return failures[1]
end

-- The price must be exactly this much.
local function assertCosts(work, scene, body, position)
  assert.is_nil(failureOf(scene, body, { queryWork = work }, position))
  assert.matches(TOO_MUCH, failureOf(scene, body, { queryWork = work - 1 / 64 }, position))
end

describe("the work of a mod's queries", function()
  local FAR, BOUNDS = { 0, 50, 0 }, 1 / 32

  it("is 1 for each triangle in a shape's way, an eighth for a ray, and a little for each cell or node", function()
    local field, mesh = Scene.new(), Scene.new()
    addGround(field, "Heightfield", 10, 1)
    addGround(mesh, "Mesh", 10, 1)
    local sweep = "motion:sweep(wide, 0, 5, 0, 0, -9, 0)"
    assertCosts(200 + 100 * BOUNDS, field, sweep, FAR)
    assertCosts(3 * (200 + 100 * BOUNDS), field, sweep:rep(3), FAR)
    assertCosts(200 + (2 * 200 - 1) * BOUNDS, mesh, sweep, FAR)
    assertCosts(2 / 8 + BOUNDS, field, "motion:raycast(0.5, 5, 0.5, 0, -9, 0)", FAR)
  end)

  it("counts the triangles over a point in a closed mesh sensor", function()
    local scene, vertices = Scene.new(), {}
    for layer = 0, 400 do
      local corners = { { -1, 3 * layer, -1 }, { 1, 3 * layer, -1 }, { 0, 3 * layer, 1 }, { 0, 3 * layer + 2, 0 } }
      for _, corner in ipairs({ 1, 2, 3, 1, 2, 4, 2, 3, 4, 3, 1, 4 }) do
        vertices[#vertices + 1] = corners[corner]
      end
    end
    scene:add("Mesh", { sensor = true, vertices = vertices, position = { 9, 0, 0 } })
    local budget = { queryWork = 400 * 4 / 8 }
    assert.is_nil(failureOf(scene, 'motion:sensorPose("water", 9, 1201, 0, 0.01)', budget, FAR))
    assert.matches(TOO_MUCH, failureOf(scene, 'motion:sensorPose("water", 9, 1, 0, 0.01)', budget, FAR))
  end)

  it("counts the points of a hull, and the colliders that are passed over", function()
    local scene = Scene.new()
    scene:add("Hull", { points = Scene.corners({ 1, 1, 1 }) })
    scene:box({ 1, 1, 1 }, { 5, 0, 0 }):setEnabled(false)
    assertCosts((1 + 8 / 8 + BOUNDS) + BOUNDS, scene, "motion:overlap(wide, 0, 0, 0)", FAR)
  end)

  it("does not depend on where a collider has been", function()
    local scene = Scene.new()
    local lift = scene:kinematic({ 4, 4, 4 }, { 0, 0, 0 })
    local body = "motion:overlap(small, 1.9, 0, 0) motion:overlap(small, 0, 0, 0)"
    assertCosts(2 * (1 + BOUNDS), scene, body, FAR)
    lift:moveTo(-0.2, 0, 0)
    scene:ticks(2)
    assertCosts(1 + BOUNDS, scene, body, FAR)
  end)

  it("is the same with a warm cache, after a restore, and without shortcuts", function()
    local function leastWork(options, prepare)
      local low, high = 0, 4096
      while high - low > BOUNDS do
        local scene, work = Scene.new(options), (low + high) / 2
        addGround(scene, "Mesh", 8, 0.25)
        local body = "if state.isOn then motion:stopAtLedge(0.2, 0, 0, 0.5) motion:resize(2) end"
        local hero, failures = join(scene, body, { queryWork = work }, { 0.9, 0, 0 })
        scene:ticks(3)
        prepare(scene, hero)
        hero:getPolicyState("mod").isOn = true
        scene:ticks(1)
        low, high = failures[1] and work or low, failures[1] and high or work
      end
      return high
    end
    local warm = leastWork({}, type)
    assert.is_true(warm > 1 and warm < 4096)
    assert.are.equal(warm, leastWork({ shortcuts = false }, type))
    local restored = leastWork({}, function(scene, hero)
      local saved = scene.world:save()
      hero:teleport(30, 0, 0)
      scene:ticks(1)
      assert(scene.world:restore(saved))
    end)
    assert.are.equal(warm, restored)
  end)

  for _, query in ipairs({
    "raycast(0, 1, 0, 0, -2, 0)",
    "sweep(0, 1, 0, 0, -2, 0)",
    "sweep(small, 0, 1, 0, 0, -2, 0)",
    "fits(0, -0.5, 0)",
    "overlap(small, 0, 0, 0)",
    "resize(2)",
    "setUp(1, 9, 0)",
    "stopAtLedge(1, 0, 0, 0.5)",
    "findNeighbours(9)",
    "immersion('water')",
    "sensorTop('water')",
  }) do
    it("is charged for " .. query, function()
      local scene = Scene.new()
      scene:floor()
      scene:block(-9, -1, -9, 9, 1, 9, { sensor = true, name = "water" })
      local function failuresWith(work)
        local body = "if motion:inSensor('water') then motion:" .. query .. " end"
        local hero, failures = join(scene, body, { queryWork = work })
        scene:ticks(3)
        hero:destroy()
        return failures
      end
      assert.matches(TOO_MUCH, failuresWith(0)[1])
      assert.are.same({}, failuresWith(1000))
    end)
  end

  it("stops one huge sweep before it casts at anything, and leaves the game's queries alone", function()
    local scene = Scene.new()
    addGround(scene, "Heightfield", 300, 0.1)
    local hero, failures = join(scene, "motion:sweep(wide, 0, 5, 0, 0, -9, 0) state.wentOn = true", nil, FAR)
    scene:ticks(1)
    assert.matches(TOO_MUCH, failures[1])
    assert.is_nil(hero:getPolicyState("mod").wentOn)
    assert.are.equal(0, require("surefoot.core").getCastStats(scene.world).casts)
    Scene.near(0.5, (select(2, scene.world:raycast(1, 1, 1, 0, -2, 0))))
  end)

  it("may grow with the option queries", function()
    local scene = Scene.new()
    addGround(scene, "Heightfield", 100, 1)
    local body = "for _ = 1, 7 do motion:overlap(wide, 0, 0, 0) end" -- 7 × 20,312.5 is between 128 and 140 × 1,024.
    assert.matches(TOO_MUCH, failureOf(scene, body, nil, FAR))
    assert.is_nil(failureOf(scene, body, { queries = 140 }, FAR))
    assert.is_nil(failureOf(scene, "motion:overlap(wide, 0, 0, 0)", { queries = 1 }, FAR))
  end)

  it("leaves out the queries of the game's callbacks, and those after a query's error", function()
    local scene = Scene.new()
    scene:floor()
    local hero, failures = join(scene, "motion:raycast(0, 1, 0, 0, -2, 0) motion:stopAtLedge(0, 0, 0, 1)", {
      queryWork = 10,
    })
    local calls = 0
    local function ask()
      for _ = 1, 100 do
        assert(scene.world:raycast(5, 1, 0, 0, -2, 0))
      end
      calls = calls + 1
    end
    hero:setCallback("filter", ask)
    hero:setCallback("ride", ask)
    scene:ticks(2)
    assert.are.same({ true }, { calls > 0, failures[1] })
    assert.matches("dx must be", failureOf(scene, "motion:raycast(0, 0, 0, 'far')", { queryWork = 0 }, FAR))
    ask()
  end)

  it("lifts no rider into a ceiling that a refused query did not see", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor()
    scene:block(-9, 3.8, -9, 9, 4, 9)
    local hero, failures = join(scene, "if state.isOn then motion:resize(2.5) end", { queryWork = 0 })
    hero:setRide("carry")
    local rider = scene:character({ 0, 1.9, 0 })
    scene:run(0.5)
    assert.are.equal(hero, (rider:getGround()))
    hero:getPolicyState("mod").isOn = true
    Scene.near(0, scene:drift(rider, 0.1))
    assert.matches(TOO_MUCH, failures[1])
    assert.are.equal(Scene.HEIGHT, hero:getHeight())
  end)

  for _, shape in ipairs({ "capsule", "box" }) do
    it("lets ledgeGuard hold a " .. shape .. " at the corner of a mesh with 5 cm cells", function()
      local ends = {}
      for i, guard in ipairs({
        surefoot.policies.ledgeGuard(),
        (assert(surefoot.loadPolicyFile("lua/surefoot/policies/ledgeGuard.lua"))),
      }) do
        local scene = Scene.new({ shape = shape })
        addGround(scene, "Mesh", 40, 0.05)
        guard.overhang = 0.1
        local hero, failures = Modded.join(scene, guard, { 0.6, 0, 0.6 })
        scene:steer(hero, 30)
        scene:runOnGround(hero, 0.5)
        assert.are.same({}, failures)
        ends[i] = scene:at(hero)
      end
      Scene.near({ 1, false, 1 }, ends[1], 0.11)
      assert.are.same(ends[1], ends[2])
    end)
  end
end)
