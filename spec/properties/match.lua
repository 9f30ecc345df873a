-- A match in the gym, in which props, walls, sensors and players come and go. What the game does in a tick follows
-- from the seed, the tick and the world alone, so any tick can be played again after a rollback.
local Gym = require("spec.properties.gym")
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local Match = {}
Match.__index = Match

local ID_COUNT, STACK_HEIGHT = 24, 5
local SPAWN_CHANCE, MEDDLE_CHANCE = 0.12, 0.1

function Match.new(seed)
  local gym = Gym.new(seed, function()
    return surefoot.presets.adventure()
  end)
  for i = 1, STACK_HEIGHT do
    gym.scene:box({ 1, 1, 1 }, { -10, i - 0.5, 10 }, { type = "dynamic", mass = 10 })
  end
  return setmetatable({ gym = gym, scene = gym.scene, world = gym.scene.world }, Match)
end

local function addProp(scene, keys, random)
  local size = random(0.1, 1.2)
  keys.type, keys.mass, keys.restitution = "dynamic", 300 * size ^ 3 * random(0.05, 1), random(0, 0.5)
  local shapes = {
    { "Box", { size = { size, size * 0.6, size * 1.3 } } },
    { "Sphere", { radius = size / 2 } },
    { "Cylinder", { radius = size / 3, height = size } },
    { "Hull", { points = Scene.corners({ size, size / 2, size }), centerOfMass = { size / 9, 0, 0 } } },
  }
  local shape = shapes[math.ceil(random(0, #shapes))]
  scene:add(shape[1], Scene.merge(keys, shape[2])):setVelocity(random(-6, 6), random(-6, 6), random(-6, 6))
end

local function spawn(match, id, random)
  local scene, kind = match.scene, random(0, 1)
  local player = match.gym.players[math.ceil(random(0, #match.gym.players))]
  local x, y, z = scene:position(player)
  local keys = { id = id, position = { 0.9 * x + random(-1, 1), math.min(y + random(0, 3), 10), 0.9 * z } }
  if kind < 0.6 then
    addProp(scene, keys, random)
  elseif kind < 0.7 then
    scene:box({ 2, 0.3, 2 }, keys.position, { id = id, oneWay = kind < 0.65 })
  elseif kind < 0.8 then
    local sensor = scene:box({ 5, 5, 5 }, keys.position, { id = id, sensor = true, detectDynamic = true })
    for _, event in ipairs({ "enter", "exit" }) do
      sensor:setCallback(event, function(_, other)
        Playfield.describe(match.gym.log, event, id, other:getId())
      end)
    end
  elseif kind < 0.87 then
    scene:kinematic({ 2, 0.3, 2 }, keys.position, { id = id }):setAngularVelocity(0, random(-1, 1), 0)
  else
    scene:character(keys.position, nil, { id = id, pushable = true, ride = "carry" }):setMove(random(-1, 1), 0, 0.2)
  end
end

local function meddle(match, object, random)
  local kind = random(0, 1)
  if kind < 0.3 then
    object:setEnabled(not object:isEnabled())
  elseif kind < 0.5 then
    object:setLayer(3 - object:getLayer())
  elseif kind < 0.7 then
    object:teleport(match.scene:toWorld(random(-9, 9), random(1, 5), random(-9, 9)))
  elseif object.addPolicy and object:getPolicy("dash") then
    object:removePolicy("dash")
  elseif object.addPolicy then
    object:addPolicy(surefoot.policies.dash(), "auto")
    object:getPolicy("walk").speed = random(1, 6)
  end
end

-- Returns what the game saw in that tick.
function Match:play(seed, tick)
  local random = Playfield.random(seed * 4999 + tick * tick % 100003)
  for _ = 1, 3 do
    random(0, 1) -- The first numbers of near seeds are alike.
  end
  local id = math.ceil(random(0, ID_COUNT))
  local object, roll = self.world:getObject(id), random(0, 1)
  if roll < SPAWN_CHANCE and not object then
    spawn(self, id, random)
  elseif roll < SPAWN_CHANCE / 2 then
    object:destroy()
  elseif roll > 1 - MEDDLE_CHANCE and object then
    meddle(self, object, random)
  end
  self.gym.time = tick * self.scene.dt
  self.gym:direct(random)
  self.gym:step()
  return self.gym:look()
end

local function assertSame(expected, actual, what)
  local isSame, difference = surefoot.compareSnapshots(expected, actual)
  assert(isSame and expected == actual, ("%s: %s"):format(what, difference or "the histories differ"))
end

-- Plays a match twice. The second time, it goes back now and then, plays some other future, and goes back again.
function Match.checkRollbacks(seed, ticks)
  local straight, match, random = Match.new(seed), Match.new(seed), Playfield.random(seed)
  local RING, checkpoints, seen, saved = 16, {}, {}, { [0] = straight.world:save() }
  for tick = 1, ticks do
    seen[tick] = straight:play(seed, tick)
    saved[tick] = straight.world:save()
  end
  local function play(tick)
    local what = ("seed %d, tick %d"):format(seed, tick)
    checkpoints[tick % RING] = match.world:checkpoint(checkpoints[tick % RING])
    local look = match:play(seed, tick)
    assertSame(saved[tick], match.world:save(), what)
    assert(look == seen[tick], what .. ": the game saw something else")
  end
  for tick = 1, ticks do
    play(tick)
    local roll, from = random(0, 1), math.max(tick - math.floor(random(0, RING)), 1)
    if roll < 0.1 then
      local present = match.world:checkpoint()
      match.world:rewind(checkpoints[from % RING])
      for other = 1, math.floor(random(0, 20)) do
        match:play(seed + tick, from + other)
      end
      match.world:rewind(roll < 0.03 and present or checkpoints[from % RING])
      for again = roll < 0.03 and tick + 1 or from, tick do
        play(again)
      end
    elseif roll < 0.3 then
      assert(match.world:restore(saved[tick], { byId = roll < 0.2 }))
    end
  end
end

return Match
