-- A fixed view of the whole level, from above and to one side, with no perspective.
local camera = {}

local YAW, PITCH = math.rad(20), math.rad(40)
local METRES_ACROSS, METRES_DOWN = 30, 19

-- These are the directions of the screen's right, its bottom, and the viewer.
camera.RIGHT = { math.cos(YAW), 0, -math.sin(YAW) }
camera.DOWN = { math.sin(YAW) * math.sin(PITCH), -math.cos(PITCH), math.cos(YAW) * math.sin(PITCH) }
camera.BACK = { math.sin(YAW) * math.cos(PITCH), math.sin(PITCH), math.cos(YAW) * math.cos(PITCH) }

-- Returns the pixel at which the origin is drawn, and the pixels per metre.
function camera.getFrame()
  local width, height = love.graphics.getDimensions()
  return width / 2, height / 2, math.min(width / METRES_ACROSS, height / METRES_DOWN)
end

function camera.toScreen(x, y, z)
  local right, down, middleX, middleY, scale = camera.RIGHT, camera.DOWN, camera.getFrame()
  return middleX + scale * (x * right[1] + z * right[3]), middleY + scale * (x * down[1] + y * down[2] + z * down[3])
end

-- Turns a horizontal direction that is given as right and towards the viewer into the world's x and z.
function camera.toWorld(right, near)
  return right * math.cos(YAW) + near * math.sin(YAW), near * math.cos(YAW) - right * math.sin(YAW)
end

-- The aim from a point of the world towards a pixel.
function camera.aimAt(pixelX, pixelY, x, y, z)
  local fromX, fromY = camera.toScreen(x, y, z)
  local dx, dz = camera.toWorld(pixelX - fromX, (pixelY - fromY) / math.sin(PITCH))
  return math.atan2(dz, dx)
end

return camera
