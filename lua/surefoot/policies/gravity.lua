-- Pulls against the character's `up`, harder or softer as it rises and falls.

---@type surefoot.Policy
local gravity = {
  name = "gravity",
  rise = 1, -- multipliers of the world's gravity
  fall = 1,
  maxFallSpeed = 55,
  limits = { maxFallSpeed = { 0, math.huge } },
}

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

---@param m surefoot.Motion
---@param dt number
function gravity:tick(m, _, dt)
  local ux, uy, uz = m.upX, m.upY, m.upZ
  local start = m.vx * ux + m.vy * uy + m.vz * uz
  local acceleration = -m.gravity * (start > 0 and self.rise or self.fall)
  local ending = start + acceleration * dt
  if not m.grounded and ending < (start > 0 and 0 or -self.maxFallSpeed) then
    -- The pull changes within this tick, so it is followed a stretch at a time.
    local speed, height, time = stretch(math.max(start, -self.maxFallSpeed), 0, dt, m.gravity * self.rise, 0)
    speed, height, time = stretch(speed, height, time, m.gravity * self.fall, -self.maxFallSpeed)
    acceleration = 2 * (height + speed * time - start * dt) / (dt * dt)
    local rest = speed - start - acceleration * dt
    m.dvx, m.dvy, m.dvz = m.dvx + rest * ux, m.dvy + rest * uy, m.dvz + rest * uz
  end
  m.ax, m.ay, m.az = m.ax + acceleration * ux, m.ay + acceleration * uy, m.az + acceleration * uz
end

return gravity
