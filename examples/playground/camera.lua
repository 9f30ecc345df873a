-- A camera at the hero's eyes, or on a boom behind them. It sweeps a ball to its place, so it stays out of walls.
-- Its yaw and pitch are measured in a frame whose +Y is the hero's `up`, so it works on planets and walls too.
local Stage = require("stage")
local rotation = require("rotation")
local surefoot = require("surefoot")
local vector = require("vector")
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
local HEIGHT_RATE, BOOM_RATE, FRAME_RATE = 10, 4, 10
local FASTEST_TIP = 6 -- radians per second, as it follows `up`
local OVERTURNED = -0.5 -- the cosine of a change of `up` that turns the hero upside down

local Camera = {}
Camera.__index = Camera

function Camera.new(world, hero)
  local camera = setmetatable({ world = world, hero = hero, isFirstPerson = false }, Camera)
  camera:reset()
  return camera
end

-- Both are optional. `pitch` is for third person.
function Camera:reset(pitch, yaw)
  self.yaw, self.pitch = yaw or 0, self.isFirstPerson and 0 or pitch or BOOM_PITCH
  self.boom = self.isFirstPerson and 0 or BOOM_LENGTH
  self.frame = rotation.stand(rotation.NONE, { self.hero:getUp() })
  self.drawnFrame = self.frame
  self:holdAt(self.hero:getHeight(), self.frame)
  self:update(0, 1)
end

-- Takes the view of a camera that followed another hero.
function Camera:takeOver(old)
  self.isFirstPerson, self.yaw, self.pitch, self.boom = old.isFirstPerson, old.yaw, old.pitch, old.boom
  self.drawnFrame = old.drawnFrame
  self:holdAt(old.height, old.frame)
  self:update(0, 1)
end

-- `height` is the hero's, as the camera has smoothed it.
function Camera:holdAt(height, frame)
  self.height, self.lastHeight, self.heroHeight, self.lastTurn = height, height, self.hero:getHeight(), 0
  self.frame = frame
end

function Camera:turn(yaw, pitch)
  self.yaw, self.pitch = self.yaw + yaw, math.min(math.max(self.pitch + pitch, -MAX_PITCH), MAX_PITCH)
end

-- A direction along the hero's ground, from its parts to the right of the view and ahead.
function Camera:toWorld(right, up, ahead)
  local sin, cos = math.sin(self.yaw), math.cos(self.yaw)
  return rotation.apply(self.frame, { right * cos - ahead * sin, up, -right * sin - ahead * cos })
end

function Camera:getLook()
  return self:toWorld(0, math.sin(self.pitch), math.cos(self.pitch))
end

-- When the hero turns upside down, the frame rolls over sideways, so that ahead is still ahead.
function Camera:followUp()
  local up = { self.hero:getUp() }
  if vector.dot(self:toWorld(0, 1, 0), up) < OVERTURNED then
    self.frame = rotation.combine(rotation.about(self:toWorld(0, 0, 1), math.pi), self.frame)
  end
  self.frame = rotation.stand(self.frame, up)
end

-- A crouch shortens the body at once. The camera stays where it was, and catches up.
function Camera:tick(dt)
  local hero = self.hero
  local height = hero:getHeight()
  if height ~= self.heroHeight then
    -- A crouch in the air may lift the feet.
    self.height = self.height - vector.dot({ hero:getDisplacement("recovery") }, { hero:getUp() })
  end
  local lag = (height - self.height) * math.exp(-HEIGHT_RATE * dt)
  self.lastHeight, self.heroHeight = self.height, height
  self.height = height - math.min(math.max(lag, -MAX_LAG), MAX_LAG)
  self.lastTurn = self.isFirstPerson and self.hero:getGroundTurn() or 0
  self.yaw = self.yaw + self.lastTurn
  self:followUp()
end

-- How far the ball can go along a unit direction, up to `distance`.
function Camera:freeDistance(from, direction, distance)
  local dx, dy, dz = unpack(vector.scale(direction, distance))
  local hit, fraction = self.world:sweep(BALL, from[1], from[2], from[3], dx, dy, dz, Stage.SCENERY_LAYER)
  return hit and math.max(fraction * distance - CLEARANCE, 0) or distance
end

-- The place at the hero's eyes, or above them, that the boom turns about.
function Camera:findPivot(fraction)
  local hero = self.hero
  local foot, up, radius = { hero:getRenderPosition() }, { hero:getUp() }, hero:getRadius()
  local height = self.lastHeight + (self.height - self.lastHeight) * fraction
  -- The eyes ease over steps, and the body does not.
  height = height + vector.dot(vector.between(foot, { hero:getSmoothPosition() }), up)
  local middle = math.max(hero:getHeight() / 2, radius)
  local rise = height - EYES_BELOW_TOP + BOOM_LIFT * self.boom / BOOM_LENGTH - middle
  -- It rises from the middle, because a sudden change of `up` turns the body about that point.
  local from, way = vector.add(foot, up, middle), rotation.apply(self.drawnFrame, { 0, rise < 0 and -1 or 1, 0 })
  return vector.add(from, way, self:freeDistance(from, way, math.abs(rise)))
end

function Camera:easeFrame(frameTime)
  local angle = math.max(rotation.angleBetween(self.drawnFrame, self.frame), 1e-6)
  local fraction = math.min(1 - math.exp(-FRAME_RATE * frameTime), FASTEST_TIP * frameTime / angle)
  self.drawnFrame = rotation.blend(self.drawnFrame, self.frame, fraction)
end

-- Once per frame. `fraction` is how far the frame is from the last tick's start to its end.
function Camera:update(frameTime, fraction)
  self:easeFrame(frameTime)
  local eye = view.new(self:findPivot(fraction), self.yaw - self.lastTurn * (1 - fraction), self.pitch)
  view.turn(eye, self.drawnFrame)

  -- The boom shortens instantly at a wall, and grows back slowly.
  local room = self:freeDistance(eye.position, vector.scale(eye.forward, -1), self.isFirstPerson and 0 or BOOM_LENGTH)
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
