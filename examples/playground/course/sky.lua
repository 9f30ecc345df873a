-- Stations where gravity is switched off, or points another way.
local palette = require("palette")
local rotation = require("rotation")
local vector = require("vector")

local sky = {}

local Y_TO_Z = rotation.about(vector.X, math.pi / 2)

sky.fly = {
  name = "Flight",
  hint = "Press fly. Jump rises, and crouch sinks. Press fly again to fall.",
  needs = "fly",
  pitch = 0,
  build = function(stage)
    for i = 0, 2 do
      local at = { 0, 3 + 3 * i, 2 - 4 * i }
      stage:decorate("ring", { at = at, size = { 4, 0.3, 4 }, rotation = Y_TO_Z, colour = palette.yellow })
    end
    stage:addGem(0, 9.15, -6)
  end,
}

sky.planet = {
  name = "Planet",
  hint = "Jump while you are under it, and walk all round it. To come back, jump twice from its underside.",
  needs = "planet",
  pitch = math.rad(-8),
  build = function(stage)
    local RADIUS, PULL, HEIGHT = 3, 5, 8
    local size, centre = vector.scale({ 2, 2, 2 }, RADIUS), stage:toWorld({ 0, HEIGHT, 0 })
    stage:add("sphere", { at = { 0, HEIGHT - RADIUS, 0 }, size = size, colour = palette.green })
    stage.world:addSphere({ name = "planet", sensor = true, radius = PULL, position = centre })
    stage:decorate("ring", { at = { 0, 0, 0 }, size = { 2.5, 0.02, 2.5 }, colour = palette.green })
    -- Flat stones show how far round you have come.
    for i = 1, 14 do
      local y = 1 - (i - 0.5) / 7
      local out = { math.sqrt(1 - y * y) * math.cos(2.4 * i), y, math.sqrt(1 - y * y) * math.sin(2.4 * i) }
      local at = vector.add({ 0, HEIGHT - 0.1, 0 }, out, RADIUS - 0.08)
      local turn = rotation.stand(rotation.NONE, out)
      stage:decorate("cylinder", { at = at, size = { 0.9, 0.2, 0.9 }, rotation = turn, colour = palette.paving })
    end
    stage:addGem(0, HEIGHT + RADIUS + 1, 0)
  end,
}

sky.field = {
  name = "Gravity field",
  hint = "In the purple field, the wall is your floor. Walk up it, or jump to get out.",
  needs = "planet",
  build = function(stage)
    local HEIGHT, WIDTH, DEPTH = 8, 4, 1
    stage:add("box", { at = { 0, 0, -2 }, size = { 7, HEIGHT, 4 }, colour = palette.stone })
    -- The sensor's own +Y points out of the wall. It is sunk a little, so that no two faces flicker in one place.
    local field =
      { at = { 0, (HEIGHT - DEPTH) / 2 - 0.05, DEPTH / 2 - 0.05 }, size = { WIDTH, DEPTH, HEIGHT }, rotation = Y_TO_Z }
    field.colour = palette.field
    stage:add("box", field, { name = "gravity", sensor = true })
    stage:addGem(0, HEIGHT + 1, -2)
  end,
}

return sky
