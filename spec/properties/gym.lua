-- A closed hall with something for every built-in policy to do, and players who do it at random.
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")

local Gym = {}
Gym.__index = Gym

local HALF, HEIGHT = 12, 12
local RATES = { 60, 30, 60, 144, 60, 240, 1000 }
-- The chance that each button is down after a player has changed their mind.
local BUTTONS = { { "jump", 0.4 }, { "crouch", 0.2 }, { "dash", 0.1 }, { "sprint", 0.5 }, { "grapple", 0.15 } }
-- How often each thing happens to a player, per second.
local CHANGES_OF_MIND, JUMPS, HITS, ANIMATIONS, TAKE_OFFS, LANDINGS = 1.5, 1.5, 0.08, 0.08, 0.03, 0.6
-- An animation that lasts fewer seconds than this goes less far, or it would ask for more speed than the checks allow.
local SHORT_ANIMATION = 0.1

function Gym:solid(size, position, keys)
  local collider = self.scene:box(size, position, keys)
  table.insert(self.solids, { collider = collider, size = size })
  return collider
end

local function addHall(gym)
  gym:solid({ 2 * HALF + 4, 2, 2 * HALF + 4 }, { 0, -1, 0 }, { userData = { surface = "stone" } })
  gym:solid({ 2 * HALF + 4, 2, 2 * HALF + 4 }, { 0, HEIGHT + 1, 0 })
  for side = -1, 1, 2 do
    gym:solid({ 2, HEIGHT, 2 * HALF + 4 }, { side * (HALF + 1), HEIGHT / 2, 0 })
    gym:solid({ 2 * HALF + 4, HEIGHT, 2 }, { 0, HEIGHT / 2, side * (HALF + 1) })
  end
end

local function addFurniture(gym, random)
  for _ = 1, 7 do
    local height = random(1.8, 3.2)
    local position = { random(-10, 10), height / 2, random(-10, 10) }
    gym:solid({ random(1, 5), height, random(1, 5) }, position, { rotation = Scene.turn(random(0, 90), 0, 1, 0) })
  end
  gym:solid({ 4, 0.3, 4 }, { random(-9, 9), 1.35, random(-9, 9) })
  gym:solid({ 9, 1, 4 }, { random(-6, 6), 0, random(-9, 9) }, { rotation = Scene.turn(random(10, 60), 0, 0, 1) })
  gym:solid({ 5, 0.1, 5 }, { random(-9, 9), 0.05, random(-9, 9) }, { userData = "ice" })
  gym.mover = gym:solid({ 3, 2.4, 3 }, { 0, 1.3, 0 }, { type = "kinematic" })
end

local function addSensors(gym, random)
  local scene = gym.scene
  local water = scene:box({ 6, 3, 6 }, { 9, 1.5, 9 }, { sensor = true, name = "water" })
  scene:call(water, "setSurfaceVelocity", random(-2, 2), 0, 0)
  gym.ladder = scene:kinematic({ 1, 6, 4 }, { -HALF + 0.5, 3, 0 }, { sensor = true, name = "ladder" })
  gym:solid({ 2, 2, 2 }, { -7, 6, -7 })
  scene:add("Sphere", { radius = 4, position = { -7, 6, -7 }, sensor = true, name = "planet" })
  local sideways = { sensor = true, name = "gravity", rotation = Scene.turn(90, 0, 0, 1) }
  scene:add("Box", Scene.merge(sideways, { size = { 6, 3, 5 }, position = { HALF - 1.5, 3, -8 } }))
end

