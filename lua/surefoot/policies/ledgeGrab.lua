-- Catches a ledge that it steers at as it falls, hangs from it, shuffles along it and climbs onto it.
-- Two anchors hold its place, so the ledge may move and turn: one at the hands, and one on the body's axis.

---@type surefoot.Policy
local ledgeGrab = {
  name = "ledgeGrab",
  role = "ledgeGrab",
  phase = "mode",
  priority = 70,
  reach = 0.3, -- how far the hands reach in front of the body, and above its head
  shuffleSpeed = 1.5,
  climbSpeed = 4,
  regrabTime = 0.4, -- how long after letting go it cannot take hold
  limits = { climbSpeed = { 0.01, 1e7 } },
  -- stylua: ignore
  state = {
    active = false,
    wait = 0, -- the time until it may take hold again
    depth = 0, -- of the foot below the edge, as it hangs
    standoff = 0, -- of the axis from the edge
    lag = 0, -- how far the body still is from its place
    lift = 0, -- how far above the edge the climb takes the foot
    climbed = -1, -- the distance along the climb's path, or -1 while it hangs
    x = 0, y = 0, z = 0, -- the wall's horizontal normal
    key = 0, handX = 0, handY = 0, handZ = 0, axisX = 0, axisY = 0, axisZ = 0, -- the anchors
  },
}

-- The input must point at the wall by at least this much to take hold, and along it to shuffle.
local MIN_GRAB_INPUT, MIN_SHUFFLE_INPUT = 0.4, 0.3
-- The lowest ledge that it catches, as a fraction of the body's height.
local LOWEST_LEDGE = 0.5
-- These are in radii: the gap that it keeps; how far behind the edge the fingers lie; how far each hand is from the
-- middle; how far past the edge a climb ends; and how far from its place the body may be held before it lets go.
local CLEARANCE, FINGERS, HAND_SPREAD, CLIMB_INSET, MAX_STRAIN = 0.05, 0.15, 0.5, 0.5, 2
-- A climb tries heights above the edge that are this many radii apart. A box on a steep edge needs the highest.
local LIFT_STEP, LIFT_STEPS = 0.1, 15
-- In radii per second: how quickly it swings into its place, and the fastest that a prop may move to be caught.
local CATCH_RATE, RESTING_RATE = 15, 0.3
-- It lets go of a ledge that has tipped by more than this (the cosine).
local MAX_TIP = 0.7

---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
---@return number
local function upwardPart(m, x, y, z)
  return x * m.upX + y * m.upY + z * m.upZ
end

---Whether the body falls, or rises more slowly than something that has this velocity.
---@param m surefoot.Motion
---@param vx number
---@param vy number
---@param vz number
---@return boolean
local function fallsPast(m, vx, vy, vz)
  return m:upwardSpeed() <= math.max(upwardPart(m, vx, vy, vz), 0)
end

---A point, moved out from the wall and up.
---@param m surefoot.Motion
---@param state table
---@param out number
---@param up number
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
local function shift(m, state, out, up, x, y, z)
  return x + out * state.x + up * m.upX, y + out * state.y + up * m.upY, z + out * state.z + up * m.upZ
end

---Sweeps the body from a foot position, out from the wall and up. Returns the fraction, and the normal's upward part.
---@param m surefoot.Motion
---@param state table
---@param out number
---@param up number
---@param x number
---@param y number
---@param z number
---@return number fraction, number flatness
local function sweep(m, state, out, up, x, y, z)
  local hit, _, _, _, nx, ny, nz = m:sweep(x, y, z, shift(m, state, out, up, 0, 0, 0))
  return hit or 1, hit and upwardPart(m, nx, ny, nz) or 1
end

---Anchors the hands to what `findLedge` has found, unless that is another body or a prop on the move.
---@param m surefoot.Motion
---@param state table
---@param x? number The rest are the results of `findLedge`.
---@param y number
---@param z number
---@param nx number
---@param ny number
---@param nz number
---@param standoff number
---@return boolean
local function takeHold(m, state, x, y, z, nx, ny, nz, standoff)
  if not x then
    return false
  end
  local key, handX, handY, handZ, kind = m:anchor(x, y, z)
  local _, _, _, vx, vy, vz = m:anchorPosition(key or 0, handX, handY, handZ)
  local radius = m:body("radius")
  if kind == "controller" or (kind == "dynamic" and math.sqrt(vx * vx + vy * vy + vz * vz) > RESTING_RATE * radius) then
    return false
  end
  state.key, state.handX, state.handY, state.handZ = key, handX, handY, handZ
  state.x, state.y, state.z, state.standoff = nx, ny, nz, standoff + CLEARANCE * radius
  _, state.axisX, state.axisY, state.axisZ = m:anchor(shift(m, state, state.standoff, 0, x, y, z))
  return true
end

