-- A little robot that fills a character's capsule, and swings its limbs as it walks.
local palette = require("palette")
local surefoot = require("surefoot")

local TURN_RATE = 14
local STRIDE_RADIANS_PER_METRE = 2.6
local FULL_SWING_SPEED = 4
local LEG_LENGTH = 0.26

local Figure = {}
Figure.__index = Figure

function Figure.new(character, colour)
  return setmetatable({ character = character, colour = colour, yaw = 0, stride = 0, swing = 0 }, Figure)
end

function Figure:tick(dt)
  local character = self.character
  local moveX, _, moveZ = character:getMove()
  local vx, _, vz = character:getRelativeVelocity()
  local speed = math.sqrt(vx * vx + vz * vz)
  -- A walker is steered by its policies, so it has no input to face.
  if moveX == 0 and moveZ == 0 and speed > 0.5 then
    moveX, moveZ = vx, vz
  end
  self.yaw = self.yaw + character:getGroundTurn()
  if moveX ~= 0 or moveZ ~= 0 then
    local turn = (math.atan2(-moveX, -moveZ) - self.yaw + math.pi) % (2 * math.pi) - math.pi
    self.yaw = self.yaw + turn * math.min(TURN_RATE * dt, 1)
  end
  if character:isGrounded() then
    self.stride = self.stride + speed * dt * STRIDE_RADIANS_PER_METRE
  end
  self.swing = self.swing + (math.min(speed / FULL_SWING_SPEED, 1) - self.swing) * math.min(TURN_RATE * dt, 1)
end

function Figure:addProps(props, opacity)
  local character = self.character
  local footX, footY, footZ = character:getRenderPosition()
  local sin, cos, rotation = math.sin(self.yaw), math.cos(self.yaw), { surefoot.angleAxis(self.yaw, 0, 1, 0) }
  local function add(shape, colour, x, y, z, size, pattern)
    props[#props + 1] = {
      shape = shape,
      colour = colour,
      position = { footX + x * cos + z * sin, footY + y, footZ - x * sin + z * cos },
      rotation = rotation,
      size = size,
      pattern = pattern,
      opacity = opacity,
    }
  end

  local radius, height = character:getRadius(), character:getHeight()
  local width, hips, head = 2 * radius, LEG_LENGTH + radius, height - radius
  local chest = (hips + head) / 2
  add("sphere", self.colour, 0, hips, 0, { width, width, width })
  add("cylinder", self.colour, 0, chest, 0, { width, math.max(head - hips, 0.01), width })
  add("sphere", self.colour, 0, head, 0, { width, width, width })
  add("sphere", palette.dark, 0, head - 0.04, -0.4 * radius, { 0.88 * width, 0.36, 0.72 * width })
  add("box", palette.white, 0, chest, radius, { 0.36, 0.25 * height, 0.18 })
  for side = -1, 1, 2 do
    local step = side * self.swing * math.sin(self.stride)
    local lift = math.max(side * self.swing * math.cos(self.stride), 0) * 0.12
    local handY = character:isGrounded() and chest - 0.2 or chest + 0.25
    add("sphere", palette.ice, side * 0.09, head - 0.02, -1.06 * radius, { 0.07, 0.12, 0.06 }, "glow")
    add("sphere", palette.white, side * (radius + 0.1), handY, 0.3 * step, { 0.18, 0.2, 0.18 })
    add("sphere", palette.dark, side * 0.15, 0.09 + lift, -0.3 * step - 0.03, { 0.22, 0.18, 0.34 })
  end
end

return Figure
