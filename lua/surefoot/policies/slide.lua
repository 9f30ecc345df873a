-- A press at a run drops the body into a low slide, which lasts while the button is held and there is speed left.

---@type surefoot.Policy
local slide = {
  name = "slide",
  role = "slide",
  phase = "mode",
  priority = 10,
  action = "crouch",
  minSpeed = 4, -- it must be this fast to begin
  boost = 2, -- the speed that it gains at the start
  friction = 7,
  exitSpeed = 2, -- it ends when it is this slow
  maxSpeed = 20, -- a slope does not speed it up beyond this
  steering = 6, -- the sideways acceleration at full input
  height = 1, -- it leaves the height to `crouch`, while that is active
  cooldown = 0.5, -- from the end of one slide to the next
  state = { active = false, wait = 0, standingHeight = 0 }, -- standingHeight is 0 unless it has shrunk the body
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9
-- A box shrinks to no less than its height divided by this. A capsule shrinks to no less than a sphere.
local MAX_BOX_SHRINK = 100

---@param m surefoot.Motion
---@return number
local function minHeight(m)
  return m:body("shape") == "capsule" and 2 * m:body("radius") or m:body("height") / MAX_BOX_SHRINK
end

---@param m surefoot.Motion
---@param state table
local function standUp(m, state)
  if state.standingHeight > 0 and m:resize(math.max(state.standingHeight, minHeight(m))) then
    state.standingHeight = 0
  end
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function setHeight(self, m, state)
  if m:state("crouch", "active") then
    return
  elseif not state.active then
    standUp(m, state)
  elseif m:body("height") > math.max(self.height, minHeight(m)) then
    state.standingHeight = m:body("height")
    m:resize(math.max(self.height, minHeight(m)))
  end
end

---The ground decides the height, so only the horizontal parts of friction and of the slope's pull are needed.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param speed number Along the surface.
local function accelerate(self, m, speed)
  local x, y, z, horizontalSpeed = m:heading(m.vx, m.vy, m.vz)
  local downX, downY, downZ, flatness = m:split(m.normalX, m.normalY, m.normalZ)
  local pull = (speed < self.maxSpeed or m:upwardSpeed() > 0) and m.gravity * flatness or 0
  local inX, inY, inZ = m:split(m.moveX, m.moveY, m.moveZ)
  -- Input only steers, so its part along the slide is taken out again.
  local back = self.friction * m.traction * horizontalSpeed / speed + self.steering * (inX * x + inY * y + inZ * z)
  m.ax = m.ax + pull * downX + self.steering * inX - back * x
  m.ay = m.ay + pull * downY + self.steering * inY - back * y
  m.az = m.az + pull * downZ + self.steering * inZ - back * z
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
local function beginOrContinue(self, m, state, dt)
  local speed = math.sqrt(m.vx * m.vx + m.vy * m.vy + m.vz * m.vz)
  if not state.active and state.wait <= TIME_ROUNDING and speed >= self.minSpeed and speed > 0 then
    local scale = 1 + self.boost / speed
    m.vx, m.vy, m.vz, speed, state.active = m.vx * scale, m.vy * scale, m.vz * scale, speed * scale, true
    m:emit("slide")
  end
  -- Friction must never turn the body round.
  state.active = state.active and speed > math.max(self.exitSpeed, self.friction * m.traction * dt)
  if state.active then
    accelerate(self, m, speed)
    m:claim("slide")
    m:unskip("gravity")
    m.climbSteep, state.wait = false, self.cooldown + dt
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function slide:tick(m, state, dt)
  state.wait = math.max(state.wait - dt, 0)
  if (state.active or m:pressed(self.action)) and m:held(self.action) and m.grounded and not m:isTaken() then
    beginOrContinue(self, m, state, dt)
  else
    state.active = false
  end
  if state.active or state.standingHeight > 0 then
    setHeight(self, m, state)
  end
end

---@param m surefoot.Motion
---@param state table
function slide.onRemove(_, m, state)
  if not m:state("crouch", "active") then
    standUp(m, state)
  end
end

return slide
