-- Keeps the direction in which the character faces, and a rotation to draw it with. The body itself does not turn.

-- These functions give the same bits on every system. A mod has no `require`, and its `math` has them already.
local math = require and require("surefoot.maths") or math

---@type surefoot.Policy
local face = {
  name = "face",
  role = "face",
  phase = "report",
  priority = 10,
  toward = "travel",
  turnRate = 12, -- radians per second; math.huge turns instantly
  minSpeed = 0.5, -- slower than this, it turns toward the input direction instead
  limits = { toward = { "travel", "input", "look" }, turnRate = { 0, math.huge } },
  state = {
    x = 0, -- the horizontal direction. It is zero until the first tick, which takes it from the look direction.
    y = 0,
    z = 0,
    qx = 0, -- the rotation that takes +Y to `up`, and +Z to that direction
    qy = 0,
    qz = 0,
    qw = 1,
  },
}

-- In these modes it faces the wall, whose normal is in the state of the policy with this role.
local WALL_ROLES = { ladder = "ladder", hang = "ledgeGrab", mantle = "ledgeGrab" }
-- In these modes the body travels without being steered, and it faces that way even with no input.
local COASTING = { dash = true, slide = true, swing = true, wallRun = true }
local NO_TURNING = { stun = true, rootMotion = true, groundPound = true }

---@param self surefoot.Policy
---@param m surefoot.Motion
---@return number x, number y, number z, number length All zero if it keeps its direction.
local function wantedDirection(self, m)
  local mode = m:getMode()
  local role = WALL_ROLES[mode]
  if role then
    return m:heading(-(m:state(role, "x") or 0), -(m:state(role, "y") or 0), -(m:state(role, "z") or 0))
  elseif NO_TURNING[mode] then
    return 0, 0, 0, 0
  elseif self.toward == "look" then
    return m:heading(m.lookX, m.lookY, m.lookZ)
  end
  local x, y, z, input = m:heading(m.moveX, m.moveY, m.moveZ)
  -- In the air or in water, the velocity may be that of a ship or a current.
  if self.toward == "travel" and (COASTING[mode] or (mode == "ground" and input > 0)) then
    local vx, vy, vz, speed = m:heading(m.vx, m.vy, m.vz)
    if speed >= self.minSpeed then
      return vx, vy, vz, speed
    end
  end
  return x, y, z, input
end

---The direction that it has, made horizontal again, because `up` may have turned.
---@param m surefoot.Motion
---@param state table
---@return number x, number y, number z
local function presentDirection(m, state)
  local x, y, z, length = m:heading(state.x, state.y, state.z)
  if length == 0 then
    x, y, z, length = m:heading(m.lookX, m.lookY, m.lookZ)
  end
  if length == 0 then -- Any direction will do, so it takes X or Z, whichever is further from `up`.
    local takesX = math.abs(m.upX) <= math.abs(m.upZ)
    x, y, z = m:heading(takesX and 1 or 0, 0, takesX and 0 or 1)
  end
  return x, y, z
end

---The quaternion that takes the X, Y and Z axes to a, b and c. It starts from its largest part, to stay accurate.
---@param ax number
---@param ay number
---@param az number
---@param bx number
---@param by number
---@param bz number
---@param cx number
---@param cy number
---@param cz number
---@return number x, number y, number z, number w Of any length.
local function rotationTo(ax, ay, az, bx, by, bz, cx, cy, cz)
  if ax + by + cz > 0 then
    return bz - cy, cx - az, ay - bx, 1 + ax + by + cz
  elseif ax > by and ax > cz then
    return 1 + ax - by - cz, ay + bx, cx + az, bz - cy
  elseif by > cz then
    return ay + bx, 1 + by - ax - cz, bz + cy, cx - az
  end
  return cx + az, bz + cy, 1 + cz - ax - by, ay - bx
end

---Turns the state's rotation toward a quaternion, the short way round, by at most an angle.
---@param state table
---@param maxAngle number
---@param x number
---@param y number
---@param z number
---@param w number
local function easeRotation(state, maxAngle, x, y, z, w)
  local cosine = state.qx * x + state.qy * y + state.qz * z + state.qw * w
  local scale = (cosine < 0 and -1 or 1) / math.sqrt(x * x + y * y + z * z + w * w)
  local half, old, new = math.acos(math.min(cosine * scale, 1)), 0, scale
  if half > maxAngle / 2 then
    old, new = math.sin(half - maxAngle / 2) / math.sin(half), scale * math.sin(maxAngle / 2) / math.sin(half)
  end
  state.qx, state.qy = old * state.qx + new * x, old * state.qy + new * y
  state.qz, state.qw = old * state.qz + new * z, old * state.qw + new * w
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function face:tick(m, state, dt)
  local isFirst, ux, uy, uz = state.x == 0 and state.y == 0 and state.z == 0, m.upX, m.upY, m.upZ
  local x, y, z = presentDirection(m, state)
  local leftX, leftY, leftZ = uy * z - uz * y, uz * x - ux * z, ux * y - uy * x
  local angle, limit = m:groundTurn() + (m:state("rootMotion", "turned") or 0), self.turnRate * dt
  local wx, wy, wz, length = wantedDirection(self, m)
  if length > 0 then
    local wanted = math.atan(wx * leftX + wy * leftY + wz * leftZ, wx * x + wy * y + wz * z)
    angle = math.max(angle - limit, math.min(wanted, angle + limit))
  end
  if angle ~= 0 then
    local cos, sin = math.cos(angle), math.sin(angle)
    x, y, z = x * cos + leftX * sin, y * cos + leftY * sin, z * cos + leftZ * sin
    leftX, leftY, leftZ = uy * z - uz * y, uz * x - ux * z, ux * y - uy * x
  end
  state.x, state.y, state.z = x, y, z
  -- The rotation keeps up with the direction, and eases only a sudden change of `up`.
  local maxAngle = isFirst and math.huge or math.abs(angle) + limit
  easeRotation(state, maxAngle, rotationTo(leftX, leftY, leftZ, ux, uy, uz, x, y, z))
end

return face
