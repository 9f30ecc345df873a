-- Traces shots. It has a world of its own, where it can put the targets in the past without disturbing the game.
local level = require("level")
local rules = require("rules")

local Gun = {}
Gun.__index = Gun

local RANGE = 30

function Gun.new()
  local self = setmetatable({ targets = {} }, Gun)
  self.world, self.ferry = level.build()
  for id = 1, rules.MAX_PLAYERS do
    self.targets[id] = self.world:addCapsule({ radius = rules.RADIUS, height = rules.HEIGHT, userData = id })
  end
  return self
end

function Gun:placeTargets(poses)
  for _, target in ipairs(self.targets) do
    target:setEnabled(false)
  end
  for _, pose in ipairs(poses) do
    self.targets[pose.id]:setEnabled(true)
    self.targets[pose.id]:teleport(pose.x, pose.y + rules.HEIGHT / 2, pose.z)
  end
end

-- Returns a shot, whose `target` is the id of the player that it hit, or 0.
function Gun:fire(character, aim, tick, poses)
  self.ferry:teleport(level.ferryAt(tick))
  self:placeTargets(poses)
  local x, y, z = character:getPosition()
  local dx, dz = rules.directionOf(aim)
  local shot = { id = character:getId(), x = x, y = y + rules.GUN_HEIGHT, z = z, aim = aim }
  local object, fraction = self.world:raycast(shot.x, shot.y, shot.z, RANGE * dx, 0, RANGE * dz)
  shot.length, shot.target = RANGE * (fraction or 1), object and object:getUserData() or 0
  return shot
end

return Gun
