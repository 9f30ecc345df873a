-- Keeps the body's axis over the ground: it stops at the brink of a drop, and slides along it.
-- It goes after the rules that set the velocity.

---@type surefoot.Policy
local ledgeGuard = {
  name = "ledgeGuard",
  drop = 0.5, -- the deepest that it walks off
  action = "", -- if named, it guards only while that button is held
  state = { active = false },
}

-- In radii: the widest crack that it crosses, and the most that the foot can be from the ground that holds it.
local CRACK, REACH = 0.5, 1.5
local MAX_STRIDES = 16
local HALVINGS = 12
-- A slide that keeps less than this share of the speed is what halving leaves of a head-on stop.
local LEAST_SLIDE = 0.05

---The ground under a point, if it is no further down than `depth`.
---@param m surefoot.Motion
---@param depth number
---@param x number
---@param y number
---@param z number
---@return number? x, number y, number z
local function groundUnder(m, depth, x, y, z)
  local ux, uy, uz, lift = m.upX, m.upY, m.upZ, m:body("height") / 2
  local down = -(lift + depth)
  local hit, px, py, pz, nx, ny, nz =
    m:raycast(x + lift * ux, y + lift * uy, z + lift * uz, down * ux, down * uy, down * uz)
  -- Something steep that stands higher is no drop but an obstacle, and the move will meet it.
  if hit and (nx * ux + ny * uy + nz * uz >= math.cos(m:body("maxSlope")) or lift + hit * down > 0) then
    return px, py, pz
  end
  return nil, 0, 0
end

---The share of the way from a point on the ground, by (dx, dy, dz), that has ground under it.
---@type fun(m: surefoot.Motion, depth: number, x: number, y: number, z: number, dx: number, dy: number, dz: number): number
local function shareBeforeBrink(m, depth, x, y, z, dx, dy, dz)
  local share = 0.0
  for i = 1, HALVINGS do
    local tried = share + 0.5 ^ i
    share = groundUnder(m, depth, x + tried * dx, y + tried * dy, z + tried * dz) and tried or share
  end
  return share
end

---A level vector, turned about `up` and scaled.
---@type fun(m: surefoot.Motion, x: number, y: number, z: number, angle: number, scale: number): number, number, number
local function turned(m, x, y, z, angle, scale)
  local c, s, ux, uy, uz = math.cos(angle) * scale, math.sin(angle) * scale, m.upX, m.upY, m.upZ
  return c * x + s * (uy * z - uz * y), c * y + s * (uz * x - ux * z), c * z + s * (ux * y - uy * x)
end

---The least turn for which the stride's projection ends over ground. From the brink, that runs along it.
---@type fun(m: surefoot.Motion, depth: number, x: number, y: number, z: number, dx: number, dy: number, dz: number): number
local function leastTurn(m, depth, x, y, z, dx, dy, dz)
  local best = math.pi / 2
  for i = 1, HALVINGS do
    local size = math.abs(best) - math.pi / 2 * 0.5 ^ i
    for side = -1, 1, 2 do
      local tx, ty, tz = turned(m, dx, dy, dz, side * size, math.cos(size))
      best = groundUnder(m, depth, x + tx, y + ty, z + tz) and side * size or best
    end
  end
  return best
end

---The nearest brink, for a body that has landed or been turned past it. It looks in ever wider rings.
---@type fun(m: surefoot.Motion, depth: number, wayX: number, wayY: number, wayZ: number): number?, number, number
local function nearestGround(m, depth, wayX, wayY, wayZ)
  for ring = 3, 0, -1 do
    for spoke = 1, 8 do
      local dx, dy, dz = turned(m, wayX, wayY, wayZ, spoke * math.pi / 4, REACH * m:body("radius") / 4 ^ ring)
      local x, y, z = groundUnder(m, depth, m.x + dx, m.y + dy, m.z + dz)
      if x then
        local share = shareBeforeBrink(m, depth, x, y, z, -dx, -dy, -dz)
        return x - share * dx, y - share * dy, z - share * dz
      end
    end
  end
  return nil, 0, 0
