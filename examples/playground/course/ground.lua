-- Stations that stand still. Each is built about its own centre, and is entered from +Z.
local meshes = require("draw.meshes")
local palette = require("palette")
local parts = require("course.parts")

local ground = {}

ground.stairs = {
  name = "Stairs",
  hint = "Steps of up to 0.35 m are walked. The red ones take a jump.",
  build = function(stage)
    local HEIGHT, EDGE = 1.8, -2
    local flights = {
      { x = -3, count = 12, tread = 0.4, colour = palette.green },
      { x = 0, count = 6, tread = 0.7, colour = palette.blue },
      { x = 3, count = 4, tread = 1.1, colour = palette.red },
    }
    for _, flight in ipairs(flights) do
      local riser = HEIGHT / flight.count
      for step = 1, flight.count do
        local at = { flight.x, 0, EDGE + (flight.count - step + 0.5) * flight.tread }
        stage:add("box", { at = at, size = { 3, step * riser, flight.tread }, colour = flight.colour })
      end
      stage:addFloorText(("%.2f m"):format(riser), flight.x, 3.7)
    end
    stage:add("box", { at = { 0, 0, EDGE - 1.5 }, size = { 9, HEIGHT, 3 }, colour = palette.stone })
    stage:addGem(3, HEIGHT + 1, -3.5)
  end,
}

ground.ramps = {
  name = "Ramps",
  hint = "Up to 50 degrees is ground. You slide off the red ones.",
  build = function(stage)
    local HEIGHT, EDGE = 2.5, -2
    for i, degrees in ipairs({ 25, 48, 52, 70 }) do
      local x, length = 2.5 * i - 6.25, HEIGHT / math.tan(math.rad(degrees))
      local colour = degrees < 50 and palette.green or palette.red
      stage:add("ramp", { at = { x, 0, EDGE + length / 2 }, size = { 2.3, HEIGHT, length }, colour = colour })
      stage:addFloorText(degrees .. "°", x, EDGE + length + 0.8)
    end
    stage:add("box", { at = { 0, 0, EDGE - 1.5 }, size = { 9.8, HEIGHT, 3 }, colour = palette.stone })
    stage:addGem(3.75, HEIGHT + 1, -3.5)
  end,
}

ground.wedges = {
  name = "Wedges",
  hint = "Push into a corner: you come to rest, with no jitter.",
  build = function(stage)
    local TIP = -4.5
    for _, wedge in ipairs({ { x = -3.7, degrees = 15, length = 7.5 }, { x = 1.5, degrees = 60, length = 5.5 } }) do
      local half, length = math.rad(wedge.degrees) / 2, wedge.length
      for side = -1, 1, 2 do
        local at = { wedge.x + side * length / 2 * math.sin(half), 0, TIP + length / 2 * math.cos(half) }
        stage:add("box", { at = at, size = { 0.3, 1.9, length }, turn = side * half, colour = palette.purple })
      end
      stage:add("cylinder", { at = { wedge.x, 0, TIP }, size = { 0.7, 2.2, 0.7 }, colour = palette.steel })
      stage:addFloorText(wedge.degrees .. "°", wedge.x, TIP + length + 0.7)
    end
    stage:addGem(1.5, 1, -3)
  end,
}

ground.crawl = {
  name = "Crawl space",
  hint = "Hold crouch to get in. You stand up only when there is room.",
  build = function(stage)
    local HEADROOM, LENGTH = 1.35, 7
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 2.3, 0, -1 }, size = { 1, HEADROOM, LENGTH }, colour = palette.blue })
      local beam = { 0, HEADROOM, -1 + side * (LENGTH / 2 - 0.35) }
      stage:add("box", { at = beam, size = { 5.6, 0.7, 0.7 }, colour = palette.yellow, pattern = "hazard" })
    end
    stage:add("box", { at = { 0, HEADROOM, -1 }, size = { 5.6, 0.15, LENGTH - 1.42 }, colour = palette.glass })
    stage:addFloorText(HEADROOM .. " m", 0, 3.5)
    stage:addGem(0, 0.6, -1)
  end,
}

ground.surfaces = {
  name = "Ice and mud",
  hint = "A policy reads what you are standing on.",
  build = function(stage)
    for i, name in ipairs({ "ice", "mud" }) do
      local x = 5.2 * i - 7.8
      parts.addPatch(stage, name, { x, 0, -0.7 }, 5, 9)
      stage:addFloorText(name, x, 4.6)
    end
    stage:addGem(-2.6, 1, -3.5)
  end,
}

ground.hills = {
  name = "Hills",
  hint = "A heightfield. Your feet follow it down as well as up.",
  build = function(stage)
    local SAMPLES, CELL = 23, 0.5
    local half = (SAMPLES - 1) * CELL / 2
    local heights, vertices, indices = {}, {}, {}
    for i = 0, SAMPLES * SAMPLES - 1 do
      local column, row = i % SAMPLES, math.floor(i / SAMPLES)
      local x, z = column * CELL - half, row * CELL - half
      local dome = math.cos(x / half * math.pi / 2) * math.cos(z / half * math.pi / 2)
      local y = dome * (2.2 + 0.6 * math.sin(1.3 * x) * math.cos(1.1 * z))
      heights[i + 1], vertices[3 * i + 1], vertices[3 * i + 2], vertices[3 * i + 3] = y, x, y, z
      if column > 0 and row > 0 then
        for _, corner in ipairs({ -SAMPLES, -SAMPLES - 1, -1, -SAMPLES, -1, 0 }) do
          table.insert(indices, i + 1 + corner)
        end
      end
    end
    local corner = stage:toWorld({ -half, 0, -half })
    stage.world:addHeightfield({
      heights = heights,
      columns = SAMPLES,
      rows = SAMPLES,
      cellSize = CELL,
      position = corner,
    })
    local prop = { at = { 0, -0.5, 0 }, size = { 1, 1, 1 }, colour = palette.grass, pattern = "grass" }
    stage:decorate("mesh", prop).mesh = meshes.fromTriangles(vertices, indices)
    stage:addGem(0, 3.2, 0)
  end,
}

return ground
