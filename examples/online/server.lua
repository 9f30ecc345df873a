-- The server runs the real game. It takes only input from the clients, and tells them what happened.
local Gun = require("gun")
local History = require("history")
local Player = require("player")
local level = require("level")
local network = require("network")
local protocol = require("protocol")
local rules = require("rules")

local Server = {}
Server.__index = Server

local TICKS_PER_STATE = 2
local MAX_TICKS_PER_FRAME = 15
-- A shot looks at most this far back, or a slow shooter could hit someone who has long been behind a wall.
local MAX_REWIND_TICKS = 30
-- With these, a full server can still answer that it is full.
local SPARE_CONNECTIONS = 4

-- Returns a server, or nil and a message.
function Server.new(address, port)
  local host, message = network.listen(address, port, rules.MAX_PLAYERS + SPARE_CONNECTIONS)
  if not host then
    return nil, message
  end
  local self = setmetatable({ host = host, players = {}, tick = 0, dueTicks = 0 }, Server)
  self.world, self.ferry = level.build()
  self.history, self.gun = History.new(), Gun.new()
  print("Listening on " .. host:get_socket_address())
  return self
end

-- Returns the player whose field has this value, and their place in the list.
function Server:findPlayer(key, value)
  for index, player in ipairs(self.players) do
    if player[key] == value then
      return player, index
    end
  end
end

function Server:onConnect(peer, version)
  if version ~= protocol.VERSION then
    return peer:disconnect_now(protocol.OTHER_VERSION)
  end
  for id = 1, rules.MAX_PLAYERS do
    if not self:findPlayer("id", id) then
      table.insert(self.players, Player.new(self.world, id, peer, self.tick))
      return print(("Player %d joined"):format(id))
    end
  end
  peer:disconnect_now(protocol.FULL)
end

function Server:onDisconnect(peer)
  local player, index = self:findPlayer("peer", peer)
  if player then
    player.character:destroy()
    table.remove(self.players, index)
    print(("Player %d left"):format(player.id))
  end
end

function Server:onPacket(peer, packet)
  local player = self:findPlayer("peer", peer)
  local kind, message = protocol.decode(packet)
  if player and kind == protocol.INPUTS then
    player:receiveInputs(message, self.tick)
  end
end

function Server:dropSilentPlayers()
  for index = #self.players, 1, -1 do
    local player = self.players[index]
    if self.tick - player.heardTick > protocol.TIMEOUT_TICKS then
      player.peer:disconnect_now(protocol.SILENT)
      self:onDisconnect(player.peer)
    end
  end
end

-- This is lag compensation: the ray meets the others where the shooter's screen showed them.
function Server:shoot(shooter)
  local input = shooter.input
  local poses = self.history:seenBy(shooter.id, self.tick - math.min(input.viewDelay, MAX_REWIND_TICKS), self.tick)
  local shot = self.gun:fire(shooter.character, input.aim, self.tick, poses)
  local target = self:findPlayer("id", shot.target)
  if target then
    rules.knockBack(target.character, input.aim)
    shooter.score = shooter.score + 1
  end
  for _, player in ipairs(self.players) do
    network.send(player.peer, protocol.encode(protocol.SHOT, shot))
  end
end

function Server:sendStates()
  local poses = {}
  for index, player in ipairs(self.players) do
    poses[index] = player:getPose()
  end
  self.history:add(self.tick, poses)
  for _, player in ipairs(self.players) do
    local message = { tick = self.tick, id = player.id, lead = player:getLead(self.tick), poses = poses }
    message.state = player.character:saveState()
    network.send(player.peer, protocol.encode(protocol.STATE, message))
  end
end

function Server:runTick()
  self.tick = self.tick + 1
  self:dropSilentPlayers()
  for _, player in ipairs(self.players) do
    player:takeInput(self.tick)
  end
  self.ferry:moveTo(level.ferryAt(self.tick))
  self.world:step(rules.DT)
  for _, player in ipairs(self.players) do
    player:updateRiding(self.ferry)
    if player.isFiring then
      self:shoot(player)
    end
  end
  if self.tick % TICKS_PER_STATE == 0 then
    self:sendStates()
  end
end

function Server:update(frameTime)
  network.poll(self.host, self)
  self.dueTicks = math.min(self.dueTicks + frameTime * rules.TICK_RATE, MAX_TICKS_PER_FRAME)
  while self.dueTicks >= 1 do
    self.dueTicks = self.dueTicks - 1
    self:runTick()
  end
  self.host:flush()
end

function Server:stop()
  for _, player in ipairs(self.players) do
    player.peer:disconnect_now(protocol.STOPPED)
  end
end

return Server
