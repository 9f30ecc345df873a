-- Swims inside a sensor, along the whole wish. Holding "jump" rises, and at the surface "jump" leaps out.

---@type surefoot.Policy
local swim = {
  name = "swim",
  sensor = "water",
  speed = 3,
  drag = 5, -- a second: the velocity closes on the wish as exp(-drag * t)
  buoyancy = 0.5, -- the speed at which it drifts up; negative sinks
  wadeDepth = 0.5, -- shares of its height: it swims in deeper water than this
  floatDepth = 0.7, -- and floats with this much under
  jumpHeight = 0.6, -- how far above the surface a leap takes its foot
  limits = { drag = { 0.01, 1000 }, buoyancy = { -1e7, 1e7 }, wadeDepth = { 0, 1 }, floatDepth = { 0, 1 } },
  state = { active = false, leaping = false, immersion = 0 },
}

---Follows the exponential exactly, so that any tick rate covers the same distance.
---@param m surefoot.Motion
---@param x number The velocity that it tends to.
---@param y number
---@param z number
---@param decay number The drag times the tick's length.
local function closeOn(m, x, y, z, decay)
  local ending = math.exp(-decay)
  local mean = ending < 1 and (1 - ending) / decay or 1
  local dx, dy, dz = m.vx - x, m.vy - y, m.vz - z
  m.vx, m.vy, m.vz = x + dx * mean, y + dy * mean, z + dz * mean
  m.dvx, m.dvy, m.dvz = m.dvx + dx * (ending - mean), m.dvy + dy * (ending - mean), m.dvz + dz * (ending - mean)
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
  if rise > 0 then
    m:leaveGround()
  end
  x, y, z = x * self.speed + rise * m.upX, y * self.speed + rise * m.upY, z * self.speed + rise * m.upZ
  closeOn(m, x, y, z, self.drag * dt)
  m:takeOver()
end

---@param self surefoot.Policy
---@param m surefoot.Motion
---@param state table
local function leap(self, m, state)
  local height = state.immersion * m:body("height") + self.jumpHeight
  m:setUpwardSpeed(m:speedToRise(height))
  m:leaveGround()
  state.active, state.leaping = false, true
end

---@param m surefoot.Motion
---@param state table
---@param dt number
function swim:tick(m, state, dt)
  state.immersion = m:immersion(self.sensor)
  state.leaping = state.leaping and not m.grounded and m:upwardSpeed() > 0
  state.active = state.immersion > self.wadeDepth and not state.leaping and not m:skipped("gravity")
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
