-- Refinement mends whatever Bullet's convex cast answers, so no position can show that the cast is wrong or
-- missing. These specs read the counts that the core keeps for this purpose.
local Scene = require("spec.support.scene")
local core = require("surefoot.core")

local MOVES = 500
-- The least fractions of the hits that Bullet must get right. On a cylinder it often stops less than a micrometre
-- too late, and an answer that is inside the piece is rejected.
local NEARLY_ALL, MOST = 0.99, 0.85

-- Directions that cover a sphere evenly: the i-th point of a Fibonacci spiral, from the top down.
local function direction(i, count)
  local y, angle = 1 - (2 * i - 1) / count, i * math.pi * (3 - math.sqrt(5))
  local radius = math.sqrt(1 - y * y)
  return radius * math.cos(angle), y, radius * math.sin(angle)
end

local function addTerrain(scene)
  local heights = {}
  for i = 0, 17 * 17 - 1 do
    heights[i + 1] = 0.3 * math.sin(i % 17 * 1.3) * math.cos(math.floor(i / 17) * 1.7)
  end
  scene:add("Heightfield", { heights = heights, columns = 17, rows = 17, cellSize = 0.5, position = { -4, 0, -4 } })
end

local function addHull(scene)
  local points = {}
  for i = 1, 12 do
    points[i] = { direction(i, 12) }
  end
  scene:add("Hull", { points = points })
end

local function adding(kind, keys)
  return function(scene)
    scene:add(kind, keys)
  end
end

local TURNED = Scene.turn(40, 1, 2, 3)
local TARGETS = {
  { "the edges and corners of a box", adding("Box", { size = { 0.4, 0.5, 0.6 }, rotation = TURNED }) },
  { "the edges and corners of a triangle", adding("Mesh", { vertices = { -0.4, 0, 0, 0.4, 0.2, 0, 0, 0, 0.4 } }) },
  { "a sphere", adding("Sphere", { radius = 0.7 }) },
  { "a capsule", adding("Capsule", { radius = 0.4, height = 2, rotation = TURNED }) },
  { "a cylinder", adding("Cylinder", { radius = 0.5, height = 1, rotation = TURNED }), MOST },
  { "a hull", addHull },
  { "a terrain", addTerrain },
}

-- Sends a body at the origin from all sides, a little off centre, and returns the counts of Bullet's casts.
local function bombard(scene)
  local body = scene:controller({ 0, 9, 0 })
  for i = 1, MOVES do
    local x, y, z = direction(i, MOVES)
    local offX, offY, offZ = direction(i * 37 % MOVES + 1, MOVES)
    scene:call(body, "teleport", 3 * x + 0.3 * offX, 3 * y + 0.3 * offY - Scene.HEIGHT / 2, 3 * z + 0.3 * offZ)
    scene:call(body, "move", -3 * x, -3 * y, -3 * z)
  end
  return core.getCastStats(scene.world)
end

describe("Bullet's convex cast", function()
  for _, target in ipairs(TARGETS) do
    local name, build, least = target[1], target[2], target[3] or NEARLY_ALL
    it(("is accepted and within a millimetre in %g%% of the hits on %s"):format(100 * least, name), function()
      for _, shape in ipairs({ "capsule", "box" }) do
        for _, shortcuts in ipairs({ true, false }) do
          local scene = Scene.new({ shape = shape, shortcuts = shortcuts, tilted = true })
          build(scene)
          local stats = bombard(scene)
          local counts = ("a %s, shortcuts %s: %d hits, %d accepted, %d close"):format(
            shape,
            tostring(shortcuts),
            stats.hits,
            stats.accepted,
            stats.close
          )
          assert.is_true(stats.hits >= MOVES / 2, counts)
          assert.is_true(stats.accepted >= least * stats.hits, counts)
          assert.is_true(stats.close >= least * stats.hits, counts)
        end
      end
    end)
  end

  it("is left out only for a capsule that meets a plain face, and only with shortcuts", function()
    for _, way in ipairs(Scene.VARIANTS) do
      local scene = Scene.new(way)
      scene:floor()
      local body = scene:controller({ 50, 2, 10 })
      scene:call(body, "move", 0, -3, 0)
      Scene.near({ 50, 0, 10 }, scene:at(body))
      local isLeftOut = way.shape == "capsule" and way.shortcuts ~= false
      assert.equal(isLeftOut, scene.world:getStats().casts == 0, way.name)
    end
  end)
end)
