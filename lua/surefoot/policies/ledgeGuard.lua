-- Stops at the brink of a drop, and slides along it. It goes after the rules that set the velocity.
local sqrt = math.sqrt

---@type surefoot.Policy
local ledgeGuard = {
  name = "ledgeGuard",
  drop = 0.5, -- the deepest that it walks off
  action = "", -- if named, it guards only while that button is held
  state = { active = false, nx = 0, ny = 0, nz = 0 }, -- n: the normal of the last face under its axis
}

-- The axis may pass an edge by this many radii. It looks ahead in strides no longer than that.
local OVERHANG = 0.25
local MAX_STRIDES = 32
-- Two normals closer than this (the sine) are of one face.
local SAME_FACE_SINE = 1e-4

---Looks under the axis of a foot at (x, y, z).
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param x number
---@param y number
---@param z number
---@return number? rise How far above the foot the ground is, or nil over a drop.
local function findGround(self, m, state, x, y, z)
  local ux, uy, uz, lift = m.upX, m.upY, m.upZ, m:body("height") / 2
  local down = -(lift + self.drop)
  local fraction, _, _, _, nx, ny, nz =
    m:raycast(x + lift * ux, y + lift * uy, z + lift * uz, down * ux, down * uy, down * uz)
  local rise = fraction and lift + fraction * down
  if rise and nx * ux + ny * uy + nz * uz >= math.cos(m:body("maxSlope")) then
    state.nx, state.ny, state.nz = nx, ny, nz
    return rise
  end
  -- Something steep that stands higher is an obstacle, and the move will meet it.
  return rise and rise > 0 and 0 or nil
end

---Drops a ball on the edge that the foot hangs over.
---@param m surefoot.Motion
---@param state table
---@param x number
---@param y number
---@param z number
---@return number outX, number outY, number outZ, number overhang The level way off the edge, or zeros.
local function findEdge(m, state, x, y, z)
  local ux, uy, uz, radius, lift = m.upX, m.upY, m.upZ, m:body("radius"), m:body("height") / 2
  x, y, z, lift = x + lift * ux, y + lift * uy, z + lift * uz, lift + radius
  local fraction, px, py, pz, nx, ny, nz = m:spherecast(radius, x, y, z, -lift * ux, -lift * uy, -lift * uz)
  if not fraction or fraction == 0 then
    return 0, 0, 0, 0
  end
  -- The edge runs across both the face's normal and the ball's.
  local tx, ty, tz = state.ny * nz - state.nz * ny, state.nz * nx - state.nx * nz, state.nx * ny - state.ny * nx
  local sine = sqrt(tx * tx + ty * ty + tz * tz)
  if sine < SAME_FACE_SINE then
    return 0, 0, 0, 0
  end
  local outX, outY, outZ = m:heading(ty * uz - tz * uy, tz * ux - tx * uz, tx * uy - ty * ux)
  return outX, outY, outZ, math.min((x - px) * outX + (y - py) * outY + (z - pz) * outZ, sine * radius)
end

---Takes from the velocity that it ends the tick with what leads off the edge.
---@param m surefoot.Motion
---@param outX number
---@param outY number
---@param outZ number
---@param dt number
local function stopAtEdge(m, outX, outY, outZ, dt)
  local x, y, z = m.vx + m.ax * dt + m.dvx, m.vy + m.ay * dt + m.dvy, m.vz + m.az * dt + m.dvz
  local outward = math.max(x * outX + y * outY + z * outZ, 0)
  m.dvx, m.dvy, m.dvz = m.dvx - outward * outX, m.dvy - outward * outY, m.dvz - outward * outZ
end

---Takes from this tick's move, and leaves the end velocity as it was.
---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
local function holdBack(m, x, y, z)
  m.vx, m.vy, m.vz, m.dvx, m.dvy, m.dvz = m.vx - x, m.vy - y, m.vz - z, m.dvx + x, m.dvy + y, m.dvz + z
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGuard:tick(m, state, dt)
  state.active = false
  if not m.grounded or (self.action ~= "" and not m:held(self.action)) then
    return
  end
  if state.nx == 0 and state.ny == 0 and state.nz == 0 then
    state.nx, state.ny, state.nz = m.normalX, m.normalY, m.normalZ
  end
  local wayX, wayY, wayZ, speed = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  local limit = OVERHANG * m:body("radius")
  local strides = math.min(math.ceil(speed * dt / limit), MAX_STRIDES)
  local x, y, z, stride = m.x, m.y, m.z, speed * dt / math.max(strides, 1)
  for _ = 1, strides do
    local dx, dy, dz = wayX * stride, wayY * stride, wayZ * stride
    local rise = findGround(self, m, state, x + dx, y + dy, z + dz)
    if not rise then
      local outX, outY, outZ, overhang = findEdge(m, state, x, y, z)
      local outward = dx * outX + dy * outY + dz * outZ
      -- Rounding a corner takes it a little too far out, and this draws it back in.
      local excess = math.min(outward + overhang - limit, 2 * outward)
      if excess > 0 then
        dx, dy, dz, state.active = dx - excess * outX, dy - excess * outY, dz - excess * outZ, true
        holdBack(m, excess * outX / dt, excess * outY / dt, excess * outZ / dt)
        stopAtEdge(m, outX, outY, outZ, dt)
      end
      rise = 0
    end
    x, y, z = x + dx + rise * m.upX, y + dy + rise * m.upY, z + dz + rise * m.upZ
  end
end

---@param state table
function ledgeGuard.onLeaveGround(_, _, state)
  state.nx, state.ny, state.nz = 0, 0, 0
end

return ledgeGuard
