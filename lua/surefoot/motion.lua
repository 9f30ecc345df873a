-- The table that policies read and write. A world has one, and fills it again for each character.
local check = require("surefoot.check")
local core = require("surefoot.core")
local neighbours = require("surefoot.neighbours")

check.internal()

local readBody, readBodyDetails = core.readBody, core.readBodyDetails

---@class surefoot.Motion
---@field vx number The velocity. It is relative to the ground, or to the world while in the air.
---@field vy number
---@field vz number
---@field ax number The acceleration during this tick.
---@field ay number
---@field az number
---@field dvx number Added to the end velocity without moving the body this tick.
---@field dvy number
---@field dvz number
---@field moveX number The input direction, which `walk` follows.
---@field moveY number
---@field moveZ number
---@field speedScale number Multiplies the speed of `walk`.
---@field traction number Multiplies the rates at which `walk` speeds up and brakes.
---@field climbSteep boolean Whether moving into a steep face may slide the body up it.
---@field deflect boolean Whether an edge that it brushes in the air may throw the body sideways.
---@field launch number The fraction of a ramp's climb that the body keeps at the ramp's lip.
---@field x number The position of the foot.
---@field y number
---@field z number
---@field upX number
---@field upY number
---@field upZ number
---@field lookX number
---@field lookY number
---@field lookZ number
---@field gravity number The strength of the world's gravity.
---@field grounded boolean
---@field normalX number The ground's normal. In the air, the ground's fields describe the last ground.
---@field normalY number
---@field normalZ number
---@field groundVX number
---@field groundVY number
---@field groundVZ number
---@field groundData any
---@field groundMaterial string?
---@field onSteep boolean Whether it touches a face that is too steep to stand on.
---@field steepX number That face's normal.
---@field steepY number
---@field steepZ number
---@field onWall boolean
---@field wallX number The wall's normal.
---@field wallY number
---@field wallZ number
---@field onCeiling boolean
---@field package _record surefoot.CharacterRecord The character that it is filled for.
---@field package _neighbours any[] What `findNeighbours` found last.
---@field package _neighbourCount integer
---@field package _hasMore boolean? False while the fields that `core.readBodyDetails` gives are known to be clear.
local Motion = {}

---Whether a button is down.
---@param name string
---@return boolean
function Motion:held(name)
  return self._record.input.held[name] == true
end

---Whether a button went down since the last tick.
---@param name string
---@return boolean
function Motion:pressed(name)
  return self._record.input.pressed[name] == true
end

---As `pressed`, and hides the press from later policies.
---@param name string
---@return boolean
function Motion:consume(name)
  local pressed = self._record.input.pressed
  if pressed[name] then
    pressed[name] = nil
    return true
  end
  return false
end

---@param name string
---@return number
function Motion:axis(name)
  return self._record.input.axes[name] or 0
end

---Puts the body in the air, with no ground snapping in this tick.
function Motion:leaveGround()
  self.grounded = false
end

---Stops a later policy from running in this tick.
---@param name string
function Motion:skip(name)
  local record = self._record
  if record.byName[name] then
    record.skipped[name], record.hasSkipped = true, true
  end
end

---For a policy that sets the whole velocity itself. It skips the policies that steer the body or apply gravity.
function Motion:takeOver()
  self:skip("slope")
  self:skip("walk")
  self:skip("quake")
  self:skip("gravity")
end

---Whether an earlier policy has skipped the one with this name in this tick.
---@param name string
---@return boolean
function Motion:skipped(name)
  return self._record.skipped[name] == true
end

---@param value any
---@return any
local function ifPlain(value)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" then
    return value
  end
  return nil
end

---A number, string or boolean among another policy's settings, or nil.
---@param policyName string
---@param key string
---@return any
function Motion:setting(policyName, key)
  local policy = self._record.byName[policyName]
  return ifPlain(policy and policy[key])
end

---A number, string or boolean in another policy's state, or nil.
---@param policyName string
---@param key string
---@return any
function Motion:state(policyName, key)
  local policy = self._record.byName[policyName]
  return ifPlain(policy and policy.state[key])
end

