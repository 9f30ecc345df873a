-- Runs along a wall that it touches in the air, in a shallow arc. "jump" kicks off the wall.

---@type surefoot.Policy
local wallRun = {
  name = "wallRun",
  role = "wallRun",
  phase = "mode",
  priority = 20,
  minSpeed = 4, -- along the wall; it needs this to begin and to go on
  speed = 7, -- a faster body keeps its speed
  duration = 1.2,
  rise = 2.5, -- the upward speed that the arc begins with
  gravityScale = 0.5, -- multiplies the world's gravity
  maxFallSpeed = 6, -- a body that falls faster cannot begin
  push = 5, -- the speed away from the wall when it kicks off
  jumpHeight = 1.1,
  lockTime = 0.2, -- how long after the kick it cannot steer
  state = {
    active = false,
    time = 0, -- since the run began
    lock = 0, -- the time until it can steer again
    x = 0, -- the wall's normal. After a run, it is kept until the next landing.
    y = 0,
    z = 0,
  },
}

-- Sums of tick lengths are not exact.
local TIME_ROUNDING = 1e-9
-- The input must point along the run by at least this much.
local MIN_FORWARD_INPUT = 0.3
-- The wall is looked for this many radii from the body's centre.
local WALL_REACH = 2.5
-- A face that leans more than this (the sine) is no wall to run on.
local MAX_LEAN = 0.2
-- Normals that are closer than this (the cosine) belong to the same wall.
local SAME_WALL = 0.8
-- It presses on the wall at this many radii per second, so that it follows a wall that curves away.
local PRESS_RATE = 4

---The wall's horizontal normal and its velocity. A ray from the centre leaves out edges that only the feet brush.
---@param m surefoot.Motion
---@param x number The normal that is expected.
---@param y number
---@param z number
---@return number? x, number? y, number? z, number? vx, number? vy, number? vz
local function findWall(m, x, y, z)
  local half, reach = m:body("height") / 2, -WALL_REACH * m:body("radius")
  local hit, px, py, pz, nx, ny, nz =
    m:raycast(m.x + half * m.upX, m.y + half * m.upY, m.z + half * m.upZ, x * reach, y * reach, z * reach)
  if not hit or math.abs(nx * m.upX + ny * m.upY + nz * m.upZ) > MAX_LEAN then
    return nil
  end
  local key, localX, localY, localZ, kind = m:anchor(px, py, pz)
  if not key or kind == "controller" or kind == "dynamic" then
    return nil
  end
  local _, _, _, vx, vy, vz = m:anchorPosition(key, localX, localY, localZ)
  x, y, z = m:heading(nx, ny, nz)
  return x, y, z, vx, vy, vz
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param upward number
---@return boolean
local function mayBegin(self, m, state, upward)
  local isNewWall = m.wallX * state.x + m.wallY * state.y + m.wallZ * state.z < SAME_WALL
  return isNewWall and upward <= self.rise and upward >= -self.maxFallSpeed
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param lift number The wall's own upward speed.
---@param dt number
local function runOrKick(self, m, state, lift, dt)
  if state.time > 0 and m:consume("jump") then
    m.vx, m.vy, m.vz = m.vx + self.push * state.x, m.vy + self.push * state.y, m.vz + self.push * state.z
    m:setUpwardSpeed(lift + m:speedToRise(self.jumpHeight))
    m:emit("wallJump")
    state.active, state.lock = false, self.lockTime
    return
  end
  local pull, press = self.gravityScale * m.gravity, PRESS_RATE * m:body("radius")
  m:setUpwardSpeed(lift + self.rise - pull * state.time)
  m.ax, m.ay, m.az = -pull * m.upX, -pull * m.upY, -pull * m.upZ
  m.vx, m.vy, m.vz = m.vx - press * state.x, m.vy - press * state.y, m.vz - press * state.z
  m.climbSteep, m.deflect, state.time = false, false, state.time + dt
  m:consume("jump")
  m:claim("wallRun")
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
---@param nx? number The rest are the results of `findWall`.
---@param ny number
---@param nz number
---@param wallVX number
---@param wallVY number
---@param wallVZ number
local function followWall(self, m, state, dt, nx, ny, nz, wallVX, wallVY, wallVZ)
  if not nx then
    state.active = false
    return
  end
  local vx, vy, vz, upward = m:split(m.vx - wallVX, m.vy - wallVY, m.vz - wallVZ)
  local away = vx * nx + vy * ny + vz * nz
  local x, y, z, speed = m:heading(vx - away * nx, vy - away * ny, vz - away * nz)
  local wantsTo = speed >= self.minSpeed and m.moveX * x + m.moveY * y + m.moveZ * z >= MIN_FORWARD_INPUT
  state.time = state.active and state.time or 0
  state.active = wantsTo and (state.active or mayBegin(self, m, state, upward))
  if state.active then
    speed, state.x, state.y, state.z = math.max(speed, self.speed), nx, ny, nz
    m.vx, m.vy, m.vz = wallVX + x * speed, wallVY + y * speed, wallVZ + z * speed
    runOrKick(self, m, state, wallVX * m.upX + wallVY * m.upY + wallVZ * m.upZ, dt)
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function wallRun:tick(m, state, dt)
  if m.grounded then
    state.active, state.time, state.lock, state.x, state.y, state.z = false, 0, 0, 0, 0, 0
  elseif not (state.active or m.onWall) or m:isTaken() then
    state.active = false
  elseif not state.active then
    followWall(self, m, state, dt, findWall(m, m.wallX, m.wallY, m.wallZ))
  elseif state.time < self.duration - TIME_ROUNDING then
    followWall(self, m, state, dt, findWall(m, state.x, state.y, state.z))
  else
    state.active = false
  end
  if state.lock > 0 then
    m.traction = m.traction * (state.lock < dt - TIME_ROUNDING and 1 - state.lock / dt or 0)
    state.lock = math.max(state.lock - dt, 0)
  end
end

return wallRun
