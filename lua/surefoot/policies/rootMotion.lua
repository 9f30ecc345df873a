-- Moves the body as an animation says. The game adds a displacement to the state's x, y and z, an angle to `turn`,
-- and the time that they take to `time`.

---@type surefoot.Policy
local rootMotion = {
  name = "rootMotion",
  role = "rootMotion",
  phase = "mode",
  priority = 95,
  frame = "facing", -- +Z is where the `face` policy faces, and +Y is up; or "world"
  falls = true, -- gravity applies, and the animation's own vertical motion does not
  keepSpeed = 0, -- the fraction of its last speed that it keeps when the animation ends
  limits = { frame = { "facing", "world" }, keepSpeed = { 0, 1 } },
  state = {
    active = false,
    x = 0, -- what is still to be played
    y = 0,
    z = 0,
    turn = 0,
    time = 0,
    turned = 0, -- this tick's part of `turn`, which `face` applies
  },
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
local function toWorld(self, m, x, y, z)
  local fx, fy, fz, length = m:heading(m:state("face", "x") or 0, m:state("face", "y") or 0, m:state("face", "z") or 0)
  if self.frame == "world" then
    return x, y, z
  elseif length == 0 then
    fx, fy, fz = m:heading(m.lookX, m.lookY, m.lookZ)
  end
  local ux, uy, uz = m.upX, m.upY, m.upZ
  local leftX, leftY, leftZ = uy * fz - uz * fy, uz * fx - ux * fz, ux * fy - uy * fx
  return x * leftX + y * ux + z * fx, x * leftY + y * uy + z * fy, x * leftZ + y * uz + z * fz
end

---In the air the velocity is the world's, but the animation stays relative to moving ground that the body has left.
---@param m surefoot.Motion
---@return number x, number y, number z, number upward
local function driftOfGround(m)
  local inherits = (m:setting("platform", "inherit") or "none") ~= "none"
  if inherits and not m.grounded and m:state("role:steering", "isFromGround") ~= false then
    return m:split(m.groundVX, m.groundVY, m.groundVZ)
  end
  return 0, 0, 0, 0
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
local function play(self, m, state, dt)
  local isLast = state.time <= dt + TIME_ROUNDING
  local rate = 1 / (isLast and dt or state.time)
  local x, y, z, upward = m:split(toWorld(self, m, state.x * rate, state.y * rate, state.z * rate))
  local driftX, driftY, driftZ, driftUp = driftOfGround(m)
  x, y, z, upward = x + driftX, y + driftY, z + driftZ, upward + driftUp
  if self.falls then
    upward = m.grounded and 0 or m:upwardSpeed()
    m:unskip("gravity")
  elseif upward > 0 then
    m:leaveGround()
  end
  m.vx, m.vy, m.vz = x + upward * m.upX, y + upward * m.upY, z + upward * m.upZ
  m.climbSteep, m.deflect, m.launch = false, false, 0
  m:consume("jump")
  local left = isLast and 0 or 1 - rate * dt
  state.turned = state.turn * (1 - left)
  state.x, state.y, state.z = state.x * left, state.y * left, state.z * left
  state.turn, state.time = state.turn * left, state.time * left
end

---@param self surefoot.Policy
---@param m surefoot.Motion
local function finish(self, m)
  local x, y, z, upward = m:split(m.vx, m.vy, m.vz)
  local driftX, driftY, driftZ, driftUp = driftOfGround(m)
  local kept, lost = self.keepSpeed, 1 - self.keepSpeed
  x, y, z = x * kept + driftX * lost, y * kept + driftY * lost, z * kept + driftZ * lost
  upward = self.falls and not m.grounded and upward or upward * kept + driftUp * lost
  m.vx, m.vy, m.vz = x + upward * m.upX, y + upward * m.upY, z + upward * m.upZ
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function rootMotion:tick(m, state, dt)
  local wasActive = state.active
  local hasMore = state.time > 0 or state.x ~= 0 or state.y ~= 0 or state.z ~= 0 or state.turn ~= 0
  state.active, state.turned = hasMore and not m:isTaken() and m:claim("rootMotion"), 0
  if state.active then
    play(self, m, state, dt)
  elseif hasMore then
    state.x, state.y, state.z, state.turn, state.time = 0, 0, 0, 0, 0 -- An interrupted animation does not go on later.
  elseif wasActive and not m:isTaken() then
    finish(self, m)
  end
end

return rootMotion