---Returns where the hands are and their velocity, and updates the normal. Nil if the ledge is gone, or has tipped over.
---@param m surefoot.Motion
---@param state table
---@return number? x, number y, number z, number vx, number vy, number vz
local function locate(m, state)
  local x, y, z, vx, vy, vz = m:anchorPosition(state.key, state.handX, state.handY, state.handZ)
  local axisX, axisY, axisZ = m:anchorPosition(state.key, state.axisX, state.axisY, state.axisZ)
  local length = 0
  if x and axisX then
    state.x, state.y, state.z, length = m:heading(axisX - x, axisY - y, axisZ - z)
  end
  return length > MAX_TIP * state.standoff and x or nil, y, z, vx, vy, vz
end

---It hangs at arm's length, or as low as there is room for.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
---@return boolean
local function catch(self, m, state, dt)
  local x, y, z, input = m:heading(m.moveX, m.moveY, m.moveZ)
  local height, reach = m:body("height"), self.reach
  local fall = math.max(-m:upwardSpeed() * dt, 0) -- A fast fall must not skip a ledge.
  local low, high = LOWEST_LEDGE * height, height + reach + fall
  if not takeHold(m, state, m:findLedge(m.x, m.y, m.z, x * reach, y * reach, z * reach, low, high)) then
    return false
  end
  local handX, handY, handZ, vx, vy, vz = locate(m, state)
  local towardWall = -(x * state.x + y * state.y + z * state.z) * input
  if not (handX and towardWall >= MIN_GRAB_INPUT and fallsPast(m, vx, vy, vz)) then
    return false
  end
  local depth = math.min(upwardPart(m, handX - m.x, handY - m.y, handZ - m.z), height)
  local gap = HAND_SPREAD * m:body("radius")
  local drop = height - depth + gap
  drop = drop * sweep(m, state, 0, -drop, shift(m, state, state.standoff, -depth, handX, handY, handZ))
  state.depth, state.climbed, state.lag = depth + math.max(drop - gap, 0), -1, high + reach
  return m:fits(shift(m, state, state.standoff, -state.depth, handX, handY, handZ))
end

---Moves the anchors along the edge, if the leading hand still has a ledge and the body has room.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
---@param x number Where the hands are.
---@param y number
---@param z number
local function shuffle(self, m, state, dt, x, y, z)
  local sx, sy, sz =
    m.upY * state.z - m.upZ * state.y, m.upZ * state.x - m.upX * state.z, m.upX * state.y - m.upY * state.x
  local input, radius = m.moveX * sx + m.moveY * sy + m.moveZ * sz, m:body("radius")
  if math.abs(input) < MIN_SHUFFLE_INPUT then
    return
  end
  local step = input * self.shuffleSpeed * dt
  local lead = step + (input > 0 and HAND_SPREAD or -HAND_SPREAD) * radius
  local slack = math.abs(lead) -- The edge may slope by up to 45 degrees.
  local fromX, fromY, fromZ = shift(m, state, -FINGERS * radius, slack, x + lead * sx, y + lead * sy, z + lead * sz)
  if m:raycast(fromX, fromY, fromZ, shift(m, state, 0, -2 * slack, 0, 0, 0)) then
    x, y, z = shift(m, state, state.standoff, -state.depth, x, y, z)
    step = step * (m:sweep(x, y, z, step * sx, step * sy, step * sz) or 1)
    local dx, dy, dz = shift(m, state, -radius, 0, 0, 0, 0)
    x, y, z = x + step * sx, y + step * sy, z + step * sz
    takeHold(m, state, m:findLedge(x, y, z, dx, dy, dz, state.depth - slack, state.depth + slack))
  end
end

---The least height above the edge at which the body can go forward, until its axis is past the edge or it meets
---rising ground. Nil if there is none, or no room to go straight up to it.
---@param m surefoot.Motion
---@param state table
---@param x number Where the hands are.
---@param y number
---@param z number
---@return number?
local function findLift(m, state, x, y, z)
  local radius, out = m:body("radius"), state.standoff
  local length = out + CLIMB_INSET * radius
  for step = 0, LIFT_STEPS do
    local lift = (CLEARANCE + step * LIFT_STEP) * radius
    local forward, flatness = sweep(m, state, -length, 0, shift(m, state, out, lift, x, y, z))
    if flatness > MAX_TIP or forward * length > out + CLEARANCE * radius then
      return sweep(m, state, 0, state.depth + lift, shift(m, state, out, -state.depth, x, y, z)) == 1 and lift or nil
    end
  end
  return nil
end

