-- Adapts the input to slopes: gentle ones lower the horizontal speed, and steep ones cannot be climbed.
local sqrt = math.sqrt

---@type surefoot.Policy
local slope = {
  name = "slope",
  role = "slope",
  phase = "steer",
  priority = 30,
  keepSpeed = true, -- the same speed along the surface; false projects the input direction on it
  steep = "slide", -- "block" lets it stand on a steep face, and walk down or across
  launch = 1, -- the fraction of a ramp's climb that it keeps where the ramp ends in the air
  deflect = false, -- whether an edge that it brushes in the air throws it sideways
  limits = { steep = { "slide", "block" }, launch = { 0, 1 } },
}

---For walking on a plane in the input direction: the squared cosine of the climb's angle, and the height gained.
---@param m surefoot.Motion
---@param nx number
---@param ny number
---@param nz number
---@return number cosineSquared, number rise
local function climbOn(m, nx, ny, nz)
  local ux, uy, uz, x, y, z = m.upX, m.upY, m.upZ, m.moveX, m.moveY, m.moveZ
  local upward = x * ux + y * uy + z * uz
  local rise = upward - (x * nx + y * ny + z * nz) / (nx * ux + ny * uy + nz * uz)
  local horizontalSquared = x * x + y * y + z * z - upward * upward
  return horizontalSquared > 0 and horizontalSquared / (horizontalSquared + rise * rise) or 1, rise
end

---Clips the input against all touching faces at once, because sliding along one could turn it into another.
---@param m surefoot.Motion
local function removeUphillInput(m)
  local _, _, _, upward = m:split(m.moveX, m.moveY, m.moveZ)
  local x, y, z = m:slideAlong(m.moveX, m.moveY, m.moveZ)
  m.moveX, m.moveY, m.moveZ = x + upward * m.upX, y + upward * m.upY, z + upward * m.upZ
end

---@param m surefoot.Motion
local function walkOnSteep(m)
  local x, y, z = m:split(m.moveX, m.moveY, m.moveZ)
  local cosineSquared, rise = climbOn(m, m.steepX, m.steepY, m.steepZ)
  -- Uphill it pushes straight at the face, and the move keeps only what runs across.
  if rise > 0 then
    cosineSquared, rise = 1, 0
  end
  local speed = (m:setting("role:steering", "speed") or 0) * m.speedScale * sqrt(cosineSquared)
  m.vx, m.vy, m.vz = (x + rise * m.upX) * speed, (y + rise * m.upY) * speed, (z + rise * m.upZ) * speed
  m:skip("role:steering")
  m:skip("gravity")
end

-- An upward speed below this is rounding error.
local RISING_SPEED = 1e-9

---@param m surefoot.Motion
function slope:tick(m)
  m.climbSteep = false
  m.deflect = self.deflect
  m.launch = self.launch
  if m.grounded then
    local nx, ny, nz = m.normalX, m.normalY, m.normalZ
    if nx ~= m.upX or ny ~= m.upY or nz ~= m.upZ then
      local cosineSquared = climbOn(m, nx, ny, nz)
      m.speedScale = m.speedScale * (self.keepSpeed and sqrt(cosineSquared) or cosineSquared)
    end
  elseif m.onSteep and m:upwardSpeed() <= RISING_SPEED then
    if self.steep == "block" then
      walkOnSteep(m)
    else
      removeUphillInput(m)
    end
  end
end

return slope
