-- A world and how it is drawn. Each thing that is added has a collider, and a prop that shows it.
local Figure = require("figure")
local lettering = require("draw.lettering")
local palette = require("palette")
local surefoot = require("surefoot")
local vector = require("vector")

local Stage = {}
Stage.__index = Stage

-- Cameras stop only at scenery, which has the default layer.
Stage.SCENERY_LAYER, Stage.ACTOR_LAYER = 1, 2
Stage.HERO_RADIUS = 0.36

local FACING_UP = { surefoot.angleAxis(-math.pi / 2, 1, 0, 0) }
local GEM_REACH = 0.5

function Stage.new(name)
  return setmetatable({
    name = name,
    world = surefoot.newWorld(),
    time = 0,
    origin = { 0, 0, 0 }, -- positions of added things are relative to this
    bottom = -25, -- whatever falls below this height starts again
    props = {},
    figures = {},
    gems = {},
    -- Each is { name, hint, start, centre }, and perhaps the policy that it `needs` and the camera's `pitch` and `yaw`.
    stations = {},
  }, Stage)
end

-- A stage that was made from a level has a `scene`.
function Stage:destroy()
  if self.scene then
    self.scene:destroy()
  end
  self.world:destroy()
end

function Stage:toWorld(point)
  return { self.origin[1] + point[1], self.origin[2] + point[2], self.origin[3] + point[3] }
end

-- Adds a prop that blocks nothing. `at` is the middle of its underside, and `turn` an angle about Y.
function Stage:decorate(shape, prop)
  prop.shape = shape
  prop.position = self:toWorld({ prop.at[1], prop.at[2] + prop.size[2] / 2, prop.at[3] })
  prop.rotation = prop.rotation or { surefoot.angleAxis(prop.turn or 0, 0, 1, 0) }
  prop.home = prop.path and prop.position
  table.insert(self.props, prop)
  return prop
end

local function addCollider(world, shape, size, settings)
  local x, y, z = size[1] / 2, size[2] / 2, size[3] / 2
  if shape == "box" then
    settings.size = size
    return world:addBox(settings)
  elseif shape == "ramp" then
    settings.points = { { -x, -y, z }, { x, -y, z }, { -x, -y, -z }, { x, -y, -z }, { -x, y, -z }, { x, y, -z } }
    return world:addHull(settings)
  elseif shape == "cylinder" then
    settings.radius, settings.height = x, size[2]
    return world:addCylinder(settings)
  end
  settings.radius = x
  return world:addSphere(settings)
end

-- The same, with a collider: a "box", "cylinder", "sphere", or "ramp" that rises towards -Z.
function Stage:add(shape, prop, colliderSettings)
  local settings = colliderSettings or {}
  self:decorate(shape, prop)
  settings.position, settings.rotation = prop.position, prop.rotation
  prop.collider = addCollider(self.world, shape, prop.size, settings)
  prop.pattern = prop.pattern or "grid"
  prop.home = settings.type and { unpack(prop.position) }
  return prop
end

-- `path(time)` gives how far it is from where it was added. A prop with no collider may have a `path` too.
function Stage:addMover(shape, prop, path, colliderSettings)
  local settings = colliderSettings or {}
  prop.path, settings.type = path, "kinematic"
  self:add(shape, prop, settings)
end

function Stage:addSensor(name, at, size)
  local centre = self:toWorld({ at[1], at[2] + size[2] / 2, at[3] })
  return self.world:addBox({ name = name, sensor = true, position = centre, size = size })
end

function Stage:addText(text, centre, height, colour, rotation)
  local image = lettering(text)
  local size = { height * image:getWidth() / image:getHeight(), height, 1 }
  local at = { centre[1], centre[2] - height / 2, centre[3] }
  local prop = { at = at, size = size, colour = colour, image = image, rotation = rotation, pattern = "glow" }
  return self:decorate("sheet", prop)
end

function Stage:addFloorText(text, x, z)
  self:addText(text, { x, 0.02, z }, 0.8, palette.steel, FACING_UP)
end

function Stage:addCharacter(settings, colour)
  settings.position, settings.layer = self:toWorld(settings.position), Stage.ACTOR_LAYER
  local figure = Figure.new(self.world:newCharacter(settings), colour)
  table.insert(self.figures, figure)
  return figure.character, figure
end

function Stage:addGem(x, y, z)
  local gem = { centre = self:toWorld({ x, y, z }) }
  local sensor = self.world:addSphere({ sensor = true, radius = GEM_REACH, position = gem.centre })
  sensor:setCallback("enter", function(_, character)
    if character:getUserData() == "hero" then
      gem.takenAt = gem.takenAt or self.time
    end
  end)
  table.insert(self.gems, gem)
end

function Stage:countTakenGems()
  local count = 0
  for _, gem in ipairs(self.gems) do
    count = count + (gem.takenAt and 1 or 0)
  end
  return count
end

local function sendHome(prop)
  prop.collider:teleport(prop.home[1], prop.home[2] + 3, prop.home[3])
  prop.collider:setVelocity(0, 0, 0)
end

-- A crate may have been pushed onto the spot where the hero is about to appear.
function Stage:clearSpot(spot)
  local inTheWay = {}
  for _, object in ipairs(self.world:overlap(surefoot.newCapsule(0.6, 3), spot[1], spot[2] + 1, spot[3])) do
    inTheWay[object] = true
  end
  for _, prop in ipairs(self.props) do
    if prop.collider and inTheWay[prop.collider] and prop.collider:getType() == "dynamic" then
      sendHome(prop)
    end
  end
end

-- Poses the level's animated nodes. Colliders move only in a tick, which gives them its own time first.
function Stage:animate(time)
  if self.scene then
    self.scene:animate(time)
  end
end

local function hasFallen(collider, bottom)
  return collider:getType() == "dynamic" and select(2, collider:getPosition()) < bottom
end

-- Everything here follows from the time and the world's state, so both can be rewound.
function Stage:beforeTick(dt)
  self.time = self.time + dt
  self:animate(self.time)
  for _, prop in ipairs(self.props) do
    local home = prop.collider and prop.home
    if home and prop.path then
      prop.collider:moveTo(unpack(vector.add(home, { prop.path(self.time) })))
    elseif home and hasFallen(prop.collider, self.bottom) then
      sendHome(prop)
    end
  end
end

function Stage:rewindTo(time)
  self.time = time
  for _, figure in ipairs(self.figures) do
    figure.events:rewindTo(time)
  end
  for _, gem in ipairs(self.gems) do
    if gem.takenAt and gem.takenAt > time then
      gem.takenAt = nil
    end
  end
end

return Stage
