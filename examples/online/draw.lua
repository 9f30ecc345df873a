-- Draws what a client knows.
local camera = require("camera")
local controls = require("controls")
local level = require("level")
local rules = require("rules")
local shapes = require("shapes")

local SKY, GROUND, BLOCK = { 0.09, 0.12, 0.18 }, { 0.42, 0.5, 0.56 }, { 0.8, 0.86, 0.95 }
local FERRY, SHADOW, WHITE = { 0.8, 0.7, 0.42 }, { 0.2, 0.24, 0.28 }, { 1, 1, 1 }
local PLAYER_COLOURS = {
  { 1, 0.45, 0.1 },
  { 0.25, 0.7, 1 },
  { 0.45, 0.9, 0.35 },
  { 1, 0.45, 0.75 },
  { 1, 0.9, 0.25 },
  { 0.7, 0.5, 1 },
  { 0.3, 0.95, 0.85 },
  { 0.95, 0.95, 0.95 },
}
local MARGIN, LINE_HEIGHT = 16, 20

local function drawLevel(tick)
  for _, box in ipairs(level.BOXES) do
    shapes.box(box.position, box.size, box.id:find("island") and GROUND or BLOCK)
  end
  shapes.box({ level.ferryAt(tick) }, level.FERRY_SIZE, FERRY)
end

local function drawPlayer(pose, world)
  local x, y, z = pose.x, pose.y, pose.z
  local ground, _, _, groundY = world:raycast(x, y + 0.2, z, 0, -10, 0, level.LAYER)
  if ground then
    shapes.capsule({ x, groundY + 0.03, z }, { 1.2, 0.02, 1.2 }, SHADOW)
  end
  shapes.capsule({ x, y, z }, { 1, 1, 1 }, PLAYER_COLOURS[pose.id])
  local dx, dz = rules.directionOf(pose.aim)
  shapes.box({ x + 0.6 * dx, y + rules.GUN_HEIGHT, z + 0.6 * dz }, { 0.2, 0.2, 0.2 }, WHITE)
end

local function drawShot(shot)
  local colour, dx, dz = PLAYER_COLOURS[shot.id], rules.directionOf(shot.aim)
  local endX, endY = camera.toScreen(shot.x + shot.length * dx, shot.y, shot.z + shot.length * dz)
  love.graphics.setColor(colour[1], colour[2], colour[3], shot.life)
  love.graphics.setLineWidth(3)
  love.graphics.line(endX, endY, camera.toScreen(shot.x, shot.y, shot.z))
  love.graphics.circle("fill", endX, endY, shot.target > 0 and 12 or 4)
end

local function write(text, y, alignment, colour)
  love.graphics.setColor(colour or WHITE)
  love.graphics.printf(text, MARGIN, y, love.graphics.getWidth() - 2 * MARGIN, alignment)
end

local function drawNumbers(client)
  local prediction = client.prediction
  write(("Ping: %.0f ms"):format(1000 * client.clock.ping), MARGIN, "left")
  local corrections = "Corrections: %d (the last was %.1f cm)"
  write(corrections:format(prediction.corrections, 100 * prediction.lastCorrection), MARGIN + LINE_HEIGHT, "left")
  for index, pose in ipairs(client.poses) do
    local name = pose.id == prediction.id and "You" or "Player " .. pose.id
    write(("%s: %d"):format(name, pose.score), MARGIN + LINE_HEIGHT * (index - 1), "right", PLAYER_COLOURS[pose.id])
  end
end

local function drawGame(client)
  local x, y, z = client:getDrawnPosition()
  local poses = client:getDrawnOthers()
  table.insert(poses, { id = client.prediction.id, x = x, y = y, z = z, aim = client.aim })
  shapes.start()
  drawLevel(client:getDrawnTick())
  for _, pose in ipairs(poses) do
    drawPlayer(pose, client.prediction.world)
  end
  shapes.finish()
  for _, shot in pairs(client.shots) do
    drawShot(shot)
  end
  drawNumbers(client)
end

local font

return function(client)
  font = font or love.graphics.newFont(15)
  love.graphics.setFont(font)
  love.graphics.clear(SKY)
  if client.prediction and not client.ending then
    drawGame(client)
  else
    write(client.ending or ("Joining %s..."):format(client.address), love.graphics.getHeight() / 2, "center")
  end
  write(controls.HELP, love.graphics.getHeight() - MARGIN - LINE_HEIGHT, "center")
end
