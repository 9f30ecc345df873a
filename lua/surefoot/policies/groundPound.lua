-- On a press in the air, it stops for a moment and then drives straight down.

---@type surefoot.Policy
local groundPound = {
  name = "groundPound",
  role = "groundPound",
  phase = "mode",
  priority = 40,
  action = "crouch",
  windup = 0.2, -- how long it hangs in the air first
  speed = 25,
  minHeight = 0.8, -- a press nearer to the ground than this does nothing
  maxTime = 2, -- after falling for this long, it is an ordinary fall
  limits = { maxTime = { 0, math.huge } },
  state = {
    active = false,
    time = 0, -- since the press
    x = 0, -- the horizontal velocity that it keeps
    y = 0,
    z = 0,
  },
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9

---@param self surefoot.Policy
---@param m surefoot.Motion
---@return boolean
local function isHighEnough(self, m)
  local down = -self.minHeight
  return not m:sweep(m.x, m.y, m.z, down * m.upX, down * m.upY, down * m.upZ)
end

---It stays over the same spot of moving ground, if it has that ground's velocity.
---@param m surefoot.Motion
---@return number x, number y, number z
local function driftOfGround(m)
  if m:state("role:steering", "isFromGround") and (m:setting("platform", "inherit") or "none") ~= "none" then
    local x, y, z = m:split(m.groundVX, m.groundVY, m.groundVZ)
    return x, y, z
  end
  return 0, 0, 0
end

---The windup may end within the tick, so the body moves at the tick's mean speed, and `dv` sets the end speed.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
local function pound(self, m, state, dt)
  state.time = state.time + dt
  local fraction = math.max(math.min((state.time - self.windup) / dt, 1), 0)
  local rest = state.time > self.windup + TIME_ROUNDING and -self.speed * (1 - fraction) or 0
  m.vx, m.vy, m.vz = state.x, state.y, state.z
  m:setUpwardSpeed(-self.speed * fraction)
  m.dvx, m.dvy, m.dvz = rest * m.upX, rest * m.upY, rest * m.upZ
  m.climbSteep, m.deflect = false, false
  m:consume("jump")
  m:claim("groundPound")
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function groundPound:tick(m, state, dt)
  if m.grounded or not (state.active or m:pressed(self.action)) then
    state.active, state.time, state.x, state.y, state.z = false, 0, 0, 0, 0
    return
  elseif m:isTaken() then
    state.active = false
  elseif state.active then
    state.active = state.time < self.windup + self.maxTime - TIME_ROUNDING
  else
    state.active, state.time = isHighEnough(self, m) and m:consume(self.action), 0
    state.x, state.y, state.z = driftOfGround(m)
  end
  if state.active then
    pound(self, m, state, dt)
  end
end

---@param m surefoot.Motion
---@param state table
---@param impactSpeed number
function groundPound:onLand(m, state, impactSpeed)
  if state.active and state.time > self.windup then
    m:emit("groundPound", impactSpeed)
  end
  state.active = false
end

return groundPound
