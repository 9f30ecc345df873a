-- The smallest whole game: the arrow keys walk, and Space jumps. Start it with scripts/play --smallest.
local surefoot = require("surefoot")

local world = surefoot.newWorld()
local hero = world:newCharacter({ position = { 0, 0, 2 }, policies = surefoot.presets.platformer() })
local boxes = { { size = { 14, 1, 8 }, position = { 0, -0.5, 0 } } }
for step = 1, 6 do
  table.insert(boxes, { size = { 1, 0.3 * step, 3 }, position = { step, 0.15 * step, -1.5 } })
end
for _, box in ipairs(boxes) do
  world:addBox(box)
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(dt)
  hero:setMove(axis("left", "right"), 0, axis("up", "down"))
  hero:setAction("jump", love.keyboard.isDown("space"))
  world:update(dt)
  if select(2, hero:getPosition()) < -10 then
    hero:teleport(0, 3, 2)
  end
end

-- As seen from (0, 6, 14), looking along -Z. Nothing behind that is drawn.
local function project(x, y, z)
  local scale = 500 / (14 - z)
  return 400 + x * scale, 100 + (6 - y) * scale
end

function love.draw()
  world:debugDraw(function(x1, y1, z1, x2, y2, z2, kind)
    if math.max(z1, z2) < 13 then
      love.graphics.setColor(kind == "static" and { 0.6, 0.7, 0.9 } or { 1, 0.4, 0.1 })
      local fromX, fromY = project(x1, y1, z1)
      love.graphics.line(fromX, fromY, project(x2, y2, z2))
    end
  end)
end