end

---The ground under a point or, over a crack, just ahead of it.
---@type fun(m: surefoot.Motion, depth: number, x: number, y: number, z: number, dx: number, dy: number, dz: number): number?, number, number
local function footing(m, depth, x, y, z, dx, dy, dz)
  local px, py, pz = groundUnder(m, depth, x, y, z)
  if px then
    return px, py, pz
  end
  local wayX, wayY, wayZ = m:heading(dx, dy, dz)
  local ahead = CRACK * m:body("radius")
  dx, dy, dz = wayX * ahead, wayY * ahead, wayZ * ahead
  px, py, pz = groundUnder(m, depth, x + dx, y + dy, z + dz)
  if px then
    return px - dx, py - dy, pz - dz
  end
  return nil, 0, 0
end

---Makes this tick's level move end at (x, y, z), and keeps of the end velocity what runs along (dx, dy, dz).
---@type fun(m: surefoot.Motion, dt: number, x: number, y: number, z: number, dx: number, dy: number, dz: number)
local function redirect(m, dt, x, y, z, dx, dy, dz)
  local _, _, _, limit = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local moveX, moveY, moveZ, distance = m:heading(x - m.x, y - m.y, z - m.z)
  local wayX, wayY, wayZ = m:heading(dx, dy, dz)
  local ending = (m.vx + m.ax * dt + m.dvx) * wayX
    + (m.vy + m.ay * dt + m.dvy) * wayY
    + (m.vz + m.az * dt + m.dvz) * wayZ
  local speed = math.min(distance / dt, limit)
  local _, _, _, pull = m:split(m.ax, m.ay, m.az)
  m.vx, m.vy, m.vz = moveX * speed, moveY * speed, moveZ * speed
  m.ax, m.ay, m.az = pull * m.upX, pull * m.upY, pull * m.upZ
  m.dvx, m.dvy, m.dvz = wayX * ending - m.vx, wayY * ending - m.vy, wayZ * ending - m.vz
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGuard:tick(m, state, dt)
  state.active = false
  local wayX, wayY, wayZ, speed = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  if not m.grounded or speed * dt == 0 or (self.action ~= "" and not m:held(self.action)) then
    return
  end
  local drop, radius = self.drop, m:body("radius")
  local x, y, z = footing(m, drop + REACH * radius, m.x, m.y, m.z, wayX, wayY, wayZ)
  if not x then
    x, y, z = nearestGround(m, drop + REACH * radius, wayX, wayY, wayZ)
    state.active = x ~= nil
  end
  if not x then
    return
  end
  local strides = math.min(math.ceil(speed * dt / (CRACK * radius)), MAX_STRIDES)
  local dx, dy, dz = wayX * speed * dt / strides, wayY * speed * dt / strides, wayZ * speed * dt / strides
  for _ = 1, strides do
    local px, py, pz = footing(m, drop, x + dx, y + dy, z + dz, dx, dy, dz)
    if not px then
      local share = shareBeforeBrink(m, drop, x, y, z, dx, dy, dz)
      x, y, z, state.active = x + share * dx, y + share * dy, z + share * dz, true
      local angle = leastTurn(m, drop, x, y, z, (1 - share) * dx, (1 - share) * dy, (1 - share) * dz)
      local kept = math.cos(angle) > LEAST_SLIDE and math.cos(angle) or 0
      dx, dy, dz = turned(m, dx, dy, dz, angle, kept)
      px, py, pz = x + (1 - share) * dx, y + (1 - share) * dy, z + (1 - share) * dz
    end
    x, y, z = px, py, pz
  end
  if state.active then
    redirect(m, dt, x, y, z, dx, dy, dz)
  end
end

return ledgeGuard
