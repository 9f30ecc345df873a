-- The game: a stage, a hero on it, and time that can be rewound.
local Camera = require("camera")
local History = require("history")
local Loadout = require("loadout")
local actions = require("actions")
local palette = require("palette")

local REWIND_SECONDS, REWIND_SPEED = 15, 2
local LONGEST_FRAME = 0.1
local NOTICE_SECONDS = 4
local KEPT_STATES = { "crouch", "face", "fly", "ladder" } -- the policies that carry on when a level is reloaded

local Game = {}
Game.__index = Game

function Game.new(stage, mods)
  local game = setmetatable({ loadout = Loadout.new(mods), mods = mods, showsHelp = true }, Game)
  game:enter(stage)
  return game
end

function Game:addHero()
  local stage = self.stage
  local settings = { position = stage.stations[1].start, radius = stage.HERO_RADIUS, userData = "hero" }
  local hero, figure = stage:addCharacter(settings, palette.hero)
  hero:setCallback("policyError", function(_, name, message)
    self.mods:noteFailure(name, message)
  end)
  hero:setCallback("hit", actions.touch)
  hero:setCallback("event", function(_, name, value)
    figure:hear(name, value, stage.time)
    if name == "groundPound" then
      actions.shock(stage, hero)
    end
  end)
  self.hero, self.figure = hero, figure
end

function Game:setUp(stage)
  self.stage, self.tickLength = stage, 1 / stage.world:getTickRate()
  self:addHero()
  self.loadout:applyTo(self.hero)
  self.camera = Camera.new(stage.world, self.hero)
  self.history = History.new(REWIND_SECONDS * stage.world:getTickRate())
  self.tickFraction, self.ticksToUndo = 0, 0
  self:goTo(stage.stations[1])
end

function Game:enter(stage)
  if self.stage then
    self.stage:destroy()
  end
  self:setUp(stage)
end

local function copyHero(old, new)
  for _, name in ipairs(KEPT_STATES) do
    local state = new:getPolicyState(name)
    for key, value in pairs(state and old:getPolicyState(name) or {}) do
      state[key] = value
    end
  end
  if (new:getPolicyState("crouch") or {}).active then
    new:resize(old:getHeight())
  end
  new:setUp(old:getUp())
  new:teleport(old:getPosition())
  new:setVelocity(old:getVelocity())
  new:setTracing(old:isTracing())
end

-- Enters a new version of the level. The time goes on, so that a lift is still under its rider.
function Game:reenter(stage)
  local oldStage, oldHero, oldCamera, facing = self.stage, self.hero, self.camera, self.figure.facing
  stage.time = oldStage.time
  stage.scene:seek(stage.time)
  self:setUp(stage)
  copyHero(oldHero, self.hero)
  self.figure.facing, self.figure.lastFacing = facing, facing
  self.camera:takeOver(oldCamera)
  oldStage:destroy()
end

function Game:goTo(station)
  local hero, x, y, z = self.hero, unpack(station.start)
  self.station = station
  self.stage:clearSpot(station.start)
  -- It may come from a planet, and it needs room to turn upright.
  hero:teleport(x, y + hero:getHeight() + 1, z)
  hero:setUp(0, 1, 0)
  hero:teleport(x, y, z)
  local face = hero:getPolicyState("face") or {}
  face.x, face.y, face.z = 0, 0, 0 -- It takes the look direction again.
  self.camera:reset(station.pitch, station.yaw)
  self.figure:faceAway(self.camera.yaw)
end

-- `step` is 1 for the next station, and -1 for the one before.
function Game:changeStation(step)
  local stations = self.stage.stations
  for index, station in ipairs(stations) do
    if station == self.station then
      return self:goTo(stations[(index + step - 1) % #stations + 1])
    end
  end
end

function Game:notify(text, isError)
  self.notice = { text = text, isError = isError, timeLeft = NOTICE_SECONDS * (isError and 3 or 1) }
end

function Game:findNearestStation()
  local x, _, z = self.hero:getPosition()
  local function distance(station)
    return (station.centre[1] - x) ^ 2 + (station.centre[3] - z) ^ 2
  end
  for _, station in ipairs(self.stage.stations) do
    self.station = distance(station) < distance(self.station) and station or self.station
  end
end

function Game:beforeTick(dt)
  local stage = self.stage
  self.history:push({
    snapshot = stage.world:save(),
    time = stage.time,
    loadoutVersion = self.loadout.version,
    cameraHeight = self.camera.height,
    cameraFrame = self.camera.frame,
  })
  stage:beforeTick(dt)
end

function Game:afterTick(dt)
  self.camera:tick(dt)
  for _, figure in ipairs(self.stage.figures) do
    figure:tick(dt)
  end
  if self.stage.news then
    self:notify(self.stage.news)
    self.stage.news = nil
  end
  local hasFallen = select(2, self.hero:getPosition()) < self.stage.bottom
  if hasFallen or self.hero:getStatus() == "crushed" then
    self:notify((hasFallen and "You fell." or "Crushed!") .. " Hold R to take it back.")
    self:goTo(self.station)
  end
end

function Game:play(frameTime)
  self.stage.world:update(frameTime, function(dt)
    self:beforeTick(dt)
  end, function(dt)
    self:afterTick(dt)
  end)
  self.tickFraction = self.stage.world:getRenderFraction()
end

function Game:rewind(frameTime)
  self.ticksToUndo = self.ticksToUndo + REWIND_SPEED * frameTime / self.tickLength
  local moment
  while self.ticksToUndo >= 1 do
    moment, self.ticksToUndo = self.history:pop() or moment, self.ticksToUndo - 1
  end
  if not moment then
    return
  end
  assert(self.stage.world:restore(moment.snapshot))
  self.stage:rewindTo(moment.time)
  self.camera:holdAt(moment.cameraHeight, moment.cameraFrame)
  -- A snapshot brings back the policies of its time, but the player wants to try again with the new ones.
  if moment.loadoutVersion ~= self.loadout.version then
    self.loadout:applyTo(self.hero)
  end
  for _, figure in ipairs(self.stage.figures) do
    figure:tick(self.tickLength)
  end
end

function Game:update(frameTime)
  frameTime = math.min(frameTime, LONGEST_FRAME)
  self.mods:update(self, frameTime)
  if self.isRewinding then
    self:rewind(frameTime)
  else
    self:play(frameTime)
  end
  self.stage:animate(self:getRenderTime()) -- Decorations are drawn between ticks too.
  self:findNearestStation()
  self.camera:update(frameTime, self.tickFraction)
  for _, figure in ipairs(self.stage.figures) do
    figure:update(frameTime, self:getRenderTime(), self.tickFraction)
  end
  if self.notice then
    self.notice.timeLeft = self.notice.timeLeft - frameTime
    self.notice = self.notice.timeLeft > 0 and self.notice or nil
  end
end

function Game:getRenderTime()
  return self.stage.time - (1 - self.tickFraction) * self.tickLength
end

return Game
