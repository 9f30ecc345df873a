-- Random dynamic colliders ("props") for an arena, and the oracle's copy of where they are and how they move.
-- A prop is { collider, solids, mass, reach, x, y, z, speed, spin, kineticEnergy, energy, isStill }, in metres.
local Arena = require("spec.properties.arena")
local oracle = require("spec.properties.oracle")

local pick, sqrt = Arena.pick, math.sqrt

local props = {}

local MIN_SIZE, MAX_SIZE, MIN_MASS, MAX_MASS = 0.02, 3, 0.05, 20000
-- In seconds. Longer ticks are split.
local SUBSTEP = 1 / 60

local function length(x, y, z)
  return sqrt(x * x + y * y + z * z)
end

local function clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

-- Each factor of ten is as likely as the next.
local function anyMagnitude(random, low, high)
  return low * math.exp(random(0, math.log(high / low)))
end

-- ---- Shapes, from their largest extent. Each returns its settings and the oracle's solid. ----

local shapes = {}

local function lesserExtent(random, size)
  return math.max(MIN_SIZE, size * pick(random, { 1, random(0.3, 1), random(0.03, 0.3) }))
end

function shapes.box(random, size)
  return Arena.box(size, lesserExtent(random, size), lesserExtent(random, size))
end

function shapes.hull(random, size)
  local width, height, depth = lesserExtent(random, size), lesserExtent(random, size), size
  local corners = Arena.boxCorners(width, height, depth, random(-0.5, 0.5))
  return Arena.closed({ shape = "hull", points = corners }, corners)
end

function shapes.sphere(_, size)
  return { shape = "sphere", radius = size / 2 }, oracle.solid({ oracle.round(size / 2, size) })
end

function shapes.capsule(random, size)
  local radius = lesserExtent(random, size) / 2
  return { shape = "capsule", radius = radius, height = size }, oracle.solid({ oracle.round(radius, size) })
end

function shapes.cylinder(random, size)
  local radius, height = lesserExtent(random, size) / 2, size
  if random() < 0.4 then
    radius, height = size / 2, 2 * radius
  end
  return { shape = "cylinder", radius = radius, height = height }, oracle.solid({ oracle.cylinder(radius, height) })
end

local SHAPE_NAMES = { "box", "box", "hull", "sphere", "capsule", "cylinder" }

-- The second part of a compound is around its centre of mass, and the others lie to each side.
local function randomShape(random, size)
  if random() > 0.15 then
    local settings, solid = shapes[pick(random, SHAPE_NAMES)](random, size)
    return settings, { solid }
  end
  local parts, solids = {}, {}
  for i = 1, 3 do
    parts[i], solids[i] = shapes[pick(random, SHAPE_NAMES)](random, math.max(size / 2, MIN_SIZE))
    solids[i].position, solids[i].rotation = { (i - 2) * size / 4, 0, 0 }, Arena.randomTurn(random)
    parts[i].position, parts[i].rotation = solids[i].position, solids[i].rotation
  end
  return { shape = "compound", parts = parts }, solids
end

-- ---- Motion ----

-- Three taps show how the collider answers to a twist. Returns the rows of the inverse of that: its inertia.
local function measureInertia(collider, unit)
  local rows = {}
  for i, tap in ipairs({ { 0, 0, 1, 0, 1, 0 }, { 1, 0, 0, 0, 0, 1 }, { 0, 1, 0, 1, 0, 0 } }) do
    local strength = 1e-6
    collider:applyImpulse(tap[1] * strength, tap[2] * strength, tap[3] * strength, tap[4], tap[5], tap[6])
    local x, y, z = collider:getAngularVelocity()
    local scale = unit * unit / strength
    rows[i] = { x * scale, y * scale, z * scale }
    collider:setAngularVelocity(0, 0, 0)
  end
  local function cross(a, b, scale)
    return {
      (a[2] * b[3] - a[3] * b[2]) * scale,
      (a[3] * b[1] - a[1] * b[3]) * scale,
      (a[1] * b[2] - a[2] * b[1]) * scale,
    }
  end
  local a, b, c = rows[1], rows[2], rows[3]
  local across = cross(b, c, 1)
  local scale = 1 / (a[1] * across[1] + a[2] * across[2] + a[3] * across[3])
  return { cross(b, c, scale), cross(c, a, scale), cross(a, b, scale) }
end

local function spinEnergy(inertia, x, y, z)
  local a, b, c = inertia[1], inertia[2], inertia[3]
  local first, second = a[1] * x + a[2] * y + a[3] * z, b[1] * x + b[2] * y + b[3] * z
  return (x * first + y * second + z * (c[1] * x + c[2] * y + c[3] * z)) / 2
end

