-- One player, as the server has them.
local rules = require("rules")
local surefoot = require("surefoot")

local Player = {}
Player.__index = Player

local BUFFERED_TICKS = 256
local RIDING_CHANGE_PER_TICK = 0.1

function Player.new(world, id, peer, tick)
  return setmetatable({
    id = id,
    peer = peer,
    character = rules.newCharacter(world, id),
    inputs = surefoot.newInputBuffer(BUFFERED_TICKS),
    input = rules.NO_INPUT,
    joinedTick = tick,
    heardTick = tick,
    reloadedTick = tick,
    riding = 0,
    score = 0,
  }, Player)
end

function Player:receiveInputs(message, tick)
  local lastTick = message.tick + #message.inputs - 1
  if lastTick > tick + BUFFERED_TICKS then
    return
  end
  for index, input in ipairs(message.inputs) do
    self.inputs:put(message.tick + index - 1, input)
  end
  self.heardTick = tick
end

-- How many ticks early the inputs are. It is negative while they are late.
function Player:getLead(tick)
  return self.inputs:getLead() or self.joinedTick - tick
end

-- If the input has not come, the buffer guesses that it is the same as the last one. A guess never fires.
function Player:takeInput(tick)
  local input, isGuess = self.inputs:take(tick)
  self.input = input or rules.NO_INPUT
  self.isFiring = self.input.fire and not isGuess and tick >= self.reloadedTick
  if self.isFiring then
    self.reloadedTick = tick + rules.RELOAD_TICKS
  end
  rules.steer(self.character, self.input)
end

-- `riding` goes smoothly to 1 on the ferry, and to 0 on other ground. A jump does not change it.
function Player:updateRiding(ferry)
  local ground = self.character:getGround()
  if ground then
    local change = ground == ferry and RIDING_CHANGE_PER_TICK or -RIDING_CHANGE_PER_TICK
    self.riding = math.max(0, math.min(self.riding + change, 1))
  end
end

function Player:getPose()
  local x, y, z = self.character:getPosition()
  return { id = self.id, x = x, y = y, z = z, aim = self.input.aim, riding = self.riding, score = self.score }
end

return Player
