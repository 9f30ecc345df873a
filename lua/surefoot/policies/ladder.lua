-- Climbs inside a sensor. Input along `up` or toward the ladder's wall climbs. Input away from the wall descends.

---@type surefoot.Policy
local ladder = {
  name = "ladder",
  role = "ladder",
  phase = "mode",
  priority = 80,
  sensor = "ladder",
  speed = 3,
  push = 4, -- the speed away from the wall when it jumps off
  jumpHeight = 0.5,
  regrabTime = 0.4, -- how long after jumping off it cannot take hold
  state = {
    active = false,
    wait = 0, -- the time until it may take hold again
    lift = 0, -- the upward speed of the ladder itself
    x = 0, -- the wall's normal, or zero with no wall
    y = 0,
    z = 0,
  },
}

-- It takes hold if the input asks for at least this fraction of the climbing speed.
local MIN_CLIMB_INPUT = 0.3
-- A wall is looked for this many radii from the axis.
local WALL_REACH = 3
-- The foot is at the ladder's top if it is within this many radii of it.
local TOP_TOLERANCE = 1e-3
-- It takes hold in these modes, even if their policies come before it in the list.
local INTERRUPTIBLE = { ground = true, air = true, swim = true, dash = true }

---@param m surefoot.Motion
---@param state table
local function findWall(m, state)
  if m.onWall then
    state.x, state.y, state.z = m:heading(m.wallX, m.wallY, m.wallZ)
  elseif not m.grounded and state.x == 0 and state.y == 0 and state.z == 0 then
    -- When it steps off the top, the wall is behind it and below its foot.
    local x, y, z = m:heading(m.moveX, m.moveY, m.moveZ)
    local radius = m:body("radius")
    local back, fromX, fromY, fromZ =
      -WALL_REACH * radius, m.x - radius * m.upX, m.y - radius * m.upY, m.z - radius * m.upZ
    local hit, _, _, _, nx, ny, nz = m:raycast(fromX, fromY, fromZ, x * back, y * back, z * back)
    if hit then
      state.x, state.y, state.z = m:heading(nx, ny, nz)
    end
  end
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function jumpOff(self, m, state)
  m.vx, m.vy, m.vz = state.x * self.push, state.y * self.push, state.z * self.push
  m:setUpwardSpeed(m:speedToRise(self.jumpHeight))
  state.active, state.wait = false, self.regrabTime
  m:emit("jump")
end

---Whether the wall would be in the body's way if it were `lift` higher.
---@param m surefoot.Motion
---@param state table
---@param lift number
---@return boolean
local function facesWall(m, state, lift)
  local reach = -WALL_REACH * m:body("radius")
  local x, y, z = m.x + lift * m.upX, m.y + lift * m.upY, m.z + lift * m.upZ
  return m:sweep(x, y, z, state.x * reach, state.y * reach, state.z * reach) ~= nil
end

---How far past the ladder's top it may climb, to get onto a wall that ends a little higher.
---@param m surefoot.Motion
---@return number
local function reachPastTop(m)
  return math.min(m:body("stepHeight"), m:body("radius"))
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param top number The height from the foot to the ladder's top.
---@param dt number
local function climb(self, m, state, top, dt)
  findWall(m, state)
  local x, y, z, upward = m:split(m.moveX, m.moveY, m.moveZ)
  local away = x * state.x + y * state.y + z * state.z
  -- Someone who looks down the ladder and walks forward means to go down.
  local rate = upward <= -MIN_CLIMB_INPUT and upward - math.abs(away) or upward - away
  local risen = state.lift * dt -- The ladder and its wall have moved already, and the body has not.
  local room = top - risen
  if away < 0 and rate > upward then
    if not (m.onWall or facesWall(m, state, math.max(risen, 0))) then
      rate = upward -- The ladder may reach higher than the wall.
    elseif room < self.speed * dt and facesWall(m, state, top) and not facesWall(m, state, top + reachPastTop(m)) then
      room = room + reachPastTop(m)
    end
  end
  if m.grounded then
    state.active = rate >= MIN_CLIMB_INPUT and room > TOP_TOLERANCE * m:body("radius")
  else
    state.active = state.active or rate >= MIN_CLIMB_INPUT or m:upwardSpeed() <= state.lift
  end
  if state.active then
    -- Input toward the wall is kept, to carry the body over the top.
    away = math.max(away, 0)
    local rise = math.min(math.max(-1, math.min(rate, 1)) * self.speed, math.max(room, 0) / dt)
    m.vx = (x - away * state.x) * self.speed + rise * m.upX
    m.vy = (y - away * state.y) * self.speed + rise * m.upY
    m.vz = (z - away * state.z) * self.speed + rise * m.upZ
    m:leaveGround()
    m:claim("ladder", m:getMode())
  end
end

---The height from the foot to the top of the ladder that the body is on, or nil if it is on none.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@return number?
local function roomOnLadder(self, m, state)
  if m:inSensor(self.sensor) then
    return m:sensorTop(self.sensor) or 0
  end
  -- With its foot at the top or past it, the body itself is above the sensor.
  local room = state.active and m:sensorTop(self.sensor)
  return room and room < m:body("radius") and room >= -reachPastTop(m) - TOP_TOLERANCE * m:body("radius") and room
    or nil
end

---Climbs or jumps off, relative to a ladder that may be moving.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param room number
---@param dt number
local function useLadder(self, m, state, room, dt)
  local vx, vy, vz = m:sensorVelocity(self.sensor)
  local jumps = state.active and not m.grounded and m:consume("jump")
  state.lift = vx * m.upX + vy * m.upY + vz * m.upZ
  if jumps then
    jumpOff(self, m, state)
  else
    climb(self, m, state, room, dt)
  end
  if jumps or state.active then
    m.vx, m.vy, m.vz = m.vx + vx, m.vy + vy, m.vz + vz
  end
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ladder:tick(m, state, dt)
  state.wait = math.max(state.wait - dt, 0)
  local isFree = INTERRUPTIBLE[m:getMode()]
  local room = isFree and state.wait == 0 and roomOnLadder(self, m, state)
  if room then
    useLadder(self, m, state, room, dt)
    return
  elseif state.active and isFree then -- The speed of the climb must not become a hop.
    m:setUpwardSpeed(math.min(m:upwardSpeed(), state.lift))
  end
  state.active, state.lift, state.x, state.y, state.z = false, 0, 0, 0, 0
end

return ladder
