-- Jumps to a height. A press still counts if it is a little early (jump buffer) or late (coyote time).

---@type surefoot.Policy
local jump = {
  name = "jump",
  role = "jump",
  phase = "jump",
  priority = 20,
  height = 1.1,
  coyoteTime = 0.1, -- how long after leaving an edge a press still counts
  bufferTime = 0.1, -- how long before landing a press already counts
  cut = 0.5, -- the fraction of the jump's speed that it keeps when the button is released
  limits = { cut = { 0, 1 } },
  state = {
    coyote = -1, -- the time left in each window; negative when it is closed
    buffer = -1,
    rise = 0, -- what is left of the jump's own speed
    riseAtPress = 0, -- the upward speed when the button was pressed
  },
}

-- Sums of tick lengths are not exact, so a window stays open this much longer.
local TIME_ROUNDING = 1e-9
local SPEED_ROUNDING = 1e-9

---@param m surefoot.Motion
---@param state table
---@param height number
local function takeOff(m, state, height)
  local speed, upward = m:speedToRise(height), m:upwardSpeed()
  -- Running up a slope, it already has upward speed, but needs more to get clear of the slope.
  local added = math.max(speed - upward, m.grounded and speed / 2 or 0)
  m:setUpwardSpeed(upward + added)
  state.rise, state.coyote, state.buffer = math.min(added, speed), -1, -1
  m:consume("jump")
  m:leaveGround()
  m:emit("jump")
end

---@param m surefoot.Motion
---@param state table
---@param cut number
---@param dt number
local function cutOnRelease(m, state, cut, dt)
  local isOver, pull = m.onCeiling or m:isTaken(), m.gravity * (m:setting("gravity", "rise") or 1)
  state.rise = isOver and 0 or math.max(state.rise - pull * dt, 0)
  if not m:held("jump") then
    m:setUpwardSpeed(m:upwardSpeed() - state.rise * (1 - cut))
    state.rise = 0
  end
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
    state.buffer, state.riseAtPress = self.bufferTime + TIME_ROUNDING, math.max(m:upwardSpeed(), 0)
  elseif state.buffer >= 0 then
    -- If it has gained upward speed since, a later policy such as `airJump` has used the press.
    local isUsed = not m.grounded and m:upwardSpeed() > state.riseAtPress + SPEED_ROUNDING
    state.buffer = isUsed and -1 or state.buffer - dt
  end
  if state.buffer >= 0 and state.coyote >= 0 then
    takeOff(m, state, self.height)
  elseif state.rise > 0 then
    cutOnRelease(m, state, self.cut, dt)
  end
end

return jump
