-- Things that several stations are made of.
local palette = require("palette")

local parts = {}

-- From 0 to 1 and back once per period, with a rest at each end.
function parts.shuttle(time, period)
  local fraction = math.min(math.max(0.5 - 0.65 * math.cos(2 * math.pi * time / period), 0), 1)
  return fraction * fraction * (3 - 2 * fraction)
end

function parts.platform(at, size)
  return { at = at, size = size, colour = palette.yellow, pattern = "hazard" }
end

-- Stone, with a coloured top.
function parts.addBlock(stage, at, size, colour)
  local TOP = 0.4
  stage:add("box", { at = at, size = { size[1], size[2] - TOP, size[3] }, colour = palette.stone })
  stage:add("box", { at = { at[1], at[2] + size[2] - TOP, at[3] }, size = { size[1], TOP, size[3] }, colour = colour })
end

-- A thin layer of a surface that has a colour in the palette.
function parts.addPatch(stage, name, at, width, length)
  local slab = { at = at, size = { width, 0.06, length }, colour = palette[name], pattern = "grass" }
  stage:add("box", slab, { userData = { surface = name } })
end

-- On a wall that faces +Z. With a `path`, it moves as Stage:addMover describes.
function parts.addLadder(stage, wallZ, height, path)
  for side = -1, 1, 2 do
    local at, size = { side * 0.5, 0, wallZ + 0.06 }, { 0.12, height + 0.7, 0.12 }
    stage:decorate("cylinder", { at = at, size = size, colour = palette.yellow, path = path })
  end
  for y = 0.3, height, 0.35 do
    stage:decorate(
      "box",
      { at = { 0, y, wallZ + 0.05 }, size = { 1, 0.07, 0.07 }, colour = palette.steel, path = path }
    )
  end
  local sensor = { at = { 0, 0, wallZ + 0.1 }, size = { 0.8, height, 0.2 }, path = path, isHidden = true }
  stage:add("box", sensor, { name = "ladder", sensor = true, type = path and "kinematic" })
end

return parts
