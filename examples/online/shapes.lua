-- Draws boxes and capsules, with a depth buffer.
local camera = require("camera")
local rules = require("rules")

local shapes = {}

local SHADER = [[
uniform vec3 place, size, right, down, back, frame;
vec4 position(mat4 toClip, vec4 vertex) {
  vec3 point = place + size * vertex.xyz;
  vec4 clip = toClip * vec4(frame.xy + frame.z * vec2(dot(point, right), dot(point, down)), 0.0, 1.0);
  return vec4(clip.xy, -dot(point, back) / 100.0, 1.0);
}
]]
local FORMAT = { { "VertexPosition", "float", 3 }, { "VertexColor", "float", 4 } }
local CORNERS = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } } -- These are a square's two triangles.
local SLICES, RINGS = 20, 13

-- `pointAt(square, u, v)` returns the x, y, z and brightness of a corner.
local function newMesh(squares, pointAt)
  local vertices = {}
  for square = 0, squares - 1 do
    for _, corner in ipairs(CORNERS) do
      local x, y, z, light = pointAt(square, corner[1], corner[2])
      table.insert(vertices, { x, y, z, light, light, light, 1 })
    end
  end
  return love.graphics.newMesh(FORMAT, vertices, "triangles", "static")
end

-- The camera sees only the top, the front and the right side.
local function boxPoint(side, u, v)
  if side == 0 then
    return u - 0.5, 0.5, v - 0.5, 1
  elseif side == 1 then
    return u - 0.5, v - 0.5, 0.5, 0.7
  end
  return 0.5, u - 0.5, v - 0.5, 0.5
end

local function capsulePoint(square, u, v)
  local around = 2 * math.pi * (square % SLICES + u) / SLICES
  local up = math.pi * ((math.floor(square / SLICES) + v) / RINGS - 0.5)
  local x, y, z = math.cos(around) * math.cos(up), math.sin(up), math.sin(around) * math.cos(up)
  local middle = y > 0 and rules.HEIGHT - rules.RADIUS or rules.RADIUS
  return rules.RADIUS * x, middle + rules.RADIUS * y, rules.RADIUS * z, 0.7 - 0.1 * x + 0.25 * y + 0.15 * z
end

local shader, box, capsule

function shapes.start()
  if not shader then
    shader, box, capsule = love.graphics.newShader(SHADER), newMesh(3, boxPoint), newMesh(SLICES * RINGS, capsulePoint)
  end
  love.graphics.setShader(shader)
  love.graphics.setDepthMode("lequal", true)
  shader:send("right", camera.RIGHT)
  shader:send("down", camera.DOWN)
  shader:send("back", camera.BACK)
  shader:send("frame", { camera.getFrame() })
end

local function draw(mesh, place, size, colour)
  shader:send("place", place)
  shader:send("size", size)
  love.graphics.setColor(colour)
  love.graphics.draw(mesh)
end

function shapes.box(middle, size, colour)
  draw(box, middle, size, colour)
end

-- At a scale of 1, this has the size of a player.
function shapes.capsule(foot, scale, colour)
  draw(capsule, foot, scale, colour)
end

function shapes.finish()
  love.graphics.setShader()
  love.graphics.setDepthMode()
end

return shapes
