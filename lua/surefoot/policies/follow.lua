-- Walks through waypoints, by setting the input direction that `walk` follows.
local sqrt = math.sqrt

---@type surefoot.Policy
local follow = {
  name = "follow",
  role = "follow",
  phase = "input",
  priority = 20,
  waypoints = {},
  frame = "world", -- "ground": they are in the frame of what it stands on, and move with that
  loop = false,
  pace = 1, -- the fraction of its walking speed that it uses
  radius = 0.3, -- how near it must come to a waypoint
  tolerance = 0.02, -- how near to the last waypoint it stops
  braking = 8,
  blockedTime = 0.5, -- how long it must be stalled to count as blocked
  limits = { waypoints = "points", frame = { "world", "ground" }, pace = { 0, 1 }, braking = { 1e-7, 1e7 } },
  state = {
    index = 1, -- the waypoint that it heads for
    status = "idle", -- "walking", "blocked", "stopping" or "arrived"
    remaining = -1, -- the horizontal distance to the last waypoint while it heads for that one, or else -1
    stalled = 0, -- how long it has made almost no progress
    progress = -1, -- the horizontal length of the last move, or -1 if that hit nothing
  },
}

-- Fractions of its full speed. It has stopped below the first, and is stalled below the second.
local STOPPED_FRACTION, STALLED_FRACTION = 0.001, 0.02

---The horizontal direction and distance to a waypoint, and whether that is on the same floor as the body.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param point table
---@return number x, number y, number z, number distance, boolean isSameFloor
local function directionTo(self, m, point)
  local x, y, z = point.x or point[1], point.y or point[2], point.z or point[3]
  if self.frame == "ground" then
    x, y, z = m:groundToWorld(x, y, z)
    if not x then
      return 0, 0, 0, 0, false
    end
  end
  local dx, dy, dz, above = m:split(x - m.x, y - m.y, z - m.z)
  local dirX, dirY, dirZ, distance = m:heading(dx, dy, dz)
  return dirX, dirY, dirZ, distance, math.abs(above) <= m:body("height")
end

---The highest speed for this tick from which it can still stop within a distance.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param distance number
---@param dt number
---@return number
local function stoppingSpeed(self, m, distance, dt)
  -- Brake with half of the acceleration of `walk`, and leave the rest for steering.
  local grip = m.traction > 0 and (m:setting("walk", "acceleration") or math.huge) * m.traction / 2 or 0
  local braking = math.min(self.braking, grip)
  return sqrt(braking * braking * dt * dt + 2 * braking * distance) - braking * dt
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param x number The velocity that it wants in the waypoints' frame.
---@param y number
---@param z number
---@param fullSpeed number The speed at full input.
local function steer(self, m, x, y, z, fullSpeed)
  if self.frame == "world" and m.grounded then
    x, y, z = x - m.groundVX, y - m.groundVY, z - m.groundVZ
  end
  local dirX, dirY, dirZ, speed = m:heading(x, y, z)
  local inputLength = speed < fullSpeed and speed / fullSpeed or 1
  m.moveX, m.moveY, m.moveZ = dirX * inputLength, dirY * inputLength, dirZ * inputLength
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function follow:tick(m, state, dt)
  local points, progress = self.waypoints, state.progress
  local fullSpeed = (m:setting("role:steering", "speed") or 0) * m.speedScale
  local _, _, _, speed = m:heading(m.vx, m.vy, m.vz)
  state.progress, state.remaining = -1, -1
  if #points == 0 then
    state.status = "idle"
    return
  end
  m.moveX, m.moveY, m.moveZ = 0, 0, 0
  if state.index > #points then
    local hasStopped = m.grounded and speed <= STOPPED_FRACTION * fullSpeed
    state.status = (hasStopped or state.status == "arrived") and "arrived" or "stopping"
    return
  end
  local x, y, z, distance, isSameFloor = directionTo(self, m, points[state.index])
  local isLast = state.index == #points and not self.loop
  state.remaining = isLast and distance or -1
  if isSameFloor and distance <= (isLast and self.tolerance / 2 or self.radius) then
    state.index = isLast and state.index + 1 or state.index % #points + 1
  end
  local wantedSpeed = self.pace * fullSpeed
  if isLast or not isSameFloor then
    wantedSpeed = math.min(wantedSpeed, stoppingSpeed(self, m, distance, dt))
  end
  steer(self, m, x * wantedSpeed, y * wantedSpeed, z * wantedSpeed, fullSpeed)
  -- It is stalled if it asks for a fair speed and hardly moves.
  local stallSpeed = STALLED_FRACTION * self.pace * fullSpeed
  local askedSpeed = fullSpeed * sqrt(m.moveX * m.moveX + m.moveY * m.moveY + m.moveZ * m.moveZ)
  local isStalled = askedSpeed > 2 * stallSpeed and (progress >= 0 and progress or speed * dt) < stallSpeed * dt
  state.stalled = isStalled and state.stalled + dt or 0
  state.status = isStalled and state.stalled >= self.blockedTime and "blocked" or "walking"
end

---The ground counts as a hit, so this sees every move except those through open air.
---@param m surefoot.Motion
---@param state table
function follow.onHit(_, m, state)
  local _, _, _, length = m:heading(m:displacement("active"))
  state.progress = length
end

return follow
