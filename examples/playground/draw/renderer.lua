-- Draws props. A prop has a `shape` (or a `mesh`), `position`, `size` and `colour`, and may have a `rotation`, a
-- `pattern`, an `image`, and an `opacity` that fades it but not its shadow.
local meshes = require("draw.meshes")
local shaders = require("draw.shaders")
local view = require("view")

local graphics = love.graphics

local PATTERNS = { plain = 0, grid = 1, grass = 2, hazard = 3, belt = 4, crate = 5, spokes = 6, ripples = 7, glow = 8 }
local UNTURNED = { 0, 0, 0, 1 }
local SUN_YAW, SUN_PITCH = math.rad(-52), math.rad(-48)
local SHADOW_PIXELS, SHADOW_REACH = 2048, 42
-- The sides of water and of sensors often lie exactly on a wall, where they would flicker.
local CLEAR_NEARER = 0.002
-- LÖVE 12 flips Y when it draws to a canvas, and LÖVE 11 does not. The shadow shader undoes the flip.
local CANVAS_Y_SIGN = love.getVersion() >= 12 and -1 or 1

local surfaceShader, shadowShader, skyShader = shaders.load("surface"), shaders.load("shadow"), shaders.load("sky")
local shadowMap = graphics.newCanvas(SHADOW_PIXELS, SHADOW_PIXELS, { format = "depth24", readable = true })
shadowMap:setDepthSampleMode("greater")
shadowMap:setFilter("linear")

-- Shadows cover the ground ahead of the eye. The map moves by whole pixels, or their edges would crawl.
local function sunViewFor(eye)
  local sun = view.new({ 0, 0, 0 }, SUN_YAW, SUN_PITCH, { 1 / SHADOW_REACH, 1 / SHADOW_REACH })
  local pixel = 2 * SHADOW_REACH / SHADOW_PIXELS
  for _, axis in ipairs({ "right", "up", "forward" }) do
    local distance = 0
    for i = 1, 3 do
      distance = distance + (eye.position[i] + eye.forward[i] * SHADOW_REACH * 0.6) * sun[axis][i]
    end
    view.shift(sun, axis, math.floor(distance / pixel) * pixel)
  end
  return sun
end

local function drawShape(shader, prop)
  local mesh = prop.mesh or meshes[prop.shape]
  shader:send("place", prop.position)
  shader:send("rotation", prop.rotation or UNTURNED)
  shader:send("size", prop.size)
  mesh:setTexture(prop.image)
  graphics.draw(mesh)
end

local function castsShadow(prop)
  return prop.colour[4] == 1 and not prop.image
end

local function drawShadows(props, sun)
  graphics.setCanvas({ depthstencil = shadowMap })
  graphics.clear(false, false, 1)
  graphics.setShader(shadowShader)
  shaders.sendView(shadowShader, "sun", sun)
  shadowShader:send("canvasYSign", CANVAS_Y_SIGN)
  for _, prop in ipairs(props) do
    if castsShadow(prop) then
      drawShape(shadowShader, prop)
    end
  end
  graphics.setCanvas()
end

local function layerOf(prop)
  return (prop.opacity or 1) < 1 and "faded" or castsShadow(prop) and "solid" or "clear"
end

local function drawLayer(props, layer)
  graphics.setShader(surfaceShader)
  graphics.setDepthMode("lequal", layer ~= "clear")
  surfaceShader:send("nearer", layer == "clear" and CLEAR_NEARER or 0)
  for _, prop in ipairs(props) do
    if layerOf(prop) == layer then
      local colour = prop.colour
      graphics.setColor(colour[1], colour[2], colour[3], colour[4] * (prop.opacity or 1))
      surfaceShader:send("pattern", PATTERNS[prop.pattern or "plain"])
      surfaceShader:send("isBox", prop.shape == "box")
      surfaceShader:send("beltSpeed", prop.beltSpeed or 0)
      drawShape(surfaceShader, prop)
    end
  end
end

local renderer = {}

-- What `drawLines` draws shows through faded props.
function renderer.draw(props, eye, time, hero, drawLines)
  local sun = sunViewFor(eye)
  graphics.push("all")
  graphics.setDepthMode("lequal", true)
  drawShadows(props, sun)
  for _, shader in ipairs({ surfaceShader, skyShader }) do
    shaders.sendView(shader, "eye", eye)
    shaders.sendView(shader, "sun", sun)
    shader:send("time", time)
  end
  surfaceShader:send("shadowMap", shadowMap)
  surfaceShader:send("heroFoot", { hero:getRenderPosition() })
  surfaceShader:send("heroUp", { hero:getUp() })

  drawLayer(props, "solid")
  graphics.setShader(skyShader)
  graphics.draw(meshes.sheet)
  drawLayer(props, "clear")
  drawLines()
  -- Depth alone goes first, so that a faded figure does not show its own insides.
  graphics.setColorMask(false, false, false, false)
  drawLayer(props, "faded")
  graphics.setColorMask(true, true, true, true)
  drawLayer(props, "faded")
  graphics.pop()
end

return renderer