-- Reads the collider after a tick. `travel` is how far any point of it may have gone in that tick.
function props.read(arena, prop)
  local collider, q = prop.collider, prop.rotation
  local x, y, z = arena:fromPoint(collider:getPosition())
  local qx, qy, qz, qw = collider:getRotation()
  local wx, wy, wz = collider:getAngularVelocity()
  local speed, spin = length(collider:getVelocity()) / arena.unit, length(wx, wy, wz)
  local distance = length(x - prop.x, y - prop.y, z - prop.z)
  prop.hasMoved = distance > 0 or qx ~= q[1] or qy ~= q[2] or qz ~= q[3] or qw ~= q[4]
  prop.isStill = not prop.hasMoved and speed == 0 and spin == 0
  prop.turn = math.max(spin, prop.spin) * arena.dt
  -- A prop can be spun and stopped again within a tick. Only its two poses show that.
  prop.poseTurn = 2 * math.acos(math.min(1, math.abs(qx * q[1] + qy * q[2] + qz * q[3] + qw * q[4])))
  prop.travel = distance + math.max(speed, prop.speed) * arena.dt
  prop.lastX, prop.lastY, prop.lastZ, prop.rotation, prop.lastRotation = prop.x, prop.y, prop.z, prop.lastRotation, q
  q = prop.rotation
  prop.x, prop.y, prop.z, q[1], q[2], q[3], q[4], prop.speed, prop.spin = x, y, z, qx, qy, qz, qw, speed, spin
  prop.lastEnergy, prop.lastKineticEnergy = prop.energy, prop.kineticEnergy
  prop.kineticEnergy = prop.mass * speed * speed / 2 + spinEnergy(prop.inertia, oracle.rotate(q, wx, wy, wz, -1))
  -- A substep moves a body at its end velocity, so that velocity belongs to the place half a substep back. With
  -- the present height, the sum would fall in free flight and rise at a bounce.
  local _, rise = arena:fromVector(collider:getVelocity())
  prop.energy = prop.kineticEnergy + prop.mass * Arena.GRAVITY * (y - rise * math.min(arena.dt, SUBSTEP) / 2)
  prop.isPlaced = prop.isPlaced and not prop.hasMoved and not prop.wasMoving
  prop.wasMoving = prop.hasMoved
end

-- Returns its solids, where they are now and were `before`. Most ticks do not need them.
function props.solidsOf(arena, prop)
  if not prop.isPlaced then
    local frame = arena.frame.rotation
    local back = { -frame[1], -frame[2], -frame[3], frame[4] }
    Arena.place(prop, { prop.lastX, prop.lastY, prop.lastZ }, Arena.multiply(back, prop.lastRotation))
    for _, solid in ipairs(prop.solids) do
      solid.before = { position = solid.position, rotation = solid.rotation }
    end
    Arena.place(prop, { prop.x, prop.y, prop.z }, Arena.multiply(back, prop.rotation))
    prop.isPlaced = true
  end
  return prop.solids
end

-- ---- Making them ----

local function isFree(arena, others, reach, x, y, z)
  for _, other in ipairs(others) do
    if length(x - other.x, y - other.y, z - other.z) < reach + other.reach then
      return false
    end
  end
  return arena:gap({ shape = "capsule", radius = reach, height = 2 * reach, skin = 0 }, 1, x, y - reach, z) > 0.01
end

-- Half of the tries are over something else, so that props land on heads and on each other.
local function findRoom(arena, random, others, reach)
  for _ = 1, 40 do
    local x, y, z = random(-6, 6), random(0, Arena.HEIGHT), random(-6, 6)
    if random() < 0.5 then
      local below = pick(random, others)
      x, y, z = below.x + random(-0.2, 0.2), below.y + below.reach + reach + random(0, 1), below.z + random(-0.2, 0.2)
    end
    if
      math.max(math.abs(x), math.abs(z)) < Arena.HALF
      and y < Arena.HEIGHT
      and isFree(arena, others, reach, x, y, z)
    then
      return x, y, z
    end
  end
end

-- Most have a density from that of a carton to that of iron. The rest have any mass at all.
local function randomMass(random, size)
  local likely = clamp(size * size * size * anyMagnitude(random, 5, 3000), MIN_MASS, MAX_MASS)
  return pick(random, { likely, likely, likely, anyMagnitude(random, MIN_MASS, MAX_MASS) })
end

local function launch(arena, random, prop, x, y, z)
  local collider, q = prop.collider, Arena.multiply(arena.frame.rotation, Arena.randomTurn(random))
  local speed, spin = pick(random, { 0, 0, 3, 20 }), pick(random, { 0, 0, 3, 20 })
  x, y, z = arena:point(x, y, z)
  collider:teleport(x, y, z, q[1], q[2], q[3], q[4])
  collider:setVelocity(arena:vector(random(-speed, speed), random(-speed, speed), random(-speed, speed)))
  collider:setAngularVelocity(random(-spin, spin), random(-spin, spin), random(-spin, spin))
  prop.x, prop.y, prop.z, prop.speed, prop.spin, prop.rotation, prop.lastRotation = 0, 0, 0, 0, 0, q, {}
  props.read(arena, prop)
  props.read(arena, prop)
end

-- `others` are the balls { x, y, z, reach } that it must keep out of. Returns nil if there was no room.
function props.new(arena, random, others)
  local size = pick(random, { anyMagnitude(random, MIN_SIZE, MAX_SIZE), random(0.2, MAX_SIZE) })
  local settings, solids = randomShape(random, size)
  local reach = 0
  for _, solid in ipairs(solids) do
    reach = math.max(reach, math.abs(solid.position[1]) + solid.reach)
  end
  local x, y, z = findRoom(arena, random, others, reach)
  if not x then
    return nil
  end
  local shape = settings.shape
  settings.mass, settings.friction = randomMass(random, size), pick(random, { 0.5, 0.5, random(0, 2) })
  settings.restitution = pick(random, { 0, 0, random(0, 0.8) })
  local prop = arena:addDynamic(settings, solids)
  prop.name = ("a %s of %.3g m and %.3g kg"):format(shape, size, settings.mass)
  prop.mass, prop.reach, prop.inertia = settings.mass, reach, measureInertia(prop.collider, arena.unit)
  launch(arena, random, prop, x, y, z)
  return prop
end

return props
