-- The rules of the game. A prediction is right only if the server and the client both play by them.
local level = require("level")
local surefoot = require("surefoot")

local rules = {
  TICK_RATE = 60,
  MAX_PLAYERS = 8,
  RADIUS = 0.4,
  HEIGHT = 1.8,
  GUN_HEIGHT = 1.2,
  RELOAD_TICKS = 30,
  NO_INPUT = { x = 0, z = 0, aim = 0, jump = false, fire = false, viewDelay = 0 },
}
rules.DT = 1 / rules.TICK_RATE

local LAYER = 2
local LOWEST_HEIGHT = -10
local KNOCK_SPEED, KNOCK_LIFT = 5, 3

function rules.bodySettings(id)
  return { id = id, position = { level.startOf(id) }, radius = rules.RADIUS, height = rules.HEIGHT, layer = LAYER }
end

function rules.newCharacter(world, id)
  local settings = rules.bodySettings(id)
  settings.policies = surefoot.presets.shooter()
  local character = world:newCharacter(settings)
  character:addPolicy(surefoot.policies.knockback(), "auto")
  return character
end

-- Call this before each tick.
function rules.steer(character, input)
  character:setMove(input.x, 0, input.z)
  character:setAction("jump", input.jump)
  if select(2, character:getPosition()) < LOWEST_HEIGHT then
    character:teleport(level.startOf(character:getId()))
  end
end

-- An aim is an angle around the vertical, from +X towards +Z.
function rules.directionOf(aim)
  return math.cos(aim), math.sin(aim)
end

function rules.knockBack(character, aim)
  local hit, x, z = character:getPolicyState("knockback"), rules.directionOf(aim)
  hit.x, hit.y, hit.z = KNOCK_SPEED * x, KNOCK_LIFT, KNOCK_SPEED * z
end

return rules
