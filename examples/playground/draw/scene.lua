-- Draws the game's world from its camera.
local aim = require("aim")
local overlay = require("draw.overlay")
local palette = require("palette")
local renderer = require("draw.renderer")
local rotation = require("rotation")
local surefoot = require("surefoot")
local vector = require("vector")

local SPECK = surefoot.newSphere(0.001)
local GEM_VANISH_TIME = 0.35
local TARGET_COLOURS = { { 0.1, 0.1, 0.2, 0.9 }, { 1, 1, 1, 0.9 } } -- One of them shows on any surface.
local OPACITY_UNDER_OVERLAY = 0.3 -- the normals are inside the figure

local function addGem(props, gem, time)
  local gone = gem.takenAt and math.max(time - gem.takenAt, 0) / GEM_VANISH_TIME or 0
  if gone < 1 then
    local x, y, z = unpack(gem.centre)
    props[#props + 1] = {
      shape = "gem",
      pattern = "glow",
      colour = palette.gem,
      position = { x, y + 0.08 * math.sin(2.5 * time) + 2 * gone, z },
      rotation = { surefoot.angleAxis(2 * time, 0, 1, 0) },
      size = { 0.6 * (1 - gone), 0.8 * (1 - gone), 0.6 * (1 - gone) },
    }
  end
end

-- A ring lies where the grappling hook would take hold. It grows with the distance, to stay easy to see.
local function addTarget(props, game)
  local point, normal = aim.findTarget(game)
  if not point then
    return
  end
  local width = 0.045 * vector.length(vector.between(game.camera.eye.position, point))
  for i, colour in ipairs(TARGET_COLOURS) do
    props[#props + 1] = {
      shape = "ring",
      pattern = "glow",
      colour = colour,
      position = point,
      rotation = rotation.stand(rotation.NONE, normal),
      size = vector.scale({ width, width / 6, width }, 1 - 0.14 * i),
    }
  end
end

local function addScenery(props, prop, time)
  local collider = prop.collider
  if collider and prop.home then
    prop.position, prop.rotation = { collider:getRenderPosition() }, { collider:getRenderRotation() }
  elseif prop.path then
    prop.position = vector.add(prop.home, { prop.path(time) })
  end
  if not prop.isHidden and (not collider or collider:isEnabled()) then
    props[#props + 1] = prop
  end
end

local function gatherProps(game, time)
  local props = {}
  for _, prop in ipairs(game.stage.props) do
    addScenery(props, prop, time)
  end
  addTarget(props, game)
  for _, gem in ipairs(game.stage.gems) do
    addGem(props, gem, time)
  end
  local heroOpacity = math.min(game.camera:getHeroOpacity(), game.hero:isTracing() and OPACITY_UNDER_OVERLAY or 1)
  for _, figure in ipairs(game.stage.figures) do
    figure:addProps(props, figure.character == game.hero and heroOpacity or 1)
  end
  return props
end

local function isUnderWater(stage, point)
  for _, object in ipairs(stage.world:overlap(SPECK, unpack(point))) do
    if object.isSensor and object:isSensor() and object:getName() == "water" then
      return true
    end
  end
  return false
end

local function tint(colour, opacity)
  love.graphics.setColor(colour[1], colour[2], colour[3], opacity)
  love.graphics.rectangle("fill", 0, 0, love.graphics.getDimensions())
end

return function(game)
  local eye, time = game.camera:getView(love.graphics.getDimensions()), game:getRenderTime()
  renderer.draw(gatherProps(game, time), eye, time, game.hero, function()
    if game.hero:isTracing() then
      overlay.draw(game.stage.world, eye, game.hero:getCenter())
    end
  end)
  if isUnderWater(game.stage, eye.position) then
    tint(palette.water, 0.4)
  end
  if game.isRewinding then
    tint(palette.purple, 0.22)
  end
end