---Advances the climb, and returns the foot's place, out from the edge and above it. The end is pressed onto the top.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param ledgeRise number How far the ledge rises in a tick. It moves first, so the body must stay that far ahead.
---@param dt number
---@return number out, number up
local function climb(self, m, state, ledgeRise, dt)
  local radius, corner = m:body("radius"), state.depth + state.lift
  -- A tick ends at the corner of the path, because a short cut would run into the wall.
  state.climbed = math.min(state.climbed + self.climbSpeed * dt, state.climbed < corner and corner or math.huge)
  local forward = state.climbed - corner
  if forward >= state.standoff + CLIMB_INSET * radius then
    state.active = false
    return -CLIMB_INSET * radius, -CLEARANCE * radius
  end
  return state.standoff - math.max(forward, 0), state.lift + math.max(ledgeRise, 0) + math.min(forward, 0)
end

---Sends the foot toward its place. Returns false if something has held it back too far.
---@param m surefoot.Motion
---@param state table
---@param maxStep number How far it may move, relative to the ledge.
---@param dt number
---@param vx number The ledge's velocity.
---@param vy number
---@param vz number
---@param x number The place.
---@param y number
---@param z number
---@return boolean
local function follow(m, state, maxStep, dt, vx, vy, vz, x, y, z)
  -- The move leaves out whatever the ledge has pushed or carried the body by, so that is counted in here.
  local pushX, pushY, pushZ = m:displacement()
  x, y, z = x - m.x + pushX - vx * dt, y - m.y + pushY - vy * dt, z - m.z + pushZ - vz * dt
  local distance = math.sqrt(x * x + y * y + z * z)
  if distance > state.lag + maxStep + MAX_STRAIN * m:body("radius") then
    return false
  end
  local scale = (distance > maxStep and maxStep / distance or 1) / dt
  state.lag = math.max(math.min(state.lag, distance) - maxStep, 0)
  m.vx, m.vy, m.vz = x * scale, y * scale, z * scale
  if m.grounded then -- It is walking up onto a sloping top, and the ground carries it.
    m.vx, m.vy, m.vz = m:split(m.vx, m.vy, m.vz)
    m.dvx, m.dvy, m.dvz = -m.vx, -m.vy, -m.vz
  else
    m.dvx, m.dvy, m.dvz, m.vx, m.vy, m.vz = -m.vx, -m.vy, -m.vz, m.vx + vx, m.vy + vy, m.vz + vz
  end
  return true
end

---Begins a climb, or shuffles. Returns false if it lets go.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
---@return boolean
local function obeyInput(self, m, state, dt)
  local x, y, z = locate(m, state)
  if not x or m:consume("crouch") or (m.grounded and state.climbed < state.depth) then
    return false
  end
  local lift = m:consume("jump") and state.climbed < 0 and findLift(m, state, x, y, z)
  if lift then
    state.climbed, state.lift = 0, lift
  elseif state.climbed < 0 then
    shuffle(self, m, state, dt, x, y, z)
  end
  return true
end

---Takes the body to where it hangs, or along its climb. Returns false if it lets go.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@param dt number
---@return boolean
local function hold(self, m, state, dt)
  local x, y, z, vx, vy, vz = locate(m, state)
  if not x then
    return false
  end
  local mode, speed, out, up = "hang", self.shuffleSpeed, state.standoff, -state.depth
  if state.climbed >= 0 then
    mode, speed, out, up = "mantle", self.climbSpeed, climb(self, m, state, upwardPart(m, vx, vy, vz) * dt, dt)
  end
  local radius = m:body("radius")
  local maxStep = (CATCH_RATE * radius + speed) * dt + (state.active and 0 or radius + state.lift)
  return follow(m, state, maxStep, dt, vx, vy, vz, shift(m, state, out, up, x, y, z)) and m:claim(mode)
end

---Aboard a rising lift, a body that falls toward the floor may still be going up.
---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@return boolean
local function mayCatch(self, m, state)
  local isSteering = m.moveX ~= 0 or m.moveY ~= 0 or m.moveZ ~= 0
  local isReady = isSteering and self.reach > 0 and state.wait == 0
  return isReady and fallsPast(m, m.groundVX, m.groundVY, m.groundVZ) and not m:held("crouch")
end

---A state with its first values is shorter to send.
---@param state table
local function forgetLedge(state)
  state.depth, state.standoff, state.lag, state.lift, state.climbed = 0, 0, 0, 0, -1
  state.x, state.y, state.z = 0, 0, 0
  state.key, state.handX, state.handY, state.handZ, state.axisX, state.axisY, state.axisZ = 0, 0, 0, 0, 0, 0, 0
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function ledgeGrab:tick(m, state, dt)
  state.wait = math.max(state.wait - dt, 0)
  if (m.grounded and not state.active) or m:isTaken() then
    state.active = false
  else
    state.active = state.active or (mayCatch(self, m, state) and catch(self, m, state, dt))
  end
  if state.active and not (obeyInput(self, m, state, dt) and hold(self, m, state, dt)) then
    state.active, state.wait = false, self.regrabTime
  end
  if state.key ~= 0 and not state.active and m:getMode() ~= "mantle" then
    forgetLedge(state)
  end
end

return ledgeGrab
