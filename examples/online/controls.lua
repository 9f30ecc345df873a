-- Reads the keyboard and the mouse.
local camera = require("camera")
local rules = require("rules")

local controls = { HELP = "W A S D or arrows: walk     Space: jump     Mouse: aim     Click: shoot     Esc: leave" }

local function held(...)
  return love.keyboard.isScancodeDown(...) and 1 or 0
end

-- It takes the position at which the player is drawn.
function controls.read(x, y, z)
  local right, near = held("d", "right") - held("a", "left"), held("s", "down") - held("w", "up")
  local length = math.max(math.sqrt(right * right + near * near), 1)
  local input = { jump = held("space") == 1, fire = love.mouse.isDown(1) }
  local mouseX, mouseY = love.mouse.getPosition()
  input.x, input.z = camera.toWorld(right / length, near / length)
  input.aim = camera.aimAt(mouseX, mouseY, x, y + rules.GUN_HEIGHT, z)
  return input
end

return controls