-- `newPolicies(random)` returns a player's list.
function Gym.new(seed, newPolicies)
  local options = { hz = RATES[seed % #RATES + 1], tilted = seed % 2 == 1, mesh = seed % 5 == 2 }
  options.shape = seed % 3 == 2 and "box" or "capsule"
  local gym = setmetatable({ scene = Scene.new(options), solids = {}, players = {}, log = {}, time = 0 }, Gym)
  local random = Playfield.random(seed)
  addHall(gym)
  addFurniture(gym, random)
  addSensors(gym, random)
  for i = 1, 4 do
    local player = gym.scene:character({ 4 * i - 10, 5, 3 }, nil, { policies = newPolicies(random) })
    player:setCallback("policyError", function(_, _, message)
      error(message)
    end)
    gym.players[i] = player
  end
  return gym
end

local function changeMind(scene, player, random)
  local heading = random(0, 2 * math.pi)
  local amount = random(0, 1) < 0.1 and 0 or 1
  scene:call(player, "setMove", amount * math.cos(heading), amount * random(-0.3, 0.3), amount * math.sin(heading))
  scene:call(player, "setLook", math.cos(heading), random(-0.3, 2), math.sin(heading))
  player:setAxis("reel", random(-1, 2))
  for _, button in ipairs(BUTTONS) do
    player:setAction(button[1], random(0, 1) < button[2])
  end
end

local function stateOf(player, name)
  return player:getPolicy(name) and player:getPolicyState(name)
end

local function meddle(scene, player, random)
  local hit, animation, flight = stateOf(player, "knockback"), stateOf(player, "rootMotion"), stateOf(player, "fly")
  if random(0, 1) < HITS * scene.dt and hit then
    hit.x, hit.y, hit.z = random(-9, 9), random(-9, 9), random(-9, 9)
  end
  if random(0, 1) < ANIMATIONS * scene.dt and animation then
    animation.x, animation.z, animation.turn, animation.time = random(-1, 1), random(0, 3), random(-2, 2), random(0, 1)
    local scale = math.min(animation.time / SHORT_ANIMATION, 1)
    animation.x, animation.z = scale * animation.x, scale * animation.z
  end
  if random(0, 1) < (flight and flight.active and LANDINGS or TAKE_OFFS) * scene.dt then
    Scene.tap(player, "fly")
  end
end

-- Gives the next tick's input.
function Gym:direct(random)
  local scene = self.scene
  for _, player in ipairs(self.players) do
    if random(0, 1) < CHANGES_OF_MIND * scene.dt then
      changeMind(scene, player, random)
    elseif random(0, 1) < JUMPS * scene.dt then
      player:setAction("jump", false)
      player:setAction("jump", true)
    end
    meddle(scene, player, random)
  end
end

function Gym:steerMovers()
  local scene = self.scene
  self.time = self.time + scene.dt
  local x, y = 3 * math.sin(self.time / 2), 1.3 + 0.5 * math.sin(self.time)
  scene:moveTo(self.mover, { x, y, 0 }, Scene.turn(20 * self.time, 0, 1, 0))
  scene:moveTo(self.ladder, { -HALF + 0.5, 3, x })
end

function Gym:step()
  self:steerMovers()
  self.scene:ticks(1)
end

-- The events since the last look, and all that the game can read of the players, to the last bit.
function Gym:look()
  local log = self.log
  for _, player in ipairs(self.players) do
    Playfield.describe(log, player:getMode(), player:getHeight(), player:getPosition())
    Playfield.describe(log, player:getVelocity())
    local facing = stateOf(player, "face")
    if facing then
      Playfield.describe(log, facing.qx, facing.qy, facing.qz, facing.qw)
    end
  end
  self.log = {}
  return table.concat(log, " ")
end

-- Returns what was seen at each tick.
function Gym:play(seed, ticks, afterTick)
  local random, seen = Playfield.random(seed), {}
  for _, player in ipairs(self.players) do
    player:setCallback("event", function(_, name, value)
      Playfield.describe(self.log, name, value)
    end)
  end
  for tick = 1, ticks do
    self:direct(random)
    self:step()
    seen[tick] = self:look()
    if afterTick then
      afterTick(tick)
    end
  end
  return seen
end

return Gym
