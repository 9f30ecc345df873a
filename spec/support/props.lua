-- Props of every shape for the specs of dynamic colliders, and what geometry says about them.
local Scene = require("spec.support.scene")

local Props = {}

local function ring(radius, y, points)
  for i = 1, 16 do
    points[#points + 1] = { radius * math.cos(i * math.pi / 8), y, radius * math.sin(i * math.pi / 8) }
  end
  return points
end

local function ballPoints(radius, half)
  return ring(radius, 0, { { 0, half + radius, 0 }, { 0, -half - radius, 0 } })
end

local function box(size)
  return { kind = "Box", keys = { size = size }, points = Scene.corners(size) }
end

local function cylinder(radius, height)
  local points = ring(radius, height / 2, ring(radius, -height / 2, {}))
  return { kind = "Cylinder", keys = { radius = radius, height = height }, points = points }
end

local function hull(points)
  return { kind = "Hull", keys = { points = points }, points = points }
end

local HAMMER = {
  { shape = "box", size = { 0.3, 0.02, 0.02 } },
  { shape = "cylinder", radius = 0.02, height = 0.1, position = { 0.15, 0, 0 } },
}

-- Each has a `kind` and `keys` for Scene:add, and some `points` of its surface. Its origin is inside it.
Props.ALL = {
  ball = { kind = "Sphere", keys = { radius = 0.01 }, points = ballPoints(0.01, 0) },
  rod = { kind = "Capsule", keys = { radius = 0.01, height = 0.5 }, points = ballPoints(0.01, 0.24) },
  die = box({ 0.02, 0.02, 0.02 }),
  plank = box({ 1.2, 0.02, 0.2 }),
  crate = box({ 1, 1, 1 }),
  plate = cylinder(0.13, 0.02),
  bottle = cylinder(0.04, 0.25),
  slate = hull(Scene.corners({ 0.5, 0.02, 0.3 })),
  shard = hull({ { -0.1, -0.01, -0.1 }, { 0.3, -0.01, 0 }, { -0.1, -0.01, 0.1 }, { 0, 0.03, 0 } }),
  hammer = { kind = "Compound", keys = { parts = HAMMER }, points = Scene.corners({ 0.3, 0.02, 0.02 }) },
}
Props.NAMES = { "ball", "rod", "die", "plank", "crate", "plate", "bottle", "slate", "shard", "hammer" }

function Props.add(scene, name, keys)
  local prop = Props.ALL[name]
  return scene:add(prop.kind, Scene.merge(prop.keys, { type = "dynamic" }, keys))
end

-- The points of a prop's surface, in the scene's frame.
function Props.surface(scene, name, collider)
  local rotation, points, px, py, pz = { collider:getRotation() }, {}, collider:getPosition()
  for i, point in ipairs(Props.ALL[name].points) do
    local x, y, z = Scene.rotate(rotation, point[1], point[2], point[3])
    points[i] = { scene:toLocal(px + x, py + y, pz + z) }
  end
  return points
end

-- Returns a function that gives numbers between two limits, the same on every Lua.
function Props.random(seed)
  local state = 7919 * seed + 1
  local function between(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
  end
  between(0, 1)
  return between
end

function Props.direction(between, length)
  local x, y, z = between(-1, 1), between(-1, 1), between(-1, 1)
  local scale = length / math.sqrt(x * x + y * y + z * z)
  return x * scale, y * scale, z * scale
end

function Props.rotation(between)
  return Scene.turn(between(0, 360), Props.direction(between, 1))
end

return Props
