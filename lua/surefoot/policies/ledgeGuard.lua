-- Keeps the body's axis over the ground: it stops at the edge of a drop, and slides along it.
-- It goes after the policies that set the velocity, and checks the move that they ask for with rays.

-- These functions give the same bits on every system. A mod has no `require`, and its `math` has them already.
local math = require and require("surefoot.maths") or math
local cos, sin = math.cos, math.sin

---@type surefoot.Policy
local ledgeGuard = {
  name = "ledgeGuard",
  drop = 0.5, -- the deepest drop that it still walks off
  action = "", -- if named, it guards only while that button is held
  state = {
    active = false, -- whether it changed this tick's move
    isOnFoot = false, -- grounded, or stepping down a small drop
  },
}

-- These four are in radii of the body.
local MAX_CRACK = 0.5 -- the widest gap that it crosses
local MAX_FOOT_REACH = 1.5 -- the farthest that the foot can be from the ground that holds the body up
local EDGE_TOLERANCE = 0.01 -- this far past the edge still counts as on it
local MIN_MOVE = 1e-12

local MAX_STRIDES, BISECTION_STEPS = 16, 12
-- The search for lost ground looks in this many rings, each so many times wider than the last.
local RINGS, RING_GROWTH, RAYS_PER_RING = 4, 4, 8
-- A slide that keeps less than this fraction of the speed is a head-on stop, within the error of the bisection.
local MIN_SLIDE_FRACTION = 0.05
-- An upward speed below this is rounding error.
local RISING_SPEED = 1e-9

---A point that tries the move ahead of the body, in short strides, with a ray down at each.
---@class surefoot.LedgeProbe
---@field x number Its position, on the ground.
---@field y number
---@field z number
---@field dx number One horizontal stride.
---@field dy number
---@field dz number
---@field depth number How far below itself it looks for ground.

---It is reused so that a tick makes no garbage. Each tick sets every field before it reads any.
---@type surefoot.LedgeProbe
local scratchProbe = { x = 0, y = 0, z = 0, dx = 0, dy = 0, dz = 0, depth = 0 }

---Casts a ray down at a multiple of the stride from the probe, turned by an angle about `up`.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param fraction number
---@param angle number
---@return number? rise How far above the probe the ground is there. Nil over a drop.
---@return number dx, number dy, number dz The horizontal displacement to there.
local function findGround(m, probe, fraction, angle)
  local ux, uy, uz, x, y, z = m.upX, m.upY, m.upZ, probe.dx, probe.dy, probe.dz
  local c, s, lift = cos(angle) * fraction, sin(angle) * fraction, m:body("height") / 2
  x, y, z = c * x + s * (uy * z - uz * y), c * y + s * (uz * x - ux * z), c * z + s * (ux * y - uy * x)
  local fromX, fromY, fromZ = probe.x + x + lift * ux, probe.y + y + lift * uy, probe.z + z + lift * uz
  local down = -(lift + probe.depth)
  local hit, _, _, _, nx, ny, nz = m:raycast(fromX, fromY, fromZ, down * ux, down * uy, down * uz)
  local rise = hit and lift + hit * down
  if rise and nx * ux + ny * uy + nz * uz < cos(m:body("maxSlope")) then
    -- Something steep that stands higher is an obstacle, not a drop. The move itself will hit it.
    rise = rise > 0 and 0 or nil
  end
  return rise, x, y, z
end

---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param rise number
---@param dx number
---@param dy number
---@param dz number
local function advance(m, probe, rise, dx, dy, dz)
  probe.x, probe.y, probe.z = probe.x + dx + rise * m.upX, probe.y + dy + rise * m.upY, probe.z + dz + rise * m.upZ
end

---Advances by a fraction of the stride, if there is ground there or, over a crack, just beyond.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param fraction number
---@return boolean
local function tryStride(m, probe, fraction)
  local rise, dx, dy, dz = findGround(m, probe, fraction, 0)
  local _, _, _, length = m:heading(probe.dx, probe.dy, probe.dz)
  rise = rise or length > 0 and findGround(m, probe, fraction + MAX_CRACK * m:body("radius") / length, 0) or nil
  if rise then
    advance(m, probe, rise, dx, dy, dz)
  end
  return rise ~= nil
end

---Advances to the edge, by bisection between a multiple of the stride that has ground and one that has none.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param safe number
---@param unsafe number
---@param angle number
---@return number fraction
local function goToEdge(m, probe, safe, unsafe, angle)
  for _ = 1, BISECTION_STEPS do
    local middle = (safe + unsafe) / 2
    if findGround(m, probe, middle, angle) then
      safe = middle
    else
      unsafe = middle
    end
  end
  local rise, dx, dy, dz = findGround(m, probe, safe, angle)
  advance(m, probe, rise or 0, dx, dy, dz)
  return safe
