-- A horizontal burst of speed on "dash". It goes in the input direction or, with no input, the look direction.

---@type surefoot.Policy
local dash = {
  name = "dash",
  role = "dash",
  phase = "mode",
  priority = 30,
  speed = 18,
  duration = 0.2,
  exitSpeed = 5, -- its speed when the dash ends
  cooldown = 0.4, -- from the end of one dash to the next
  airCount = 1, -- how many it may begin in the air between landings
  limits = { airCount = { 0, math.huge } },
  state = {
    active = false,
    timeLeft = 0, -- of this dash
    wait = 0, -- the time until the next may begin
    used = 0, -- dashes in the air since the last landing
    x = 0, -- the direction of this dash
    y = 0,
    z = 0,
  },
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function beginDash(self, m, state)
  local x, y, z, length = m:heading(m.moveX, m.moveY, m.moveZ)
  if length == 0 then
    x, y, z, length = m:heading(m.lookX, m.lookY, m.lookZ)
  end
  if length > 0 then
    state.x, state.y, state.z = x, y, z
    state.timeLeft, state.wait = self.duration, self.duration + self.cooldown
    state.used = m.grounded and 0 or state.used + 1
    m:emit("dash")
  end
end

---The dash may end within the tick, so the body moves at the tick's mean speed, and `dv` sets the end speed.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
local function continueDash(self, m, state, dt)
  local x, y, z = m:heading(state.x, state.y, state.z)
  -- A jump ends the dash early.
  local time = m:pressed("jump") and 0 or state.timeLeft
  local meanSpeed = self.exitSpeed + (self.speed - self.exitSpeed) * (time >= dt and 1 or time / dt)
  state.timeLeft = time > dt + TIME_ROUNDING and time - dt or 0
  local correction = state.timeLeft > 0 and 0 or self.exitSpeed - meanSpeed
  m.vx, m.vy, m.vz, m.dvx, m.dvy, m.dvz =
    x * meanSpeed, y * meanSpeed, z * meanSpeed, x * correction, y * correction, z * correction
  state.active = time > 0
  if state.active then
    m.climbSteep = false
    m:claim("dash")
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function dash:tick(m, state, dt)
  state.active, state.wait = false, math.max(state.wait - dt, 0)
  if m:isTaken() then
    state.timeLeft = 0
    return
  end
  if state.wait <= TIME_ROUNDING and (m.grounded or state.used + 1 <= self.airCount) and m:consume("dash") then
    beginDash(self, m, state)
  end
  if state.timeLeft > 0 then
    continueDash(self, m, state, dt)
  end
end

---@param state table
function dash.onLand(_, _, state)
  state.used = 0
end

return dash
