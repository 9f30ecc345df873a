-- Keeps the body's axis over the ground: it stops at the edge of a drop, and slides along it.
-- It goes after the policies that set the velocity, and cuts short the move that they ask for.

---@type surefoot.Policy
local ledgeGuard = {
  name = "ledgeGuard",
  role = "ledgeGuard",
  phase = "correct",
  priority = 10,
  drop = 0.5, -- the deepest drop that it still walks off
  overhang = 0, -- how far the axis may pass the edge
  action = "", -- if named, it guards only while that button is held
  state = {
    active = false, -- whether it changed this tick's move
    isOnFoot = false, -- grounded, or stepping down a small drop
  },
}

-- An upward speed below this is rounding error.
local RISING_SPEED = 1e-9

---Keeps only the part of the tick's horizontal end velocity that goes in a direction.
---@param m surefoot.Motion
---@param dirX number
---@param dirY number
---@param dirZ number
---@param dt number
local function endAlong(m, dirX, dirY, dirZ, dt)
  local x, y, z = m:split(m.vx + m.ax * dt + m.dvx, m.vy + m.ay * dt + m.dvy, m.vz + m.az * dt + m.dvz)
  local kept = x * dirX + y * dirY + z * dirZ
  m.dvx, m.dvy, m.dvz = m.dvx + dirX * kept - x, m.dvy + dirY * kept - y, m.dvz + dirZ * kept - z
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGuard:tick(m, state, dt)
  -- It stays on guard down a small drop, or the fall would carry it over the next edge.
  local isOn = self.action == "" or m:held(self.action)
  state.isOnFoot = m.grounded or (isOn and state.isOnFoot and m:upwardSpeed() <= RISING_SPEED)
  state.active = false
  local x, y, z, speed = m:heading(m.vx + m.ax * dt / 2, m.vy + m.ay * dt / 2, m.vz + m.az * dt / 2)
  if not state.isOnFoot or speed == 0 or not isOn then
    return
  end
  m.launch = 0 -- A ramp must not throw it over the edge.
  x, y, z = x * speed, y * speed, z * speed
  local result, dx, dy, dz, dirX, dirY, dirZ = m:stopAtLedge(x * dt, y * dt, z * dt, self.drop, self.overhang)
  state.isOnFoot, state.active = result ~= "air", result == "ledge"
  if state.active then
    -- This changes the move, and leaves the end velocity as it is.
    x, y, z = dx / dt - x, dy / dt - y, dz / dt - z
    m.vx, m.vy, m.vz, m.dvx, m.dvy, m.dvz = m.vx + x, m.vy + y, m.vz + z, m.dvx - x, m.dvy - y, m.dvz - z
    endAlong(m, dirX, dirY, dirZ, dt)
  end
end

return ledgeGuard
