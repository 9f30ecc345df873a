-- Two players, each with a world of their own, receive the other's input a tenth of a second late.
-- Each predicts that input. After a wrong prediction it rolls back and plays those ticks again. It needs no display.
local surefoot = require("surefoot")

local DT, TICKS, DELAY = 1 / 60, 600, 6
local RING_SIZE = DELAY + 1 -- It never goes back further, so older checkpoints are used again.
local IDLE = { x = 0, z = 0, jump = false }

-- What a player does at a tick. A game would read a controller here.
local function inputOf(player, tick)
  local beat = math.floor(tick / (17 + 6 * player))
  return { x = math.sin(2.4 * beat + player), z = math.cos(1.3 * beat * player), jump = beat % 4 == player }
end

local function isSameInput(a, b)
  return a.x == b.x and a.z == b.z and a.jump == b.jump
end

local Peer = {}
Peer.__index = Peer

-- Both worlds are built by the same calls.
function Peer.new(player)
  local world = surefoot.newWorld()
  world:addBox({ position = { 0, -0.5, 0 }, size = { 100, 1, 100 } })
  world:addBox({ size = { 8, 0.4, 8 }, type = "kinematic" }):setAngularVelocity(0, 0.8, 0)
  local heroes = { world:newCharacter({ position = { -1, 1, 0 } }), world:newCharacter({ position = { 1, 1, 0 } }) }
  local peer = { player = player, world = world, heroes = heroes, tick = 0, rollbacks = 0 }
  peer.checkpoints, peer.predictions, peer.lastReceived = {}, {}, IDLE
  return setmetatable(peer, Peer)
end

-- The prediction is that the other player repeats the last input that was received.
function Peer:playTick(tick)
  local slot = tick % RING_SIZE
  self.checkpoints[slot], self.predictions[slot] = self.world:checkpoint(self.checkpoints[slot]), self.lastReceived
  for player, hero in ipairs(self.heroes) do
    local input = player == self.player and inputOf(player, tick) or self.lastReceived
    hero:setMove(input.x, 0, input.z)
    hero:setAction("jump", input.jump)
  end
  self.world:step(DT)
  self.tick = tick
end

-- The other player's real input for an earlier tick has arrived.
function Peer:receive(tick, input)
  self.lastReceived = input
  if not isSameInput(input, self.predictions[tick % RING_SIZE]) then
    self.rollbacks = self.rollbacks + 1
    self.world:rewind(self.checkpoints[tick % RING_SIZE])
    for again = tick, self.tick do
      self:playTick(again)
    end
  end
end

local peers = { Peer.new(1), Peer.new(2) }
for now = 1, TICKS + DELAY do
  for player, peer in ipairs(peers) do
    if now <= TICKS then
      peer:playTick(now)
    end
    if now > DELAY then
      peer:receive(now - DELAY, inputOf(3 - player, now - DELAY))
    end
  end
end

for player, peer in ipairs(peers) do
  local report = "Player %d rolled back %d times, and sees player 1 at %.15f, %.15f, %.15f"
  print(report:format(player, peer.rollbacks, peer.heroes[1]:getPosition()))
end
local snapshot = peers[1].world:save()
assert(snapshot == peers[2].world:save(), "the worlds have drifted apart")
print(("After %d ticks the two worlds are the same in all %d bytes."):format(TICKS, #snapshot))
