-- Keeps the body's axis over the ground: it stops at the brink of a drop, and slides along it.
-- It goes after the rules that set the velocity, and sends a scout along the move that they ask for.

---@type surefoot.Policy
local ledgeGuard = {
  name = "ledgeGuard",
  drop = 0.5, -- the deepest that it walks off
  action = "", -- if named, it guards only while that button is held
  state = { active = false, isOnFoot = false },
}

-- These four are in radii.
local CRACK = 0.5 -- the widest that it crosses
local REACH = 1.5 -- the most that the foot can be from the ground that holds it
local BRINK_ROUNDING = 0.01 -- this far past the brink is still on it
local LEAST_MOVE = 1e-12
local MAX_STRIDES, HALVINGS = 16, 12
-- A slide that keeps less than this share of the speed is what halving leaves of a head-on stop.
local LEAST_SLIDE = 0.05
-- A slower rise than this is rounding.
local RISING_SPEED = 1e-9

-- Its place on the ground, its level stride, and how far down it looks. It is set afresh in each tick.
local scout = { x = 0, y = 0, z = 0, dx = 0, dy = 0, dz = 0, depth = 0 }

---Looks down at a multiple of the stride, turned about `up`.
---@param m surefoot.Motion
---@param share number
---@param angle number
---@return number? rise How far above the scout the ground is there. Nil over a drop.
---@return number dx, number dy, number dz The level way there.
local function look(m, share, angle)
  local ux, uy, uz, x, y, z = m.upX, m.upY, m.upZ, scout.dx, scout.dy, scout.dz
  local c, s, lift = math.cos(angle) * share, math.sin(angle) * share, m:body("height") / 2
  x, y, z = c * x + s * (uy * z - uz * y), c * y + s * (uz * x - ux * z), c * z + s * (ux * y - uy * x)
  local fromX, fromY, fromZ = scout.x + x + lift * ux, scout.y + y + lift * uy, scout.z + z + lift * uz
  local down = -(lift + scout.depth)
  local hit, _, _, _, nx, ny, nz = m:raycast(fromX, fromY, fromZ, down * ux, down * uy, down * uz)
  local rise = hit and lift + hit * down
  if rise and nx * ux + ny * uy + nz * uz < math.cos(m:body("maxSlope")) then
    -- Something steep that stands higher is no drop but an obstacle, and the move will meet it.
    rise = rise > 0 and 0 or nil
  end
  return rise, x, y, z
end

---@param m surefoot.Motion
---@param rise number
---@param dx number
---@param dy number
---@param dz number
local function advance(m, rise, dx, dy, dz)
  scout.x, scout.y, scout.z = scout.x + dx + rise * m.upX, scout.y + dy + rise * m.upY, scout.z + dz + rise * m.upZ
end

---Advances by a share of the stride, if there is ground there or, over a crack, just beyond.
---@param m surefoot.Motion
---@param share number
---@return boolean
local function tryStride(m, share)
  local rise, dx, dy, dz = look(m, share, 0)
  local _, _, _, length = m:heading(scout.dx, scout.dy, scout.dz)
  rise = rise or length > 0 and look(m, share + CRACK * m:body("radius") / length, 0) or nil
  if rise then
    advance(m, rise, dx, dy, dz)
  end
  return rise ~= nil
end

---Advances to the brink between a share of the stride that has ground and one that has none.
---@param m surefoot.Motion
---@param safe number
---@param unsafe number
---@param angle number
---@return number share
local function goToBrink(m, safe, unsafe, angle)
  for _ = 1, HALVINGS do
    local middle = (safe + unsafe) / 2
    if look(m, middle, angle) then
      safe = middle
    else
      unsafe = middle
    end
  end
  local rise, dx, dy, dz = look(m, safe, angle)
  advance(m, rise or 0, dx, dy, dz)
  return safe
end

