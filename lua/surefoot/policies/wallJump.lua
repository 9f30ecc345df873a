-- Slides slowly down a wall that it leans on, and kicks off it on "jump".

---@type surefoot.Policy
local wallJump = {
  name = "wallJump",
  role = "wallJump",
  phase = "steer",
  priority = 20,
  height = 1.1,
  push = 5, -- the speed away from the wall
  slideSpeed = 2, -- the fastest that it slides down; math.huge turns sliding off
  coyoteTime = 0.12, -- how long after leaving the wall a press still counts
  lockTime = 0.2, -- how long after the kick it cannot steer
  limits = { slideSpeed = { 0, math.huge } },
  state = { sliding = false, coyote = -1, lock = 0, x = 0, y = 0, z = 0 }, -- x, y, z: the last wall's normal
}

-- Sums of tick lengths are not exact, so the window stays open this much longer.
local TIME_ROUNDING = 1e-9
-- It leans on a wall if the input direction points into it by at least this much.
local MIN_LEAN_INPUT = 0.1

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function kick(self, m, state)
  local added = math.max(self.push - (m.vx * state.x + m.vy * state.y + m.vz * state.z), 0)
  m.vx, m.vy, m.vz = m.vx + added * state.x, m.vy + added * state.y, m.vz + added * state.z
  local speed = m:speedToRise(self.height)
  m:setUpwardSpeed(math.max(speed, m:upwardSpeed()))
  state.coyote, state.lock = -1, self.lockTime
  m:emit("wallJump")
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
local function slide(self, m, state, dt)
  local upward, pull = m:upwardSpeed(), m.gravity * (m:setting("gravity", "fall") or 1)
  state.sliding = upward <= 0 and m.moveX * state.x + m.moveY * state.y + m.moveZ * state.z <= -MIN_LEAN_INPUT
  if state.sliding and upward - pull * dt <= -self.slideSpeed then
    m:setUpwardSpeed(-self.slideSpeed)
    m:skip("gravity")
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function wallJump:tick(m, state, dt)
  state.sliding = false
  if m.grounded then
    state.coyote, state.lock = -1, 0
    return
  elseif m.onWall then
    state.x, state.y, state.z = m:heading(m.wallX, m.wallY, m.wallZ)
    state.coyote = self.coyoteTime + TIME_ROUNDING
  elseif state.coyote >= 0 then
    state.coyote = state.coyote - dt
  end
  if state.coyote >= 0 and not m:isTaken() then
    if m:consume("jump") then
      kick(self, m, state)
    elseif m.onWall then
      slide(self, m, state, dt)
    end
  end
  if state.lock > 0 then
    m.traction = m.traction * (state.lock >= dt and 0 or 1 - state.lock / dt)
    state.lock = math.max(state.lock - dt, 0)
  end
end

return wallJump
