-- Swims inside a sensor, in the input direction, which may point up or down.
-- Holding "jump" rises, and at the surface "jump" leaps out.

-- These functions give the same bits on every system. A mod has no `require`, and its `math` has them already.
local math = require and require("surefoot.maths") or math

---@type surefoot.Policy
local swim = {
  name = "swim",
  role = "swim",
  phase = "mode",
  priority = 60,
  sensor = "water",
  speed = 3,
  drag = 5, -- per second: the gap to the target velocity shrinks as exp(-drag * t)
  buoyancy = 0.5, -- the speed at which it drifts up; negative sinks
  flow = 1, -- the fraction of the water's own velocity that carries it along
  wadeDepth = 0.5, -- it swims in water deeper than this fraction of its height
  floatDepth = 0.7, -- it floats with this fraction of its height under water
  jumpHeight = 0.6, -- how far above the surface a leap takes its foot
  limits = { drag = { 0.01, 1000 }, buoyancy = { -1e7, 1e7 }, wadeDepth = { 0, 1 }, floatDepth = { 0, 1 } },
  state = { active = false, leaping = false, immersion = 0 },
}

---Applies drag. It integrates the exponential exactly, so that any tick rate covers the same distance.
---@param m surefoot.Motion
---@param x number The target velocity.
---@param y number
---@param z number
---@param decay number The drag times the tick's length.
local function approach(m, x, y, z, decay)
  local atEnd = math.exp(-decay)
  local mean = atEnd < 1 and (1 - atEnd) / decay or 1
  local dx, dy, dz = m.vx - x, m.vy - y, m.vz - z
  m.vx, m.vy, m.vz = x + dx * mean, y + dy * mean, z + dz * mean
  m.dvx, m.dvy, m.dvz = m.dvx + dx * (atEnd - mean), m.dvy + dy * (atEnd - mean), m.dvz + dz * (atEnd - mean)
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param immersion number
---@param dt number
local function stroke(self, m, immersion, dt)
  local x, y, z, upward = m:split(m.moveX, m.moveY, m.moveZ)
  upward = m:held("jump") and 1 or upward
  local rise = upward * self.speed + (1 - math.abs(upward)) * self.buoyancy
  if immersion < 1 then
    -- A quarter of the drag damps it critically: it settles without bobbing.
    rise = math.min(rise, (immersion - self.floatDepth) * m:body("height") * self.drag / 4)
  end
  local flowX, flowY, flowZ, flowUp = m:split(m:sensorVelocity(self.sensor))
  rise = rise + self.flow * flowUp
  if rise > 0 then
    m:leaveGround()
  end
  x = x * self.speed + self.flow * flowX + rise * m.upX
  y = y * self.speed + self.flow * flowY + rise * m.upY
  z = z * self.speed + self.flow * flowZ + rise * m.upZ
  approach(m, x, y, z, self.drag * dt)
  m:claim("swim")
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function leap(self, m, state)
  local height = state.immersion * m:body("height") + self.jumpHeight
  m:setUpwardSpeed(m:speedToRise(height))
  m:leaveGround()
  m:emit("jump")
  state.active, state.leaping = false, true
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function swim:tick(m, state, dt)
  state.immersion = m:immersion(self.sensor)
  state.leaping = state.leaping and not m.grounded and m:upwardSpeed() > 0
  state.active = state.immersion > self.wadeDepth and not state.leaping and not m:isTaken()
  if not state.active then
    return
  end
  local wantsOut = m:consume("jump") or (m.onWall and m:held("jump"))
  if wantsOut and state.immersion < 1 then
    leap(self, m, state)
  else
    stroke(self, m, state.immersion, dt)
  end
end

return swim