local BODY_GETTERS = {
  shape = "getShape",
  radius = "getRadius",
  height = "getHeight",
  skin = "getSkin",
  stepHeight = "getStepHeight",
  snapDistance = "getSnapDistance",
  maxSlope = "getMaxSlope",
  mass = "getMass",
}

---One of the controller's settings.
---@param key "shape"|"radius"|"height"|"skin"|"stepHeight"|"snapDistance"|"maxSlope"|"mass"
---@return any
function Motion:body(key)
  local character = self._record.character
  return character[BODY_GETTERS[key] or core.failKey("the body", BODY_GETTERS, key)](character)
end

---This tick's displacement so far. The active part is known only after the move, so only in the hooks.
---@param part? "recovery"|"carry"|"active"
---@return number x, number y, number z
function Motion:displacement(part)
  return self._record.character:getDisplacement(part)
end

---The horizontal part of a vector (across `up`), and its component along `up`.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z, number upward
function Motion:split(x, y, z)
  local ux, uy, uz = self.upX, self.upY, self.upZ
  local upward = x * ux + y * uy + z * uz
  return x - upward * ux, y - upward * uy, z - upward * uz, upward
end

-- A vector shorter than this is rounding error, and has no direction.
local MIN_LENGTH = 1e-9

---The direction and length of a vector's horizontal part. All are zero if it has none.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z, number length
function Motion:heading(x, y, z)
  x, y, z = self:split(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  if length < MIN_LENGTH then
    return 0.0, 0.0, 0.0, 0.0
  end
  return x / length, y / length, z / length, length
end

---The velocity along `up`.
---@return number
function Motion:upwardSpeed()
  return self.vx * self.upX + self.vy * self.upY + self.vz * self.upZ
end

---Sets the velocity along `up`, and keeps the rest.
---@param speed number
function Motion:setUpwardSpeed(speed)
  local x, y, z = self:split(self.vx, self.vy, self.vz)
  self.vx, self.vy, self.vz = x + speed * self.upX, y + speed * self.upY, z + speed * self.upZ
end

---The upward speed that is needed to reach a height, given the `rise` setting of the `gravity` policy.
---@param height number
---@return number
function Motion:speedToRise(height)
  return math.sqrt(2 * self.gravity * (self:setting("gravity", "rise") or 1) * height)
end

---Converts a point from the ground's frame to world space. In the air it uses the last ground. Nil if there is none.
---@param x number
---@param y number
---@param z number
---@return number? x, number y, number z
function Motion:groundToWorld(x, y, z)
  return core.groundToWorld(self._record.character, x, y, z)
end

---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param mask? integer If it is left out, the ray sees what the body would meet.
---@return number? fraction, number px, number py, number pz, number nx, number ny, number nz, string? material
function Motion:raycast(x, y, z, dx, dy, dz, mask)
  return core.characterRaycast(self._record.character, x, y, z, dx, dy, dz, mask)
end

---Takes `shape, x, y, z, dx, dy, dz [, mask]`. Without the shape, it sweeps the body from a foot position.
---@param ... any
---@return number? fraction, number px, number py, number pz, number nx, number ny, number nz, string? material
function Motion:sweep(...)
  return core.characterSweep(self._record.character, ...)
end

---Whether the body would overlap nothing with its foot there.
---@param x number
---@param y number
---@param z number
---@return boolean
function Motion:fits(x, y, z)
  return self._record.character:fits(x, y, z)
end

---Returns false, and changes nothing, if there is no room.
---@param height number
---@param radius? number
---@param anchor? surefoot.Anchor
---@return boolean
function Motion:resize(height, radius, anchor)
  local character = self._record.character
  local hasRoom = character:resize(height, radius, anchor)
  self.x, self.y, self.z = character:getPosition()
  self.grounded = self.grounded and character:isGrounded()
  return hasRoom
end

---Whether the body is in a sensor that has this name.
---@param name string
---@return boolean
function Motion:inSensor(name)
  return core.inSensor(self._record.character, name)
end

---How far up the body's axis a sensor with this name reaches: from 0 at the foot to 1 at its height or above.
---@param name string
---@return number
function Motion:immersion(name)
  return core.immersion(self._record.character, name)
end

---How far above the foot the sensors with this name end, over the square that the body stands in. It is `math.huge` if
---one reaches the head, and nil if there is none down to a radius below the foot.
---@param name string
---@return number?
function Motion:sensorTop(name)
  return core.sensorTop(self._record.character, name)
end

---How much of a horizontal displacement keeps the body's axis over ground, and the direction in which that ends.
---@param dx number
---@param dy number
---@param dz number
---@param drop number Ground that is further down does not count.
---@param overhang? number How far the axis may pass an edge: 0.
---@return "clear"|"ledge"|"air" result, number dx, number dy, number dz, number alongX, number alongY, number alongZ
function Motion:stopAtLedge(dx, dy, dz, drop, overhang)
  return core.stopAtLedge(self._record.character, dx, dy, dz, drop, overhang)
end

---The horizontal part of a vector, clipped so that it goes into none of the last tick's walls and steep faces.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function Motion:slideAlong(x, y, z)
  return core.slideAlong(self._record.character, x, y, z)
end

---Finds the nearest controllers whose gap to the body is at most `range`, and returns how many there are.
---@param range number
---@param limit? integer At most this many, from 1 to 32. The default is 8.
---@return integer
function Motion:findNeighbours(range, limit)
  self._neighbourCount = neighbours.find(self._neighbours, self._record.character, range, limit)
  return self._neighbourCount
end

---The body of a neighbour that was found. The first is the nearest. The normal points from it to this body.
---@param i integer
---@return number gap, number x, number y, number z, number nx, number ny, number nz
---@return number radius, number height, boolean isOlder
function Motion:neighbour(i)
  return neighbours.body(self._neighbours, self._neighbourCount, i)
end

---A neighbour's velocity in the world, and the input direction in which it wants to go.
---@param i integer
---@return number vx, number vy, number vz, number moveX, number moveY, number moveZ
function Motion:neighbourMotion(i)
  return neighbours.motion(self._neighbours, self._neighbourCount, i)
end

local motion = {}

---@return surefoot.Motion
function motion.new()
  local m = core.newMotion()
  for name, method in pairs(Motion) do
    m[name] = method
  end
  m._neighbours = neighbours.newList()
  return m
end

-- Each statement has one assignment, here and below, because a constant then costs one VM instruction and not two.
---Resets the fields that `core.readBodyDetails` gives.
---@param m surefoot.Motion
local function clearRareFields(m)
  m.groundData = nil
  m.groundMaterial = nil
  m.groundVX = 0.0
  m.groundVY = 0.0
  m.groundVZ = 0.0
  m.steepX = 0.0
  m.steepY = 0.0
  m.steepZ = 0.0
  m.wallX = 0.0
  m.wallY = 0.0
  m.wallZ = 0.0
  m.onSteep = false
  m.onWall = false
  m.onCeiling = false
end

---Fills in everything for one character. Returns false if it has been destroyed.
---@param m surefoot.Motion
---@param record surefoot.CharacterRecord
---@return boolean
function motion.fill(m, record)
  local hasMore
  -- stylua: ignore
  hasMore, m.grounded, m.gravity, m.x, m.y, m.z, m.vx, m.vy, m.vz, m.upX, m.upY, m.upZ,
    m.normalX, m.normalY, m.normalZ = readBody(record.character)
  -- Most characters stand on plain, still ground and touch nothing else. They are spared the second call.
  if hasMore then
    -- stylua: ignore
    m.groundData, m.groundMaterial, m.groundVX, m.groundVY, m.groundVZ, m.steepX, m.steepY, m.steepZ,
      m.wallX, m.wallY, m.wallZ, m.onSteep, m.onWall, m.onCeiling = readBodyDetails(record.character)
  elseif m._hasMore ~= false then
    clearRareFields(m)
  end
  local input = record.input
  m.moveX, m.moveY, m.moveZ = input.moveX, input.moveY, input.moveZ
  m.lookX, m.lookY, m.lookZ = input.lookX, input.lookY, input.lookZ
  m.ax = 0.0
  m.ay = 0.0
  m.az = 0.0
  m.dvx = 0.0
  m.dvy = 0.0
  m.dvz = 0.0
  m.speedScale = 1.0
  m.traction = 1.0
  m.climbSteep = true
  m.deflect = true
  m.launch = 1.0
  m._neighbourCount = 0
  m._hasMore = hasMore
  m._record = record
  return hasMore ~= nil
end

return motion
