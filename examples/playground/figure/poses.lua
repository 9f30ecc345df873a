-- The robot's pose in each mode, and the short motions that events add to it.
local actions = require("actions")
local rotation = require("rotation")
local vector = require("vector")

local FULL_SWING_SPEED = 4
local FLIP_TIME, SQUASH_TIME, HARD_LANDING_SPEED = 0.4, 0.25, 20

local poses = {}

-- Lengths are in metres, and angles in radians.
function poses.rest(character)
  return {
    length = character:getHeight(), -- from the soles to the top of the head
    height = character:getHeight(), -- of the body that it is drawn in
    lean = 0, -- forward
    tilt = 0, -- to its right
    shift = 0, -- to its left
    handOut = 0.1, -- from the side of the body
    handUp = 0.45, -- as a fraction of `length`
    handAhead = 0,
    footUp = 0,
    footAhead = 0,
    walk = 0, -- how far the limbs swing forward and back
    climb = 0, -- how far they swing up and down
  }
end

local function stateOf(figure, name)
  return figure.character:getPolicyState(name) or {}
end

-- A policy's x, y and z, as the figure sees them: +X is its left, and +Z is ahead.
local function seenDirection(figure, state)
  return rotation.undo(figure.facing, { state.x or 0, state.y or 0, state.z or 0 })
end

local function seenVelocity(figure)
  return rotation.undo(figure.facing, { figure.character:getRelativeVelocity() })
end

local function clamp(value, low, high)
  return math.min(math.max(value, low), high)
end

-- Each gives what differs from the pose at rest.
local MODES = {}

function MODES.ground(figure)
  local isSkidding = stateOf(figure, "footsteps").isWalking == false
  local pace = isSkidding and 0 or math.min(figure.speed / FULL_SWING_SPEED, 1)
  return { walk = pace, lean = 0.025 * pace * clamp(seenVelocity(figure)[3], -6, 10) }
end

function MODES.air(figure)
  local falling = clamp(0.5 - seenVelocity(figure)[2] / 12, 0, 1)
  return { handUp = 0.6 + 0.25 * falling, handOut = 0.2, footUp = 0.12 * (1 - falling), walk = 0.3 }
end

function MODES.dash()
  return { lean = 0.9, handUp = 0.4, handAhead = -0.35, footAhead = -0.15 }
end

function MODES.hang(figure)
  return { handUp = 1.03, handOut = -0.08, handAhead = 0.46, walk = 0.15 * math.min(figure.speed, 1) }
end

-- The hands stay on the edge while the body rises past it.
function MODES.mantle(figure)
  local state = stateOf(figure, "ledgeGrab")
  local edge = clamp(((state.depth or 0) - (state.climbed or 0)) / figure.pose.length, 0, 1)
  return { handUp = math.max(edge, 0.2), handOut = 0, handAhead = 0.46, lean = 0.45 * (1 - edge), footUp = 0.1 }
end

function MODES.ladder()
  return { handUp = 0.75, handOut = 0, handAhead = 0.28, footAhead = 0.18, footUp = 0.05, climb = 1 }
end

-- The feet are on the wall, and the head is away from it.
function MODES.wallRun(figure)
  local away = seenDirection(figure, stateOf(figure, "wallRun"))[1]
  return { tilt = -0.5 * away, shift = 0.22 * away, lean = 0.2, walk = 1, handUp = 0.55 }
end

-- It lies back along the slope.
function MODES.slide(figure)
  local _, rise, ahead = unpack(seenVelocity(figure))
  return { length = 1.6, lean = -1.2 - math.atan2(rise, math.abs(ahead)), handUp = 0.65, handOut = 0.2 }
end

function MODES.groundPound()
  return { length = 1.1, handUp = 1, handOut = 0.15, footAhead = 0.3, footUp = 0.15 }
end

function MODES.rootMotion()
  return { length = 1, height = 1, handUp = 0.5, handOut = 0, handAhead = 0.25, footAhead = 0.2, footUp = 0.12 }
end

function MODES.stun(figure)
  return { lean = -0.45, tilt = 0.25 * math.sin(18 * figure.time), handUp = 0.8, handOut = 0.3, footAhead = 0.2 }
end

-- It hangs in line with the rope.
function MODES.swing(figure)
  local centre = rotation.undo(figure.facing, { figure.character:getCenter() })
  local x, y, z = unpack(vector.unit(vector.between(centre, seenDirection(figure, stateOf(figure, "grapple")))))
  local lean = math.atan2(z, math.abs(y))
  return { lean = lean, tilt = -math.asin(clamp(x, -1, 1)), handUp = 1.08, handOut = -0.28, footAhead = 0.12 }
end

function MODES.swim(figure)
  local effort = math.min(vector.length({ figure.character:getMove() }), 1)
  local stroke = 0.15 * math.sin(6 * figure.time)
  return { lean = 0.4 * effort, handUp = 0.7 + stroke * effort, handOut = 0.25 + stroke, walk = 0.5 }
end

function MODES.fly(figure)
  return { lean = clamp(0.13 * seenVelocity(figure)[3], -0.4, 1.3), handUp = 0.7, handOut = 0.4 }
end

-- A mod may have a mode of its own.
function poses.choose(figure)
  local pose = poses.rest(figure.character)
  for key, value in pairs((MODES[figure.character:getMode()] or MODES.air)(figure)) do
    pose[key] = value
  end
  return pose
end

-- The angle of a somersault.
function poses.flip(figure)
  local events, time, mode = figure.events, figure.time, figure.character:getMode()
  local turns
  if mode == "rootMotion" then
    turns = events:progress("mode", time, actions.ROLL_TIME)
  elseif mode == "groundPound" then
    turns = events:progress("mode", time, (figure.character:getPolicy("groundPound") or {}).windup or 0)
  elseif mode == "air" then
    turns = events:progress("airJump", time, FLIP_TIME)
  end
  return 2 * math.pi * (turns or 0)
end

-- A jump stretches the body, and a landing squashes it. This multiplies its length.
function poses.stretch(figure)
  local events, time = figure.events, figure.time
  local landed, speed = events:progress("land", time, SQUASH_TIME)
  local jumped = events:progress("jump", time, SQUASH_TIME) or events:progress("wallJump", time, SQUASH_TIME)
  if jumped and not (landed and landed < jumped) then
    return 1 + 0.15 * math.sin(math.pi * jumped)
  end
  return landed and 1 - 0.4 * math.min(speed / HARD_LANDING_SPEED, 1) * math.sin(math.pi * math.sqrt(landed)) or 1
end

return poses
