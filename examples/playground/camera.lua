-- A camera at the hero's eyes, or on a boom behind them. It sweeps a ball to its place, so it stays out of walls.
local Stage = require("stage")
local surefoot = require("surefoot")
local view = require("view")

local BALL = surefoot.newSphere(0.18) -- wider than the near plane, narrower than the hero
local CLEARANCE = 0.01
local FIELD_OF_VIEW = math.rad(58)
local MAX_PITCH = math.rad(85)
local EYES_BELOW_TOP = 0.2
local BOOM_LENGTH, BOOM_PITCH = 6.5, math.rad(-18)
local BOOM_LIFT = 0.6 -- above the eyes, to see over the hero
local HERO_HIDDEN, HERO_SOLID = 0.7, 2 -- the boom's lengths at which the hero is invisible, and fully drawn
local MAX_LAG = 0.9 -- the most that the smoothed height may differ from the real one
-- The rates, per second, at which a sudden change is smoothed out.
local HEIGHT_RATE, BOOM_RATE = 10, 4

local Camera = {}
Camera.__index = Camera

function Camera.new(world, hero)
  local camera = setmetatable({ world = world, hero = hero, isFirstPerson = false }, Camera)
  camera:reset()
  return camera
end

function Camera:reset()
  self.yaw, self.pitch = 0, self.isFirstPerson and 0 or BOOM_PITCH
  self.boom = self.isFirstPerson and 0 or BOOM_LENGTH
  self:holdAt(self.hero:getHeight())
end

-- `height` is the hero's, as the camera has smoothed it.
function Camera:holdAt(height)
  self.height, self.lastHeight, self.heroHeight, self.lastTurn = height, height, self.hero:getHeight(), 0
end

function Camera:turn(yaw, pitch)
  self.yaw, self.pitch = self.yaw + yaw, math.min(math.max(self.pitch + pitch, -MAX_PITCH), MAX_PITCH)
end

-- A crouch shortens the body at once. The camera stays where it was, and catches up.
function Camera:tick(dt)
  local hero = self.hero
  local height = hero:getHeight()
  if height ~= self.heroHeight then
    self.height = self.height - select(2, hero:getDisplacement("recovery")) -- a crouch in the air may lift the feet
  end
  local lag = (height - self.height) * math.exp(-HEIGHT_RATE * dt)
  self.lastHeight, self.heroHeight = self.height, height
  self.height = height - math.min(math.max(lag, -MAX_LAG), MAX_LAG)
  self.lastTurn = self.isFirstPerson and self.hero:getGroundTurn() or 0
  self.yaw = self.yaw + self.lastTurn
end

-- How far the ball can go along a unit direction, up to `distance`.
function Camera:freeDistance(from, x, y, z, distance)
  local dx, dy, dz = x * distance, y * distance, z * distance
  local hit, fraction = self.world:sweep(BALL, from[1], from[2], from[3], dx, dy, dz, Stage.SCENERY_LAYER)
  return hit and math.max(fraction * distance - CLEARANCE, 0) or distance
end

-- Once per frame. `fraction` is how far the frame is from the last tick's start to its end.
function Camera:update(frameTime, fraction)
  local hero = self.hero
  local height = self.lastHeight + (self.height - self.lastHeight) * fraction
  local x, y, z = hero:getRenderPosition()
  height = height + select(2, hero:getSmoothPosition()) - y -- The eyes ease over steps, and the knees do not.
  local knees = hero:getRadius()
  local eye = view.new({ x, y + knees, z }, self.yaw - self.lastTurn * (1 - fraction), self.pitch)
  local lift = BOOM_LIFT * self.boom / BOOM_LENGTH
  local rise = math.max(height - EYES_BELOW_TOP + lift - knees, 0)
  eye.position[2] = y + knees + self:freeDistance(eye.position, 0, 1, 0, rise)

  -- The boom shortens instantly at a wall, and grows back slowly.
  local wanted, forward = self.isFirstPerson and 0 or BOOM_LENGTH, eye.forward
  local room = self:freeDistance(eye.position, -forward[1], -forward[2], -forward[3], wanted)
  self.boom = math.min(self.boom + (room - self.boom) * (1 - math.exp(-BOOM_RATE * frameTime)), room)
  view.shift(eye, "forward", -self.boom)
  self.eye = eye
end

-- The hero fades as the camera comes near.
function Camera:getHeroOpacity()
  return math.min(math.max((self.boom - HERO_HIDDEN) / (HERO_SOLID - HERO_HIDDEN), 0), 1)
end

function Camera:getView(width, height)
  local zoom = 1 / math.tan(FIELD_OF_VIEW / 2)
  self.eye.zoom = { zoom * height / width, zoom }
  return self.eye
end

return Camera
