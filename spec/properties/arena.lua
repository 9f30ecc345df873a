-- A random world in a sealed room with paper-thin walls, and the oracle's copy of it. It is laid out in metres
-- with Y up, and then put into a random frame: another unit, another `up`, far from the origin.
local oracle = require("spec.properties.oracle")
local surefoot = require("surefoot")

local Arena = {}
Arena.__index = Arena

Arena.HALF, Arena.HEIGHT, Arena.GRAVITY = 7, 9, 15
local STILL = { 0, 0, 0, 1 }

-- Returns a function that gives numbers between two bounds, the same on every Lua.
function Arena.random(seed)
  local state = seed * 7919 % 2147483646 + 1
  local function random(low, high)
    state = state * 48271 % 2147483647
    return (low or 0) + ((high or 1) - (low or 0)) * state / 2147483647
  end
  random(random(), random())
  return random
end

function Arena.pick(random, choices)
  return choices[1 + math.floor(random() * #choices)]
end

local pick = Arena.pick

local function multiply(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] + a[2] * b[4] + a[3] * b[1] - a[1] * b[3],
    a[4] * b[3] + a[3] * b[4] + a[1] * b[2] - a[2] * b[1],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

-- The rotation is about a horizontal axis, like the one that a box body makes to follow `up`.
function Arena.randomFrame(random)
  local unit, far = pick(random, { 1, 1, 100, 32, 0.05 }), pick(random, { 0, 0, 1e3, 5e4 })
  local heading, tilt = random(0, 2 * math.pi), pick(random, { 0, 0, math.pi / 2, random(0, 3) })
  return {
    unit = unit,
    origin = { far * unit * random(-1, 1), far * unit * random(-1, 1), far * unit * random(-1, 1) },
    rotation = { surefoot.angleAxis(tilt, math.cos(heading), 0, math.sin(heading)) },
  }
end

function Arena:direction(x, y, z)
  return oracle.rotate(self.frame.rotation, x, y, z)
end

function Arena:vector(x, y, z)
  return self:direction(x * self.unit, y * self.unit, z * self.unit)
end

function Arena:point(x, y, z)
  local origin = self.frame.origin
  x, y, z = self:vector(x, y, z)
  return x + origin[1], y + origin[2], z + origin[3]
end

function Arena:fromVector(x, y, z)
  return oracle.rotate(self.frame.rotation, x / self.unit, y / self.unit, z / self.unit, -1)
end

function Arena:fromPoint(x, y, z)
  local origin = self.frame.origin
  return self:fromVector(x - origin[1], y - origin[2], z - origin[3])
end

-- ---- Shapes. Each returns its settings, in metres, and the oracle's solid. ----

local function meshOf(corners)
  local pieces = {}
  for i = 1, #corners, 3 do
    pieces[#pieces + 1] = oracle.triangle(corners[i], corners[i + 1], corners[i + 2])
  end
  return { shape = "mesh", vertices = corners }, oracle.solid(pieces)
end

local function addQuad(corners, a, b, c, d)
  for _, corner in ipairs({ a, b, c, a, c, d }) do
    corners[#corners + 1] = corner
  end
end

local function boxCorners(x, y, z, lean)
  local corners = {}
  local function at(i, j, k)
    return { (i + (lean or 0) * j) * x / 2, j * y / 2, k * z / 2 }
  end
  for side = -1, 1, 2 do
    addQuad(corners, at(side, -1, -1), at(side, 1, -1), at(side, 1, 1), at(side, -1, 1))
    addQuad(corners, at(-1, side, -1), at(1, side, -1), at(1, side, 1), at(-1, side, 1))
    addQuad(corners, at(-1, -1, side), at(1, -1, side), at(1, 1, side), at(-1, 1, side))
  end
  return corners
end

local function closed(settings, corners)
  return settings, oracle.solid(select(2, meshOf(corners)).pieces, true)
end

local function box(x, y, z)
  return closed({ shape = "box", size = { x, y, z } }, boxCorners(x, y, z))
end

local shapes = {}

function shapes.box(random)
  return box(random(0.1, 4), pick(random, { 1e-3, random(0.1, 0.9), random(0.1, 3) }), random(0.1, 4))
end

function shapes.hull(random)
  local corners = boxCorners(random(0.3, 3), random(0.2, 2), random(0.3, 3), random(-1, 1))
  return closed({ shape = "hull", points = corners }, corners)
end

function shapes.sphere(random)
  local radius = random(0.05, 1.2)
  return { shape = "sphere", radius = radius }, oracle.solid({ oracle.round(radius, 2 * radius) })
end

function shapes.capsule(random)
  local radius, height = random(0.02, 0.6), random(1.3, 5)
  return { shape = "capsule", radius = radius, height = height }, oracle.solid({ oracle.round(radius, height) })
end

function shapes.cylinder(random)
  local radius, height = random(0.05, 1.5), random(0.05, 3)
  return { shape = "cylinder", radius = radius, height = height }, oracle.solid({ oracle.cylinder(radius, height) })
end

-- Loose triangles, with a sliver, one of no area, a point and a duplicate among them.
function shapes.soup(random)
  local corners = {}
  for i = 1, 9 do
    corners[i] = { random(-2, 2), random(-1, 1), random(-2, 2) }
  end
  local a, b, c = corners[1], corners[5], corners[9]
  local function between(offset)
    return { (a[1] + b[1]) / 2, (a[2] + b[2]) / 2 + offset, (a[3] + b[3]) / 2 }
  end
  local sliver = between(10 ^ random(-9, -3))
  for _, corner in ipairs({ a, b, sliver, a, b, between(0), c, c, c, a, corners[2], corners[3] }) do
    corners[#corners + 1] = corner
  end
  return meshOf(corners)
end

-- Each tread is in two halves, which meet the whole risers in T-junctions.
function shapes.stairs(random)
  local corners, rise, run = {}, random(0.08, 0.4), random(0.15, 0.5)
  for i = 0, 3 do
    local x, y = i * run, (i + 1) * rise
    addQuad(corners, { x, y - rise, -1 }, { x, y, -1 }, { x, y, 1 }, { x, y - rise, 1 })
    addQuad(corners, { x, y, -1 }, { x + run, y, -1 }, { x + run, y, 0.3 }, { x, y, 0.3 })
    addQuad(corners, { x, y, 0.3 }, { x + run, y, 0.3 }, { x + run, y, 1 }, { x, y, 1 })
  end
  return meshOf(corners)
end

function shapes.heightfield(random)
  local heights, corners, cell, relief = {}, {}, random(0.2, 1), random(0.02, 1)
  for i = 1, 25 do
    heights[i] = random(0, relief)
  end
  local function at(column, row)
    return { column * cell, heights[row * 5 + column + 1], row * cell }
  end
  for row = 0, 3 do
    for column = 0, 3 do
      addQuad(corners, at(column + 1, row), at(column, row), at(column, row + 1), at(column + 1, row + 1))
    end
  end
  return { shape = "heightfield", heights = heights, columns = 5, rows = 5, cellSize = cell },
    select(2, meshOf(corners))
end

local SHAPE_NAMES = { "box", "box", "hull", "sphere", "capsule", "cylinder", "soup", "stairs", "heightfield" }

-- ---- Colliders ----

local ADD = { box = "addBox", hull = "addHull", sphere = "addSphere", capsule = "addCapsule", mesh = "addMesh" }
ADD.cylinder, ADD.heightfield, ADD.compound = "addCylinder", "addHeightfield", "addCompound"

-- The oracle stays in metres with Y up.
function Arena:add(settings, solids, position, rotation, isMoving)
  local add = ADD[settings.shape]
  settings.shape, settings.scale, settings.type = nil, self.unit, isMoving and "kinematic" or "static"
  settings.position = { self:point(position[1], position[2], position[3]) }
  settings.rotation = multiply(self.frame.rotation, rotation)
  local entry = { collider = self.world[add](self.world, settings), solids = solids, home = position, turn = rotation }
  for _, solid in ipairs(solids) do
    solid.offset, solid.ownTurn, solid.entry = solid.position, solid.rotation, entry
    table.insert(self.solids, solid)
    table.insert(isMoving and self.movingSolids or self.staticSolids, solid)
  end
  Arena.place(entry, position, rotation)
  return entry
end

-- Unlike the others, a dynamic collider is in none of the lists of solids. It starts with no rotation.
function Arena:addDynamic(settings, solids)
  local add = ADD[settings.shape]
  settings.shape, settings.scale, settings.type = nil, self.unit, "dynamic"
  for _, solid in ipairs(solids) do
    solid.offset, solid.ownTurn = solid.position, solid.rotation
  end
  return { collider = self.world[add](self.world, settings), solids = solids }
end

function Arena.place(entry, position, rotation)
  for _, solid in ipairs(entry.solids) do
    local x, y, z = oracle.rotate(rotation, solid.offset[1], solid.offset[2], solid.offset[3])
    solid.position, solid.rotation =
      { position[1] + x, position[2] + y, position[3] + z }, multiply(rotation, solid.ownTurn)
  end
end

local function randomTurn(random)
  local tilt = { surefoot.angleAxis(pick(random, { 0, 0, math.pi / 2, random(0, 1.2), random(0, 3) }), 1, 0, 0) }
  return multiply({ surefoot.angleAxis(pick(random, { 0, random(0, 7), random(0, 7) }), 0, 1, 0) }, tilt)
end

Arena.multiply, Arena.randomTurn, Arena.box, Arena.boxCorners, Arena.closed =
  multiply, randomTurn, box, boxCorners, closed

local function randomShape(random)
  if random() > 0.12 then
    local settings, solid = shapes[pick(random, SHAPE_NAMES)](random)
    return settings, { solid }
  end
  local parts, solids = {}, {}
  for i = 1, 3 do
    parts[i], solids[i] = shapes[pick(random, SHAPE_NAMES)](random)
    solids[i].position, solids[i].rotation = { random(-1, 1), random(-0.3, 0.3), random(-1, 1) }, randomTurn(random)
    parts[i].position, parts[i].rotation = solids[i].position, solids[i].rotation
  end
  return { shape = "compound", parts = parts }, solids
end

function Arena:addRoom(random)
  local settings, solid = meshOf(boxCorners(2 * Arena.HALF, Arena.HEIGHT + 1, 2 * Arena.HALF))
  self:add(settings, { solid }, { 0, (Arena.HEIGHT - 1) / 2, 0 }, STILL)
  local width = pick(random, { 20, 1e4 })
  if random() < 0.5 then
    settings, solid = box(width, 0.5, width)
  else
    settings, solid = meshOf(boxCorners(width, 0.5, width))
  end
  self:add(settings, { solid }, { 0, -0.25, 0 }, STILL)
end

function Arena:addClutter(random, isMoving)
  local settings, solids = randomShape(random)
  local position = { random(-6, 6), pick(random, { 0, random(0, 0.6), random(0, 2.5) }), random(-6, 6) }
  local entry = self:add(settings, solids, position, randomTurn(random), isMoving)
  if isMoving then
    entry.swing = { random(-3, 3), pick(random, { 0, random(-2, 2) }), random(-3, 3) }
    entry.pace, entry.spin = pick(random, { 0, random(0.2, 2), random(2, 8) }), pick(random, { 0, random(-3, 3) })
    entry.axis = pick(random, { { 0, 1, 0 }, { random(-1, 1), random(-1, 1), 1 } })
    self.movers[#self.movers + 1] = entry
  end
end

-- Steers the movers to where they are at the end of the next tick.
function Arena:steer(time)
  for _, entry in ipairs(self.movers) do
    local wave, home, swing, axis = math.sin(entry.pace * time), entry.home, entry.swing, entry.axis
    local position = { home[1] + wave * swing[1], home[2] + wave * swing[2], home[3] + wave * swing[3] }
    local rotation = multiply({ surefoot.angleAxis(entry.spin * time, axis[1], axis[2], axis[3]) }, entry.turn)
    for _, solid in ipairs(entry.solids) do
      solid.before = { position = solid.position, rotation = solid.rotation }
    end
    Arena.place(entry, position, rotation)
    local x, y, z = self:point(position[1], position[2], position[3])
    local q = multiply(self.frame.rotation, rotation)
    entry.collider:moveTo(x, y, z, q[1], q[2], q[3], q[4])
  end
end

-- ---- Bodies ----

function Arena.randomBody(random)
  local radius = pick(random, { 0.3, random(0.12, 0.6) })
  local height = pick(random, { 2 * radius, random(1.2, 2.2), random(1.2, 2.2) })
  return {
    shape = pick(random, { "capsule", "capsule", "capsule", "box" }),
    radius = radius,
    height = height,
    skin = pick(random, { 0.02, 0.02, random(0.002, 0.08), 0 }),
    stepHeight = math.min(pick(random, { 0.35, 0.35, random(0, 0.7), 0 }), height),
    maxSlope = math.rad(pick(random, { 50, 50, random(20, 75) })),
    climbing = pick(random, { "constrained", "constrained", "easy" }),
  }
end

-- The least gap between a body with its foot there and any collider, up to `limit`.
function Arena:gap(body, limit, x, y, z)
  local solids, nearest = self.solids, nil
  for i = 1, #solids do
    local gap = oracle.gap(solids[i], body, limit, x, y + body.skin + body.height / 2, z)
    if gap < limit then
      limit, nearest = gap, solids[i]
    end
  end
  return limit, nearest
end

function Arena:freeSpot(random, body)
  while true do
    local x, y, z = random(-6, 6), random(0, 4), random(-6, 6)
    if self:gap(body, 1, x, y, z) > body.skin + 0.01 then
      return x, y, z
    end
  end
end

function Arena:settingsFor(body, x, y, z)
  local settings = { position = { self:point(x, y, z) }, up = { self:direction(0, 1, 0) } }
  settings.shape, settings.maxSlope, settings.climbing = body.shape, body.maxSlope, body.climbing
  for _, key in ipairs({ "radius", "height", "skin", "stepHeight" }) do
    settings[key] = body[key] * self.unit
  end
  return settings
end

-- Options: `frame`, `shortcuts`, and `movers`, a count. The layout depends on the seed alone.
function Arena.new(seed, options)
  local random = Arena.random(seed)
  local frame = Arena.randomFrame(random)
  local self = setmetatable({ frame = options.frame or frame, solids = {}, movers = {} }, Arena)
  self.unit, self.staticSolids, self.movingSolids = self.frame.unit, {}, {}
  self.world = surefoot.newWorld({ gravity = { self:vector(0, -Arena.GRAVITY, 0) }, shortcuts = options.shortcuts })
  self:addRoom(random)
  for _ = 1, math.floor(random(5, 40)) do
    self:addClutter(random, false)
  end
  for _ = 1, options.movers or 0 do
    self:addClutter(random, true)
  end
  return self, random
end

return Arena
