-- Turns `up`, and with it gravity: away from the nearest of some points, or as a sensor says.
-- Away from all of them, the body turns back to the `up` that it had before.

---@type surefoot.Policy
local planet = {
  name = "planet",
  role = "planet",
  phase = "orient",
  points = {},
  range = math.huge, -- a point that is further away does not pull
  sensor = "planet", -- inside such a sensor, it falls toward the sensor's position
  fieldSensor = "gravity", -- inside such a sensor, `up` is the sensor's own +Y
  limits = { points = "points", range = { 0, math.huge } },
  state = { active = false, isInSensor = false, homeX = 0, homeY = 0, homeZ = 0 },
}

-- A vector or an angle below this is rounding error.
local ROUNDING = 1e-9
-- A sensor keeps hold of the body until it is this many half heights from the body's middle.
local KEEP_REACH = 1.2
-- It turns about its foot if the new `up` is within 60 degrees of the ground's normal, and otherwise about its centre.
local MIN_GROUND_COSINE = 0.5

---@param self surefoot.Policy
---@param x number
---@param y number
---@param z number
---@return number? x, number? y, number? z
local function nearestPoint(self, x, y, z)
  local least, bestX, bestY, bestZ = self.range * self.range, nil, nil, nil
  for i = 1, #self.points do
    local point = self.points[i]
    local px, py, pz = point.x or point[1], point.y or point[2], point.z or point[3]
    local squared = (px - x) * (px - x) + (py - y) * (py - y) + (pz - z) * (pz - z)
    if squared < least then
      least, bestX, bestY, bestZ = squared, px, py, pz
    end
  end
  return bestX, bestY, bestZ
end

---A sphere stands in for the body, since the turn itself must not take the body out of the sensor. On the ground the
---body turns about its foot, so the sphere rests there.
---@param m surefoot.Motion
---@param name string
---@param wasInSensor boolean
---@return number? x, number? y, number? z, number? upX, number? upY, number? upZ
local function findSensor(m, name, wasInSensor)
  if not (wasInSensor or m:inSensor(name)) then
    return nil
  end
  local half, x, y, z = m:body("height") / 2 + m:body("skin"), m.upX, m.upY, m.upZ
  if m.grounded then
    x, y, z = m.normalX, m.normalY, m.normalZ
  end
  return m:sensorPose(name, m.x + half * x, m.y + half * y, m.z + half * z, wasInSensor and KEEP_REACH * half or half)
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
---@return number? x, number? y, number? z Of any length.
local function wantedUp(self, m, state)
  local isInField, _, _, upX, upY, upZ = findSensor(m, self.fieldSensor, state.isInSensor)
  if isInField then
    state.isInSensor = true
    return upX, upY, upZ
  end
  -- It is measured from the point that the body turns about, so that the turn does not change the answer.
  local lift = m.grounded and 0 or m:body("height") / 2 + m:body("skin")
  local x, y, z = m.x + lift * m.upX, m.y + lift * m.upY, m.z + lift * m.upZ
  local px, py, pz = findSensor(m, self.sensor, state.isInSensor)
  state.isInSensor = px ~= nil
  if not px then
    px, py, pz = nearestPoint(self, x, y, z)
  end
  if px then
    return x - px, y - py, z - pz
  end
  return nil
end

---Returns false if there is no room to turn.
---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
---@return boolean
local function turnTo(m, x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  local change = math.abs(x - length * m.upX) + math.abs(y - length * m.upY) + math.abs(z - length * m.upZ)
  if length < ROUNDING or change < ROUNDING * length then
    return true
  end
  local keepsGround = x * m.normalX + y * m.normalY + z * m.normalZ > MIN_GROUND_COSINE * length
  return m:setUp(x, y, z, m.grounded and keepsGround and "foot" or "center")
end

---@param m surefoot.Motion
---@param state table
function planet:tick(m, state)
  local x, y, z = wantedUp(self, m, state)
  if x and y and z then
    if not state.active then
      state.active, state.homeX, state.homeY, state.homeZ = true, m.upX, m.upY, m.upZ
    end
    turnTo(m, x, y, z)
  elseif state.active then
    state.active = not turnTo(m, state.homeX, state.homeY, state.homeZ)
  end
end

---@param m surefoot.Motion
---@param state table
function planet.onRemove(_, m, state)
  if state.active then
    turnTo(m, state.homeX, state.homeY, state.homeZ)
  end
end

return planet
