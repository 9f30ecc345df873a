-- How a character is shown: which way it faces, its pose, and the marks that its events leave.
local Events = require("figure.events")
local addEffects = require("figure.effects")
local addRobot = require("figure.robot")
local addRope = require("figure.rope")
local poses = require("figure.poses")
local rotation = require("rotation")
local vector = require("vector")

local TURN_RATE, POSE_RATE = 14, 20
local STRIDE = 1.2 -- for a character with no `footsteps` policy
local FACING_AWAY = rotation.about(vector.Y, math.pi) -- The robot is modelled to face +Z.

local Figure = {}
Figure.__index = Figure

function Figure.new(character, colour)
  local figure = { character = character, colour = colour, events = Events.new(), steps = 0, lastSteps = 0, speed = 0 }
  figure.facing, figure.lastFacing, figure.pose = FACING_AWAY, FACING_AWAY, poses.rest(character)
  setmetatable(figure, Figure):update(0, 0, 1)
  return figure
end

-- Turns it at once to face away from a camera with this yaw.
function Figure:faceAway(yaw)
  self.facing = rotation.combine(rotation.about(vector.Y, yaw), FACING_AWAY)
  self.lastFacing = self.facing
end

-- From the character's "event" callback.
function Figure:hear(name, value, time)
  local character = self.character
  local ground = character:getGround()
  self.events:add({
    name = name,
    value = value,
    time = time,
    foot = { character:getPosition() },
    facing = rotation.stand(self.facing, { (ground and character.getGroundNormal or character.getUp)(character) }),
    isLeft = (character:getPolicyState("footsteps") or {}).isLeft,
  })
end

-- With no `face` policy, it turns toward the input. A walker is steered by its policies, so it has no input to face.
function Figure:turnByItself(dt)
  local character = self.character
  local facing, wanted = rotation.stand(self.facing, { character:getUp() }), { character:getMove() }
  if vector.length(wanted) == 0 and self.speed > 0.5 then
    wanted = { character:getRelativeVelocity() }
  end
  local x, _, z = unpack(rotation.undo(facing, wanted))
  local turn = x * x + z * z > 1e-6 and math.atan2(x, z) * math.min(TURN_RATE * dt, 1) or 0
  return rotation.combine(facing, rotation.about(vector.Y, turn + character:getGroundTurn()))
end

-- The walk cycle, in steps. A foot comes down at each whole number, and it is the left one at the odd numbers.
function Figure:countSteps(dt)
  local character = self.character
  local state, policy = character:getPolicyState("footsteps"), character:getPolicy("footsteps")
  if character:getMode() == "ground" and state and state.distance then
    return (state.isLeft and 1 or 0) + state.distance / policy.stride
  end
  return (self.steps + self.speed * dt / STRIDE) % 2
end

function Figure:tick(dt)
  local character = self.character
  local face = character:getPolicyState("face") or {}
  local hasFace = face.qw and (face.x ~= 0 or face.y ~= 0 or face.z ~= 0) -- It has none before its first tick.
  self.speed = vector.length({ character:getRelativeVelocity() })
  self.lastFacing, self.lastSteps = self.facing, self.steps
  self.facing = hasFace and { face.qx, face.qy, face.qz, face.qw } or self:turnByItself(dt)
  self.steps = self:countSteps(dt)
end

-- Once per frame. `fraction` is how far the frame is from the last tick's start to its end.
function Figure:update(frameTime, time, fraction)
  local ease = 1 - math.exp(-POSE_RATE * frameTime)
  self.time, self.drawnFacing = time, rotation.blend(self.lastFacing, self.facing, fraction)
  self.cycle = math.pi * (self.lastSteps + ((self.steps - self.lastSteps + 1) % 2 - 1) * fraction)
  local wanted = poses.choose(self)
  for key, value in pairs(self.pose) do
    self.pose[key] = value + (wanted[key] - value) * ease
  end
end

function Figure:addProps(props, opacity)
  local hand = addRobot(props, self, opacity)
  addRope(props, self.character, hand)
  addEffects(props, self)
end

return Figure
