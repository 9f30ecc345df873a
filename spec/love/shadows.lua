-- Makes LÖVE 11 flip Y when it draws the shadow map, as LÖVE 12 does, and counts the pixels that this changes.
local driver, notes = ...

local NOTICEABLE = 0.05
local FLIP = [[

#undef position
#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) {
  return unflipped(transform, vertex) * vec4(1.0, -1.0, 1.0, 1.0);
}
#endif
]]

local renderer, read = require("draw.renderer"), love.filesystem.read

local function readFlipped(path)
  return path == "draw/shadow.glsl" and "#define position unflipped\n" .. read(path) .. FLIP or read(path)
end

local function lookWithFlip(majorVersion)
  love.filesystem.read = readFlipped
  function love.getVersion()
    return majorVersion
  end
  renderer.draw = love.filesystem.load("draw/renderer.lua")().draw
  return (driver.look())
end

local function countChanges(before, after)
  local count = 0
  for y = 0, before:getHeight() - 1 do
    for x = 0, before:getWidth() - 1 do
      if math.abs(before:getPixel(x, y) - after:getPixel(x, y)) > NOTICEABLE then
        count = count + 1
      end
    end
  end
  return count
end

local plain = driver.look()
notes.changed = countChanges(plain, lookWithFlip(12))
notes.changedWithoutCorrection = countChanges(plain, lookWithFlip(11))
