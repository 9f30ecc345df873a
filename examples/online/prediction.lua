-- A client's own world, where its character moves at once, without waiting for the server.
local level = require("level")
local rules = require("rules")
local surefoot = require("surefoot")

local Prediction = {}
Prediction.__index = Prediction

function Prediction.new(id)
  local self = setmetatable({ id = id, others = {}, corrections = 0, lastCorrection = 0 }, Prediction)
  self.world, self.ferry = level.build()
  self.character = rules.newCharacter(self.world, id)
  self.predictor = surefoot.newPredictor(self.character, {
    play = function(input, tick)
      self:play(input, tick)
    end,
    goBack = function(tick)
      self.ferry:teleport(level.ferryAt(tick))
      self.previous = nil
    end,
  })
  return self
end

-- This does for one character what the server's tick does for all.
function Prediction:play(input, tick)
  rules.steer(self.character, input)
  self.previous = { self.character:getPosition() }
  self.ferry:moveTo(level.ferryAt(tick))
  self.ferry:step(rules.DT)
  self.character:step(rules.DT)
end

-- The other players are bodies that stand where they were last heard of, so that the character bumps into them.
function Prediction:placeOthers(poses)
  for _, body in pairs(self.others) do
    body:setEnabled(false)
  end
  for _, pose in ipairs(poses) do
    local id = pose.id
    if id ~= self.id then
      local body = self.others[id] or self.world:newController(rules.bodySettings(id))
      body:setEnabled(true)
      body:teleport(pose.x, pose.y, pose.z)
      self.others[id] = body
    end
  end
end

-- Goes back to the server's state, and plays the later inputs again. Returns false if the state is refused.
function Prediction:reconcile(message)
  local hasStarted = self.predictor:getTick() > 0
  self:placeOthers(message.poses)
  local distance = self.predictor:reconcile(message.tick, message.state)
  if hasStarted and distance and distance > 0 then
    self.corrections, self.lastCorrection = self.corrections + 1, distance
  end
  return distance ~= nil
end

-- The position is between the last two ticks, and it eases into each correction.
function Prediction:getDrawnPosition(fraction)
  local position, offset = { self.character:getPosition() }, { self.predictor:getOffset() }
  for axis, from in ipairs(self.previous or position) do
    position[axis] = from + (position[axis] - from) * fraction + offset[axis]
  end
  return position[1], position[2], position[3]
end

return Prediction
