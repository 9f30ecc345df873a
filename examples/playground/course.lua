-- The course: an island of square plots, with a station on each.
local Stage = require("stage")
local climbing = require("course.climbing")
local crowd = require("course.crowd")
local edges = require("course.edges")
local ground = require("course.ground")
local machines = require("course.machines")
local moves = require("course.moves")
local palette = require("palette")
local sky = require("course.sky")
local yard = require("course.yard")

local PLOT, PAVING, THICKNESS = 16, 12, 4
local HALF_TURN = { 0, 1, 0, 0 }

-- As seen from above, with -Z at the top. The middle of the nearest row is the origin.
local MAP = {
  { sky.field, climbing.grapple, sky.planet, climbing.crane, sky.fly },
  { climbing.movingLadder, climbing.movingLedge, climbing.ledges, climbing.wallRun, moves.slide },
  { moves.face, moves.roll, moves.groundPound, moves.knockback, moves.footsteps },
  { edges.walkway, edges.kickers, crowd.door, edges.shelves, yard.river },
  { machines.press, machines.lift, machines.ferry, machines.ladder, ground.hills },
  { yard.crates, machines.turntable, yard.water, machines.conveyor, ground.surfaces },
  { ground.wedges, ground.stairs, yard.walkers, ground.ramps, ground.crawl },
}

-- Four slabs round a square, from the floor down.
local function addFrame(stage, inner, outer, colour, pattern)
  local width, middle = (outer - inner) / 2, (outer + inner) / 4
  for side = -1, 1, 2 do
    local across, along = { outer, THICKNESS, width }, { width, THICKNESS, inner }
    stage:add("box", { at = { 0, -THICKNESS, side * middle }, size = across, colour = colour, pattern = pattern })
    stage:add("box", { at = { side * middle, -THICKNESS, 0 }, size = along, colour = colour, pattern = pattern })
  end
end

local function addPlot(stage, hole)
  local floor = { at = { 0, -THICKNESS, 0 }, size = { PAVING, THICKNESS, PAVING }, colour = palette.paving }
  if hole then
    floor.size, floor.colour = { hole.width, THICKNESS - hole.depth, hole.width }, hole.colour or palette.ice
    addFrame(stage, hole.width, PAVING, hole.colour or palette.white)
  end
  stage:add("box", floor)
  addFrame(stage, PAVING, PLOT, palette.grass, "grass")
end

local function addSign(stage, text, x, z)
  local width = stage:addText(text, { x, 1.75, z + 0.07 }, 0.5, palette.white).size[1]
  stage:addText(text, { x, 1.75, z - 0.07 }, 0.5, palette.white, HALF_TURN)
  stage:add("box", { at = { x, 1.4, z }, size = { width + 0.4, 0.7, 0.1 }, colour = palette.steel, pattern = "plain" })
  stage:add("cylinder", { at = { x, 0, z }, size = { 0.09, 1.4, 0.09 }, colour = palette.wood, pattern = "plain" })
end

local function addTree(stage, x, z, scale)
  local trunk = { at = { x, 0, z }, size = { 0.4, 2.5 * scale, 0.4 }, colour = palette.soil, pattern = "plain" }
  stage:add("cylinder", trunk)
  for _, tuft in ipairs({ { 0, 2.2, 2.4 }, { 0.8, 2.1, 1.5 }, { -0.7, 2.9, 1.6 } }) do
    local at, width = { x + tuft[1] * scale, tuft[2] * scale, z + 0.3 * tuft[1] }, tuft[3] * scale
    stage:add("sphere", { at = at, size = { width, width, width }, colour = palette.leaves, pattern = "plain" })
  end
end

-- A lawn with trees, all round the plots.
local function addShore(stage)
  local WIDTH = 6
  local x, z = #MAP[1] * PLOT / 2 + WIDTH / 2, #MAP * PLOT / 2 + WIDTH / 2
  stage.origin = { 0, 0, (1 - #MAP) * PLOT / 2 }
  for side = -1, 1, 2 do
    local across, along = { 2 * x + WIDTH, THICKNESS, WIDTH }, { WIDTH, THICKNESS, 2 * z - WIDTH }
    stage:add("box", { at = { 0, -THICKNESS, side * z }, size = across, colour = palette.grass, pattern = "grass" })
    stage:add("box", { at = { side * x, -THICKNESS, 0 }, size = along, colour = palette.grass, pattern = "grass" })
    for i = -3, 3 do
      addTree(stage, side * (x + math.sin(5 * i)), i * z / 3, 1.2 + 0.25 * math.sin(3 * i + side))
    end
    for i = 0.5, 4 do
      addTree(stage, side * i * x / 4.5, math.sin(7 * i) - z, 1.3 + 0.3 * math.sin(4 * i + side))
    end
  end
  local soil = { 2 * x + WIDTH + 0.1, THICKNESS, 2 * z + WIDTH + 0.1 }
  for side = -1, 1, 2 do
    local y = -THICKNESS - 0.5
    stage:decorate(
      "box",
      { at = { 0, y, side * soil[3] / 2 }, size = { soil[1], THICKNESS, 0.1 }, colour = palette.soil }
    )
    stage:decorate(
      "box",
      { at = { side * soil[1] / 2, y, 0 }, size = { 0.1, THICKNESS, soil[3] }, colour = palette.soil }
    )
  end
end

local function addStation(stage, station, x, z)
  stage.origin = { x, 0, z }
  addPlot(stage, station.hole)
  addSign(stage, station.name, -5, 6.5)
  station.build(stage)
  table.insert(stage.stations, {
    name = station.name,
    hint = station.hint,
    needs = station.needs,
    pitch = station.pitch,
    centre = stage.origin,
    start = stage:toWorld(station.start or { 0, 0, 6 }),
  })
end

return function()
  local stage = Stage.new("course")
  addShore(stage)
  -- The tour starts at the origin, and goes through the rows from near to far.
  for row = #MAP, 1, -1 do
    for _, column in ipairs({ 3, 2, 1, 4, 5 }) do
      addStation(stage, MAP[row][column], (column - 3) * PLOT, (row - #MAP) * PLOT)
    end
  end
  stage.origin = { 0, 0, 0 }
  return stage
end
