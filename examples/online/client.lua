-- A client sends its input, predicts its own player, and keeps what the server says about the others.
local Clock = require("clock")
local Gun = require("gun")
local History = require("history")
local Prediction = require("prediction")
local network = require("network")
local protocol = require("protocol")
local rules = require("rules")

local Client = {}
Client.__index = Client

-- With no news from the server, the game waits here. The predictor keeps only so many inputs.
local MAX_PREDICTED_TICKS = 120
-- After a longer pause, the next state brings the game up to date.
local MAX_FRAME_TIME = 0.25
local SHOT_SECONDS = 0.25

local ENDINGS = {
  [protocol.FULL] = "The server is full.",
  [protocol.OTHER_VERSION] = "The server has another version of the game.",
  [protocol.SILENT] = "The server did not hear from you for too long.",
  [protocol.STOPPED] = "The server has stopped.",
}

-- Returns a client, or nil and a message. `ending` is set once the connection is over, and says why.
function Client.new(address, port)
  local host, peer = network.connect(address, port, protocol.VERSION)
  if not host then
    return nil, peer
  end
  local self = setmetatable({ host = host, peer = peer, address = address .. ":" .. port }, Client)
  self.history, self.gun, self.poses, self.shots = History.new(), Gun.new(), {}, {}
  self.stateTick, self.silentTicks, self.reloadedTick, self.aim = 0, 0, 0, 0
  return self
end

-- The game starts with the first state instead.
function Client.onConnect() end

function Client:onDisconnect(_, reason)
  self.ending = ENDINGS[reason] or "The connection was lost."
end

function Client:onState(message)
  local prediction = self.prediction or Prediction.new(message.id)
  if message.tick <= self.stateTick or message.id ~= prediction.id or not prediction:reconcile(message) then
    return
  end
  self.prediction, self.clock = prediction, self.clock or Clock.new(message.tick)
  self.stateTick, self.poses, self.silentTicks = message.tick, message.poses, 0
  self.history:add(message.tick, message.poses)
  self.clock:followLead(message.tick, message.lead, prediction.predictor:getTick())
  self.clock:followState(message.tick)
end

function Client:onPacket(_, packet)
  local kind, message = protocol.decode(packet)
  if kind == protocol.STATE then
    self:onState(message)
  elseif kind == protocol.SHOT and self.prediction and message.id ~= self.prediction.id then
    self:showShot(message)
  end
end

function Client:showShot(shot)
  shot.life = 1
  self.shots[shot.id] = shot
end

-- `viewTick` is the time at which the player saw the others. A shot shows at once, but the server decides on the hit.
function Client:playTick(controls, viewTick)
  local prediction = self.prediction
  local tick = prediction.predictor:getTick() + 1
  local input = { x = controls.x, z = controls.z, aim = controls.aim, jump = controls.jump }
  input.fire, input.viewDelay = controls.fire and tick >= self.reloadedTick, tick - viewTick
  input = protocol.round(input)
  prediction.predictor:predict(input)
  if input.fire then
    self.reloadedTick = tick + rules.RELOAD_TICKS
    local poses = self.history:seenBy(prediction.id, viewTick, tick)
    self:showShot(self.gun:fire(prediction.character, input.aim, tick, poses))
  end
end

-- Each packet repeats the inputs before it, so that a lost packet does no harm.
function Client:sendInputs()
  local predictor = self.prediction.predictor
  local first, last = predictor:getPending()
  local message = { tick = math.max(first, last - protocol.MAX_INPUTS + 1), inputs = {} }
  for tick = message.tick, last do
    table.insert(message.inputs, predictor:getInput(tick))
  end
  network.send(self.peer, protocol.encode(protocol.INPUTS, message))
  self.host:flush()
end

function Client:play(frameTime, controls, viewTick)
  local predictor = self.prediction.predictor
  local dueTicks = self.clock:advance(frameTime)
  for _ = 1, math.min(dueTicks, self.stateTick + MAX_PREDICTED_TICKS - predictor:getTick()) do
    self:playTick(controls, viewTick or self.clock.viewTick)
  end
  if dueTicks > 0 then
    self:sendInputs()
  end
  predictor:update(frameTime)
  self.aim = controls.aim
  for id, shot in pairs(self.shots) do
    shot.life = shot.life - frameTime / SHOT_SECONDS
    self.shots[id] = shot.life > 0 and shot or nil
  end
end

-- `controls` has the x, z, aim, jump and fire of an input.
function Client:update(frameTime, controls)
  if self.ending then
    return
  end
  frameTime = math.min(frameTime, MAX_FRAME_TIME)
  local drawnViewTick = self.clock and self.clock.viewTick
  self.silentTicks = self.silentTicks + frameTime * rules.TICK_RATE
  network.poll(self.host, self)
  if self.silentTicks > protocol.TIMEOUT_TICKS then
    self:leave()
    self.ending = self.ending or ("There is no answer from %s."):format(self.address)
  elseif self.prediction and not self.ending then
    self:play(frameTime, controls, drawnViewTick)
  end
end

function Client:leave()
  self.peer:disconnect_now()
end

function Client:getDrawnPosition()
  if not self.prediction then
    return 0, 0, 0
  end
  return self.prediction:getDrawnPosition(self.clock:getFraction())
end

-- The time at which the player and the ferry are drawn.
function Client:getDrawnTick()
  return self.prediction and self.prediction.predictor:getTick() - 1 + self.clock:getFraction() or 0
end

function Client:getDrawnOthers()
  return self.prediction and self.history:seenBy(self.prediction.id, self.clock.viewTick, self:getDrawnTick()) or {}
end

return Client
