-- The lines of world:debugDraw, all in one draw call.
local palette = require("palette")
local shaders = require("draw.shaders")

local graphics = love.graphics

local DISTANCE = 8
local MAX_LINES = 30000
local MAX_STATIC_LINES = 0.8 * MAX_LINES -- A dense level must not take the room that the bodies need.
local HIDDEN_OPACITY = 0.2
local LINE_FORMAT = {
  { "LineFrom", "float", 3 },
  { "LineTo", "float", 3 },
  { "LineColour", "float", 4 },
  { "LineWidth", "float", 1 },
}

local overlay = {
  kinds = { "static", "moving", "sensor", "body", "skin", "contact", "ground" },
  styles = {
    static = { colour = { 0.45, 0.5, 0.85, 1 }, width = 1.5 },
    moving = { colour = palette.yellow, width = 2 },
    sensor = { colour = palette.gem, width = 1.5 },
    body = { colour = palette.white, width = 1 },
    skin = { colour = { 0, 0.75, 1, 1 }, width = 1.5 },
    contact = { colour = { 1, 0.2, 0.25, 1 }, width = 6 },
    ground = { colour = { 0, 0.8, 0.2, 1 }, width = 3 },
  },
}

local shader = shaders.load("lines")
local lines = graphics.newMesh(LINE_FORMAT, MAX_LINES, "points", "stream")
local strip = graphics.newMesh({ { 0, -1 }, { 0, 1 }, { 1, -1 }, { 1, 1 } }, "strip", "static")
for _, attribute in ipairs(LINE_FORMAT) do
  strip:attachAttribute(attribute[1], lines, "perinstance")
end

-- Writes the lines near a point into the mesh, and returns how many there are.
local function collectLines(world, x, y, z)
  local count = 0
  world:debugDraw(function(x1, y1, z1, x2, y2, z2, kind)
    local style = overlay.styles[kind]
    local colour = style.colour
    if count < (kind == "static" and MAX_STATIC_LINES or MAX_LINES) then
      count = count + 1
      lines:setVertex(count, x1, y1, z1, x2, y2, z2, colour[1], colour[2], colour[3], colour[4], style.width)
    end
  end, x, y, z, DISTANCE)
  return count
end

function overlay.draw(world, eye, x, y, z)
  local count = collectLines(world, x, y, z)
  graphics.push("all")
  graphics.setShader(shader)
  shaders.sendView(shader, "eye", eye)
  shader:send("pixel", { 1 / graphics.getWidth(), 1 / graphics.getHeight() })
  for depthTest, opacity in pairs({ lequal = 1, greater = HIDDEN_OPACITY }) do
    graphics.setDepthMode(depthTest, false)
    graphics.setColor(1, 1, 1, opacity)
    graphics.drawInstanced(strip, count)
  end
  graphics.pop()
end

return overlay
