-- Everything that is drawn over the scene.
local aim = require("aim")
local drawKeys = require("ui.keys")
local drawReport = require("ui.report")
local paint = require("ui.paint")
local palette = require("palette")
local tuning = require("ui.tuning")
local utf8 = require("utf8")
local vector = require("vector")

local MARGIN, PADDING, HEIGHT = paint.MARGIN, paint.PADDING, 68
local SCORE_WIDTH = 200
local ERROR_PANEL = { 0.5, 0.07, 0.14, 0.92 }

local function drawCard(title, detail, x, width, colour)
  local _, lines = paint.small:getWrap(detail, width - 2 * PADDING)
  paint.panel(x, MARGIN, width, HEIGHT + (#lines - 1) * paint.small:getHeight())
  paint.text(title, x + PADDING, MARGIN + 10, width, colour, "left", paint.large)
  paint.text(detail, x + PADDING, MARGIN + 41, width - 2 * PADDING, palette.faint)
end

local function drawStation(game, screenWidth)
  local name, hint, needs = game.station.name, game.station.hint, game.station.needs
  if needs and not game.hero:getPolicy(needs) then
    hint = ("This needs the %s policy. Press 5 for the adventure preset."):format(needs)
  end
  local width = math.max(paint.small:getWidth(hint), paint.large:getWidth(name))
  drawCard(name, hint, MARGIN, math.min(width + 2 * PADDING + 1, screenWidth - SCORE_WIDTH - 3 * MARGIN))
end

local function drawScore(game, screenWidth)
  local stage, hero = game.stage, game.hero
  local speed = vector.length(vector.flatten({ hero:getRelativeVelocity() }, { hero:getUp() }))
  local taken, x = stage:countTakenGems(), screenWidth - SCORE_WIDTH - MARGIN
  drawCard(game.loadout.preset, ("%.1f m/s"):format(speed), x, SCORE_WIDTH, palette.yellow)
  if #stage.gems > 0 then
    local score = taken == #stage.gems and "every gem!" or ("%d of %d gems"):format(taken, #stage.gems)
    paint.text(score, x, MARGIN + 41, SCORE_WIDTH - PADDING, palette.gem, "right")
  end
end

local function drawSight(camera, width, height)
  local y = height / 2 * (1 - aim.getSightRise(camera) * camera:getView(width, height).zoom[2])
  love.graphics.setColor(palette.panel)
  love.graphics.circle("fill", width / 2, y, 3.5)
  love.graphics.setColor(palette.white)
  love.graphics.circle("fill", width / 2, y, 2)
end

-- Returns where the bottom of the next banner goes, above this one.
local function drawBanner(text, colour, screenWidth, bottom)
  -- LÖVE raises an error on text that is not UTF-8, and a message may quote anything.
  text = utf8.len(text) and text or text:gsub("[\128-\255]", "?")
  local width, lines = paint.small:getWrap(text, screenWidth * 0.6)
  local height, x = #lines * paint.small:getHeight() + 2 * PADDING, (screenWidth - width) / 2
  paint.panel(x - PADDING, bottom - height, width + 2 * PADDING, height, colour)
  paint.text(text, x, bottom - height + PADDING, width + 1)
  return bottom - height - MARGIN / 2
end

local function drawMessages(game, width, bottom)
  for _, mod in ipairs(game.mods) do
    bottom = mod.isOn and mod.problem and drawBanner(mod.problem, ERROR_PANEL, width, bottom) or bottom
  end
  if game.isRewinding then
    drawBanner(("« Rewinding: %.1f s left"):format(game.history.count * game.tickLength), nil, width, bottom)
  elseif game.notice then
    drawBanner(game.notice.text, game.notice.isError and ERROR_PANEL or nil, width, bottom)
  end
end

return function(game)
  local width, height = love.graphics.getDimensions()
  drawStation(game, width)
  drawScore(game, width)
  if game.camera.isFirstPerson or game.hero:getPolicy("grapple") then
    drawSight(game.camera, width, height)
  end
  if game.hero:isTracing() then
    drawReport(game.hero)
  end
  if tuning.isOpen then
    tuning.draw(game)
  end
  drawMessages(game, width, game.showsHelp and drawKeys(width, height - MARGIN) or height - MARGIN)
end
