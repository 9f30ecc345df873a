-- Stations where the ground ends: kickers, one-way shelves and a narrow walkway.
local palette = require("palette")

local edges = {}

edges.kickers = {
  name = "Kickers",
  hint = "Run off a ramp, and you keep its climb. Change slope.launch in the tuning panel.",
  build = function(stage)
    local LENGTH = 2.5
    for i, degrees in ipairs({ 15, 30, 40 }) do
      local x, height = 3.5 * i - 7, LENGTH * math.tan(math.rad(degrees))
      stage:add("ramp", { at = { x, 0, 1 }, size = { 2.5, height, LENGTH }, colour = palette.green })
      stage:addFloorText(degrees .. "°", x, 3.2)
    end
    stage:addGem(0, 2.6, -1.6)
  end,
}

edges.shelves = {
  name = "Shelves",
  hint = "They are one-way. Jump up through them, and crouch to drop.",
  build = function(stage)
    for level = 1, 4 do
      local shelf = { at = { 0, level - 0.15, 0 }, size = { 7 - level, 0.15, 7 - level }, colour = palette.glass }
      -- They are not on the scenery's layer, so that the camera does not stop at them.
      stage:add("box", shelf, { oneWay = true, layer = stage.ACTOR_LAYER })
    end
    stage:addGem(0, 5, 0)
  end,
}

edges.walkway = {
  name = "Walkway",
  hint = "Crouch, and you cannot fall off. Try overhang and flatFoot in the tuning panel.",
  build = function(stage)
    local HEIGHT, STEPS = 1.5, 5
    for step = 1, STEPS do
      local size = { 2, HEIGHT * step / STEPS, 0.5 }
      stage:add("box", { at = { 0, 0, 4.25 - 0.5 * step }, size = size, colour = palette.blue })
    end
    stage:add("box", { at = { 0, 0, -1.25 }, size = { 0.6, HEIGHT, 5.5 }, colour = palette.stone })
    stage:add("box", { at = { 2.1, 0, -3.7 }, size = { 3.6, HEIGHT, 0.6 }, colour = palette.stone })
    stage:addGem(3.5, HEIGHT + 0.6, -3.7)
  end,
}

return edges
