-- Jumps to a height, forgiving a press that is a little early or late.

---@type surefoot.Policy
local jump = {
  name = "jump",
  height = 1.1,
  coyoteTime = 0.1, -- how long after leaving an edge a press still counts
  bufferTime = 0.1, -- how long before landing
  cut = 0.5, -- the share of its own rise that it keeps when the button is let go
  limits = { cut = { 0, 1 } },
  state = {
    coyote = -1, -- the time left in each window; negative when it is shut
    buffer = -1,
    rise = 0, -- what is left of the jump's own speed
  },
}

-- Sums of tick lengths are not exact, so a window stays open this much longer.
local TIME_ROUNDING = 1e-9

---@param m surefoot.Motion
---@return number
local function risingGravity(m)
  return m.gravity * (m:setting("gravity", "rise") or 1)
end

---@param m surefoot.Motion
---@param speed number
local function addRise(m, speed)
  m.vx, m.vy, m.vz = m.vx + speed * m.upX, m.vy + speed * m.upY, m.vz + speed * m.upZ
end

---@param m surefoot.Motion
---@param state table
---@param height number
local function takeOff(m, state, height)
  local speed = math.sqrt(2 * risingGravity(m) * height)
  local upward = m.vx * m.upX + m.vy * m.upY + m.vz * m.upZ
  -- Running up a slope, it must still leave the slope behind.
  addRise(m, math.max(speed - upward, speed / 2))
  state.rise, state.coyote, state.buffer = speed - math.min(math.max(upward, 0), speed / 2), -1, -1
  m:consume("jump")
  m:leaveGround()
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function jump:tick(m, state, dt)
  if m.grounded then
    state.coyote, state.rise = self.coyoteTime + TIME_ROUNDING, 0
  elseif state.coyote >= 0 then
    state.coyote = state.coyote - dt
  end
  if m:pressed("jump") then
    state.buffer = self.bufferTime + TIME_ROUNDING
  elseif state.buffer >= 0 then
    state.buffer = state.buffer - dt
  end
  if state.buffer >= 0 and state.coyote >= 0 then
    takeOff(m, state, self.height)
  elseif state.rise > 0 then
    state.rise = m.onCeiling and 0 or math.max(state.rise - risingGravity(m) * dt, 0)
    if not m:held("jump") then
      addRise(m, -state.rise * (1 - self.cut))
      state.rise = 0
    end
  end
end

return jump
