-- Pulls against the character's `up`, harder or softer as it rises and falls.

---@type surefoot.Policy
local gravity = {
  name = "gravity",
  rise = 1, -- multipliers of the world's gravity
  fall = 1,
  maxFallSpeed = 55, -- it pulls no further than this, and leaves a faster fall alone
  hang = 1, -- the share of the falling pull that it feels just past the apex; 1 is off
  hangSpeed = 2, -- the hang lasts until it falls this fast
  limits = { maxFallSpeed = { 0, math.huge }, hang = { 0.01, 1 } },
  state = { hasRisen = false }, -- in this flight: walking off an edge has no apex
}

-- A slower rise than this is rounding.
local RISING_SPEED = 1e-9

---Follows a pull until the speed is down to `floor` or the time is up.
---@param speed number
---@param height number
---@param time number
---@param pull number
---@param floor number
---@return number speed, number height, number timeLeft
local function stretch(speed, height, time, pull, floor)
  if speed <= floor then
    return speed, height, time
  elseif speed - pull * time >= floor then
    return speed - pull * time, height + (speed - pull * time / 2) * time, 0
  end
  local spent = (speed - floor) / pull
  return floor, height + (speed + floor) / 2 * spent, time - spent
end

---The pull may change within a tick, so it is followed a stretch at a time.
---@param self surefoot.Policy
---@param strength number
---@param start number The upward speed.
---@param hangs boolean
---@param dt number
---@return number acceleration That which covers the same height.
---@return number rest What it leaves of the change in speed.
local function fly(self, strength, start, hangs, dt)
  local fall, fastest = strength * self.fall, -self.maxFallSpeed
  local speed, height, time = stretch(start, 0, dt, strength * self.rise, 0)
  if hangs then
    speed, height, time = stretch(speed, height, time, fall * self.hang, math.max(-self.hangSpeed, fastest))
  end
  speed, height, time = stretch(speed, height, time, fall, fastest)
  local acceleration = 2 * (height + speed * time - start * dt) / (dt * dt)
  return acceleration, speed - start - acceleration * dt
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function gravity:tick(m, state, dt)
  local ux, uy, uz = m.upX, m.upY, m.upZ
  local start = m.vx * ux + m.vy * uy + m.vz * uz
  local acceleration = -m.gravity * (start > 0 and self.rise or self.fall)
  if not m.grounded then
    state.hasRisen = state.hasRisen or start > RISING_SPEED
    local hangs = self.hang < 1 and state.hasRisen
    if (hangs or start + acceleration * dt < (start > 0 and 0 or -self.maxFallSpeed)) and dt * dt > 0 then
      local rest
      acceleration, rest = fly(self, m.gravity, start, hangs, dt)
      m.dvx, m.dvy, m.dvz = m.dvx + rest * ux, m.dvy + rest * uy, m.dvz + rest * uz
    end
  end
  m.ax, m.ay, m.az = m.ax + acceleration * ux, m.ay + acceleration * uy, m.az + acceleration * uz
end

---@param state table
function gravity.onLand(_, _, state)
  state.hasRisen = false
end

return gravity
