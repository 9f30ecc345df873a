-- Quake's friction and acceleration, in place of `slope` and `walk`. It goes after `jump`, so that a jump
-- on the tick after landing meets no friction. The speeds are Quake 3's, at 32 units to the metre.

---@type surefoot.Policy
local quake = {
  name = "quake",
  role = "steering",
  phase = "force",
  priority = 10,
  speed = 10,
  stopSpeed = 3.125, -- below this speed, friction is as strong as it is at this speed
  acceleration = 10, -- these three multiply a speed, so they are per second, not m/s²
  airAcceleration = 1,
  friction = 6,
}

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param dt number
local function applyFriction(self, m, dt)
  local x, y, z, speed = m:heading(m.vx, m.vy, m.vz)
  local lost = math.min(math.max(speed, self.stopSpeed) * self.friction * m.traction * dt, speed)
  m.vx, m.vy, m.vz = m.vx - lost * x, m.vy - lost * y, m.vz - lost * z
end

---Only the speed in the input direction is capped, which is why strafing gains speed.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param acceleration number
---@param dt number
local function accelerate(self, m, acceleration, dt)
  local x, y, z, inputLength = m:heading(m.moveX, m.moveY, m.moveZ)
  local targetSpeed = inputLength * self.speed * m.speedScale
  local missingSpeed = targetSpeed - (m.vx * x + m.vy * y + m.vz * z)
  local added = math.max(math.min(acceleration * m.traction * targetSpeed * dt, missingSpeed), 0)
  m.vx, m.vy, m.vz = m.vx + added * x, m.vy + added * y, m.vz + added * z
end

---@param m surefoot.Motion
---@param dt number
function quake:tick(m, _, dt)
  m.climbSteep = true
  if m.grounded then
    applyFriction(self, m, dt)
  end
  accelerate(self, m, m.grounded and self.acceleration or self.airAcceleration, dt)
end

return quake