end

---Turns the stride along the edge: by the smallest angle at which the projected stride has ground.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param fraction number What is left of this stride.
local function turnAlongEdge(m, probe, fraction)
  local best, firstSide, lastSide = math.pi / 2, -1, 1
  for i = 1, BISECTION_STEPS do
    local angle = math.abs(best) - math.pi / 2 * math.pow(0.5, i)
    for side = firstSide, lastSide, 2 do
      if findGround(m, probe, fraction * cos(angle), side * angle) then
        best, firstSide, lastSide = side * angle, side, side
      end
    end
  end
  local _, dx, dy, dz = findGround(m, probe, cos(best) > MIN_SLIDE_FRACTION and cos(best) or 0, best)
  probe.dx, probe.dy, probe.dz = dx, dy, dz
  advance(m, probe, 0, fraction * dx, fraction * dy, fraction * dz)
end

---The probe turns once to follow an edge, and stops at a second edge.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param strides integer
---@return boolean metEdge
local function walkAhead(m, probe, strides)
  local hasTurned = false
  for _ = 1, strides do
    if not tryStride(m, probe, 1) then
      if hasTurned then
        break
      end
      turnAlongEdge(m, probe, 1 - goToEdge(m, probe, 0, 1, 0))
      hasTurned = true
    end
  end
  return hasTurned
end

---For a body that has landed past the edge, or that a wall has turned past it. It searches in ever wider rings.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param stride number Its length.
---@return number? radii How far the probe had to go. Nil if it found no ground.
local function returnToEdge(m, probe, stride)
  local stridesPerRadius = m:body("radius") / stride
  for ring = RINGS - 1, 0, -1 do
    for ray = 1, RAYS_PER_RING do
      local fraction, angle =
        MAX_FOOT_REACH * stridesPerRadius / math.pow(RING_GROWTH, ring), ray * math.pi / (RAYS_PER_RING / 2)
      if findGround(m, probe, fraction, angle) then
        return goToEdge(m, probe, fraction, 0, angle) / stridesPerRadius
      end
    end
  end
  return nil
end

---Makes this tick's horizontal move end at the probe, and keeps only the end velocity along the probe's stride.
---@param m surefoot.Motion
---@param probe surefoot.LedgeProbe
---@param maxSpeed number
---@param dt number
local function followProbe(m, probe, maxSpeed, dt)
  local dirX, dirY, dirZ = m:heading(probe.dx, probe.dy, probe.dz)
  local endX, endY, endZ = m:split(m.vx + m.ax * dt + m.dvx, m.vy + m.ay * dt + m.dvy, m.vz + m.az * dt + m.dvz)
  local kept = endX * dirX + endY * dirY + endZ * dirZ
  local meanX, meanY, meanZ = m:split(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local x, y, z, distance = m:heading(probe.x - m.x, probe.y - m.y, probe.z - m.z)
  local speed = math.min(distance / dt, maxSpeed)
  x, y, z = x * speed - meanX, y * speed - meanY, z * speed - meanZ
  m.vx, m.vy, m.vz = m.vx + x, m.vy + y, m.vz + z
  m.dvx, m.dvy, m.dvz = m.dvx + dirX * kept - endX - x, m.dvy + dirY * kept - endY - y, m.dvz + dirZ * kept - endZ - z
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGuard:tick(m, state, dt)
  -- It stays on guard down a small drop, or the fall would carry it over the next edge.
  state.isOnFoot, state.active = m.grounded or (state.isOnFoot and m:upwardSpeed() <= RISING_SPEED), false
  local x, y, z, speed = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local radius = m:body("radius")
  if not state.isOnFoot or speed * dt < MIN_MOVE * radius or (self.action ~= "" and not m:held(self.action)) then
    return
  end
  local strides = math.min(math.ceil(speed * dt / (MAX_CRACK * radius)), MAX_STRIDES)
  local stride, probe = speed * dt / strides, scratchProbe
  probe.x, probe.y, probe.z, probe.dx, probe.dy, probe.dz = m.x, m.y, m.z, x * stride, y * stride, z * stride
  probe.depth = self.drop + MAX_FOOT_REACH * radius
  -- How far past the edge the body already is, in radii.
  local overshoot = tryStride(m, probe, 0) and 0 or returnToEdge(m, probe, stride)
  probe.depth, state.isOnFoot = self.drop, overshoot ~= nil
  if overshoot and overshoot > EDGE_TOLERANCE then
    probe.dx, probe.dy, probe.dz, state.active = 0, 0, 0, true
  elseif overshoot then
    state.active = walkAhead(m, probe, strides) or overshoot > 0
  end
  if state.active then
    followProbe(m, probe, speed, dt)
  end
end

return ledgeGuard
