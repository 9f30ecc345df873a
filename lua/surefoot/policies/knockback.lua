-- Throws the body when the game says that it is hit, and takes control away for a moment.
-- The game adds the hit's velocity to the state's x, y and z.

---@type surefoot.Policy
local knockback = {
  name = "knockback",
  role = "knockback",
  phase = "mode",
  priority = 100,
  stunTime = 0.4,
  friction = 12, -- how quickly it slows down on the ground while it is stunned
  state = {
    active = false,
    stun = 0, -- the time left; the game may raise it
    x = 0, -- the hit that has not been applied yet
    y = 0,
    z = 0,
  },
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9
-- An upward speed below this is rounding error.
local RISING_SPEED = 1e-9

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function takeHit(self, m, state)
  local x, y, z = state.x * 1.0, state.y * 1.0, state.z * 1.0
  m.vx, m.vy, m.vz = x, y, z
  if m:upwardSpeed() > RISING_SPEED then
    m:leaveGround()
  end
  state.x, state.y, state.z, state.stun = 0, 0, 0, math.max(state.stun, self.stunTime)
  m:emit("knockback", math.sqrt(x * x + y * y + z * z))
end

---Slows the body at a steady rate, so that any tick rate covers the same distance.
---@param m surefoot.Motion
---@param rate number
---@param dt number
local function skid(m, rate, dt)
  local x, y, z, speed = m:heading(m.vx, m.vy, m.vz)
  if speed > rate * dt then
    m.ax, m.ay, m.az = m.ax - x * rate, m.ay - y * rate, m.az - z * rate
  elseif speed > 0 then
    local mean = speed * speed / (2 * rate * dt)
    m.vx, m.vy, m.vz, m.dvx, m.dvy, m.dvz = x * mean, y * mean, z * mean, -x * mean, -y * mean, -z * mean
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function knockback:tick(m, state, dt)
  if state.x ~= 0 or state.y ~= 0 or state.z ~= 0 then
    takeHit(self, m, state)
  end
  state.active = state.stun > TIME_ROUNDING and m:claim("stun")
  state.stun = math.max(state.stun - dt, 0)
  if state.active then
    m:unskip("gravity")
    m:consume("jump")
    m.moveX, m.moveY, m.moveZ, m.climbSteep, m.deflect = 0, 0, 0, false, false
    if m.grounded then
      skid(m, self.friction * m.traction, dt)
    end
  end
end

return knockback
