-- Flies in the input direction, which may point up or down. A button switches it on and off.
-- Holding "jump" rises, and holding "crouch" sinks.

---@type surefoot.Policy
local fly = {
  name = "fly",
  role = "fly",
  phase = "mode",
  priority = 90,
  action = "fly", -- with "", it always flies
  speed = 10,
  acceleration = 30, -- math.huge changes speed instantly
  limits = { acceleration = { 0, math.huge } },
  state = { active = false }, -- the game may set it
}

---Changes the velocity by up to (x, y, z) at a steady rate, so that any tick rate covers the same distance.
---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
---@param rate number
---@param dt number
local function approach(m, x, y, z, rate, dt)
  local length = math.sqrt(x * x + y * y + z * z)
  if length > rate * dt then
    local scale = rate / length
    m.ax, m.ay, m.az = m.ax + x * scale, m.ay + y * scale, m.az + z * scale
  elseif length > 0 then
    -- It reaches the target within the tick. The mean velocity lags behind by this fraction of the change.
    local lag = length / (2 * rate * dt)
    m.vx, m.vy, m.vz = m.vx + x * (1 - lag), m.vy + y * (1 - lag), m.vz + z * (1 - lag)
    m.dvx, m.dvy, m.dvz = m.dvx + x * lag, m.dvy + y * lag, m.dvz + z * lag
  end
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param dt number
local function steer(self, m, dt)
  local x, y, z, upward = m:split(m.moveX, m.moveY, m.moveZ)
  if m:held("jump") ~= m:held("crouch") then
    upward = m:held("jump") and 1 or -1
  end
  if m.grounded then
    upward = math.max(upward, 0)
    m:setUpwardSpeed(0)
  end
  if upward > 0 then
    m:leaveGround()
  end
  local speed = self.speed / math.max(math.sqrt(x * x + y * y + z * z + upward * upward), 1)
  x, y, z = (x + upward * m.upX) * speed, (y + upward * m.upY) * speed, (z + upward * m.upZ) * speed
  approach(m, x - m.vx, y - m.vy, z - m.vz, self.acceleration, dt)
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function fly:tick(m, state, dt)
  if self.action == "" then
    state.active = true
  elseif m:consume(self.action) then
    state.active = not state.active
  end
  if state.active and not m:isTaken() then
    m:claim("fly")
    m:consume("jump")
    steer(self, m, dt)
  end
end

return fly
