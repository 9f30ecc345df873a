-- What slopes do to the wish: gentle ones slow it, and steep ones cannot be climbed.

---@type surefoot.Policy
local slope = {
  name = "slope",
  keepSpeed = true, -- the same speed along the surface; false projects the wish on it
  steep = "slide", -- "block" lets it stand on a steep face, and walk down or across
  limits = { steep = { "slide", "block" } },
}

---The level part of the wish, and the height that it gains on a plane.
---@param m surefoot.Motion
---@param nx number
---@param ny number
---@param nz number
---@return number x, number y, number z, number rise
local function wishOn(m, nx, ny, nz)
  local ux, uy, uz, x, y, z = m.upX, m.upY, m.upZ, m.moveX, m.moveY, m.moveZ
  local upward = x * ux + y * uy + z * uz
  x, y, z = x - upward * ux, y - upward * uy, z - upward * uz
  return x, y, z, -(x * nx + y * ny + z * nz) / (nx * ux + ny * uy + nz * uz)
end

---The share of a speed along the surface that is level.
---@param x number
---@param y number
---@param z number
---@param rise number
---@return number
local function levelShare(x, y, z, rise)
  local squared = x * x + y * y + z * z
  return squared > 0 and math.sqrt(squared / (squared + rise * rise)) or 1
end

---@param m surefoot.Motion
local function removeUphillWish(m)
  local x, y, z = m:heading(m.steepX, m.steepY, m.steepZ)
  local uphill = math.min(m.moveX * x + m.moveY * y + m.moveZ * z, 0)
  m.moveX, m.moveY, m.moveZ = m.moveX - uphill * x, m.moveY - uphill * y, m.moveZ - uphill * z
end

---@param m surefoot.Motion
local function walkOnSteep(m)
  local x, y, z, rise = wishOn(m, m.steepX, m.steepY, m.steepZ)
  local speed = (m:setting("walk", "speed") or 0) * m.speedScale * levelShare(x, y, z, rise)
  m.vx, m.vy, m.vz = (x + rise * m.upX) * speed, (y + rise * m.upY) * speed, (z + rise * m.upZ) * speed
  m:skip("walk")
  m:skip("gravity")
end

-- A slower rise than this is rounding.
local RISING_SPEED = 1e-9

---@param m surefoot.Motion
function slope:tick(m)
  m.climbSteep = false
  if m.grounded then
    local x, y, z, rise = wishOn(m, m.normalX, m.normalY, m.normalZ)
    if rise ~= 0 then
      local share = levelShare(x, y, z, rise)
      m.speedScale = m.speedScale * (self.keepSpeed and share or share * share)
    end
  elseif m.onSteep and m:upwardSpeed() <= RISING_SPEED then
    removeUphillWish(m)
    if self.steep == "block" then
      walkOnSteep(m)
    end
  end
end

return slope
