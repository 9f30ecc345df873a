-- Turns the wish into level velocity.
local sqrt = math.sqrt

---@type surefoot.Policy
local walk = {
  name = "walk",
  speed = 5,
  acceleration = 50, -- math.huge is at once
  braking = 50,
  airControl = 0.4, -- the share of the acceleration that it has in the air
  limits = { acceleration = { 0, math.huge }, braking = { 0, math.huge }, airControl = { 0, 1 } },
}

-- A shorter wish than this is what rounding leaves of none.
local LEAST_WISH = 1e-9

---Changes the velocity by up to (x, y, z) at a steady rate, so that any tick rate covers the same distance.
---@param m surefoot.Motion
---@param x number
---@param y number
---@param z number
---@param rate number
---@param dt number
local function approach(m, x, y, z, rate, dt)
  local length = sqrt(x * x + y * y + z * z)
  if length > rate * dt then
    local scale = rate / length
    m.ax, m.ay, m.az = m.ax + x * scale, m.ay + y * scale, m.az + z * scale
  elseif length > 0 and rate * dt > 0 then
    -- It gets there within the tick, and on average lags by this share of the change.
    local lag = length / (2 * rate * dt)
    m.vx, m.vy, m.vz = m.vx + x * (1 - lag), m.vy + y * (1 - lag), m.vz + z * (1 - lag)
    m.dvx, m.dvy, m.dvz = m.dvx + x * lag, m.dvy + y * lag, m.dvz + z * lag
  end
end

---@param m surefoot.Motion
---@param dt number
function walk:tick(m, _, dt)
  local ux, uy, uz, x, y, z, vx, vy, vz = m.upX, m.upY, m.upZ, m.moveX, m.moveY, m.moveZ, m.vx, m.vy, m.vz
  local wishUp, velocityUp = x * ux + y * uy + z * uz, vx * ux + vy * uy + vz * uz
  x, y, z = x - wishUp * ux, y - wishUp * uy, z - wishUp * uz
  vx, vy, vz = vx - velocityUp * ux, vy - velocityUp * uy, vz - velocityUp * uz
  local wish, speed, traction = sqrt(x * x + y * y + z * z), self.speed * m.speedScale, m.traction
  if traction <= 0 then
    return
  elseif m.grounded then
    local rate = wish > LEAST_WISH and self.acceleration or self.braking
    approach(m, x * speed - vx, y * speed - vy, z * speed - vz, rate * traction, dt)
  elseif wish > LEAST_WISH and self.airControl > 0 then
    x, y, z = x / wish, y / wish, z / wish
    local along = vx * x + vy * y + vz * z
    local wanted = math.max(along, wish * speed)
    -- Steering takes away the speed across the wish, but not a slide down a steep face.
    if m.onSteep then
      vx, vy, vz = x * along, y * along, z * along
    end
    local rate = self.acceleration * self.airControl * traction
    approach(m, x * wanted - vx, y * wanted - vy, z * wanted - vz, rate, dt)
  end
end

return walk