---From the brink, finds the least turn for which the projected stride has ground: the way along the edge.
---@param m surefoot.Motion
---@param share number What is left of this stride.
local function turnAlongBrink(m, share)
  local best, firstSide, lastSide = math.pi / 2, -1, 1
  for i = 1, HALVINGS do
    local angle = math.abs(best) - math.pi / 2 * 0.5 ^ i
    for side = firstSide, lastSide, 2 do
      if look(m, share * math.cos(angle), side * angle) then
        best, firstSide, lastSide = side * angle, side, side
      end
    end
  end
  local _, dx, dy, dz = look(m, math.cos(best) > LEAST_SLIDE and math.cos(best) or 0, best)
  scout.dx, scout.dy, scout.dz = dx, dy, dz
  advance(m, 0, share * dx, share * dy, share * dz)
end

---It turns once to follow a brink, and halts at a second.
---@param m surefoot.Motion
---@param strides integer
---@return boolean metBrink
local function walkAhead(m, strides)
  local hasTurned = false
  for _ = 1, strides do
    if not tryStride(m, 1) then
      if hasTurned then
        break
      end
      turnAlongBrink(m, 1 - goToBrink(m, 0, 1, 0))
      hasTurned = true
    end
  end
  return hasTurned
end

---For a body that has landed past the brink, or that a wall has turned past it. It looks in ever wider rings.
---@param m surefoot.Motion
---@param stride number Its length.
---@return number? radii How far the scout had to go.
local function returnToBrink(m, stride)
  local radius = m:body("radius") / stride
  for ring = 3, 0, -1 do
    for spoke = 1, 8 do
      local share, angle = REACH * radius / 4 ^ ring, spoke * math.pi / 4
      if look(m, share, angle) then
        return goToBrink(m, share, 0, angle) / radius
      end
    end
  end
  return nil
end

---Sends this tick's level move to the scout, and keeps of the end velocity what runs along its stride.
---@param m surefoot.Motion
---@param maxSpeed number
---@param dt number
local function followScout(m, maxSpeed, dt)
  local wayX, wayY, wayZ = m:heading(scout.dx, scout.dy, scout.dz)
  local endX, endY, endZ = m:split(m.vx + m.ax * dt + m.dvx, m.vy + m.ay * dt + m.dvy, m.vz + m.az * dt + m.dvz)
  local kept = endX * wayX + endY * wayY + endZ * wayZ
  local meanX, meanY, meanZ = m:split(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local x, y, z, distance = m:heading(scout.x - m.x, scout.y - m.y, scout.z - m.z)
  local speed = math.min(distance / dt, maxSpeed)
  x, y, z = x * speed - meanX, y * speed - meanY, z * speed - meanZ
  m.vx, m.vy, m.vz = m.vx + x, m.vy + y, m.vz + z
  m.dvx, m.dvy, m.dvz = m.dvx + wayX * kept - endX - x, m.dvy + wayY * kept - endY - y, m.dvz + wayZ * kept - endZ - z
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGuard:tick(m, state, dt)
  -- It stays on guard down a small drop, or the fall would carry it over the next edge.
  state.isOnFoot, state.active = m.grounded or (state.isOnFoot and m:upwardSpeed() <= RISING_SPEED), false
  local x, y, z, speed = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local radius = m:body("radius")
  if not state.isOnFoot or speed * dt < LEAST_MOVE * radius or (self.action ~= "" and not m:held(self.action)) then
    return
  end
  local strides = math.min(math.ceil(speed * dt / (CRACK * radius)), MAX_STRIDES)
  local stride = speed * dt / strides
  scout.x, scout.y, scout.z, scout.dx, scout.dy, scout.dz = m.x, m.y, m.z, x * stride, y * stride, z * stride
  scout.depth = self.drop + REACH * radius
  local overshoot = tryStride(m, 0) and 0 or returnToBrink(m, stride)
  scout.depth, state.isOnFoot = self.drop, overshoot ~= nil
  if overshoot and overshoot > BRINK_ROUNDING then
    scout.dx, scout.dy, scout.dz, state.active = 0, 0, 0, true
  elseif overshoot then
    state.active = walkAhead(m, strides) or overshoot > 0
  end
  if state.active then
    followScout(m, speed, dt)
  end
end

return ledgeGuard
