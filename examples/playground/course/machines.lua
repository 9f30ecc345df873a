-- Stations that move.
local palette = require("palette")
local parts = require("course.parts")

local machines = {}

local TOWER_HEIGHT = 6

local platform, shuttle = parts.platform, parts.shuttle

local function addTower(stage, colour)
  parts.addBlock(stage, { 0, 0, -2 }, { 5, TOWER_HEIGHT, 5 }, colour)
end

machines.lift = {
  name = "Lift",
  hint = "Step on and ride up. Jump as it rises to go higher.",
  build = function(stage)
    addTower(stage, palette.blue)
    stage:addMover("box", platform({ 0, 0, 2 }, { 3, 0.2, 3 }), function(time)
      return 0, (TOWER_HEIGHT - 0.2) * shuttle(time, 9), 0
    end)
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 1.7, 0, 0.65 }, size = { 0.3, TOWER_HEIGHT + 1, 0.3 }, colour = palette.steel })
    end
    stage:addGem(0, TOWER_HEIGHT + 1, -2)
  end,
}

machines.ferry = {
  name = "Ferry",
  hint = "It runs between the two towers. Jump, and you keep its speed.",
  build = function(stage)
    local REACH = 12 -- to the towers of the stations on either side
    stage:addMover("box", platform({ -REACH, TOWER_HEIGHT - 0.3, -2 }, { 3, 0.3, 3 }), function(time)
      return 2 * REACH * shuttle(time, 18), 0, 0
    end)
    -- Another way up, by jumping.
    for step = 1, 6 do
      local at = { 6.3 - 1.8 * step, 0, 3.5 - 0.5 * step }
      stage:add("cylinder", { at = at, size = { 1.6, 0.85 * step, 1.6 }, colour = palette.green, pattern = "plain" })
    end
    stage:addGem(0, TOWER_HEIGHT + 1.8, -2)
  end,
}

machines.ladder = {
  name = "Ladder",
  hint = "Walk into it to climb, and jump to let go.",
  build = function(stage)
    addTower(stage, palette.red)
    parts.addLadder(stage, 0.5, TOWER_HEIGHT)
    stage:addGem(0, TOWER_HEIGHT + 1, -2)
  end,
}

machines.turntable = {
  name = "Turntable",
  hint = "Stand anywhere: you go round, and never drift outwards.",
  build = function(stage)
    local disc = { at = { 0, 0, -0.5 }, size = { 9, 0.25, 9 }, colour = palette.purple, pattern = "spokes" }
    stage:add("cylinder", disc, { type = "kinematic" }).collider:setAngularVelocity(0, 0.7, 0)
    stage:add("cylinder", { at = { 0, 0, -0.5 }, size = { 1.2, 1.1, 1.2 }, colour = palette.yellow, pattern = "plain" })
    stage:addGem(0, 2.1, -0.5)
  end,
}

machines.conveyor = {
  name = "Conveyors",
  hint = "They carry you, though they stand still themselves.",
  build = function(stage)
    local belts = { { x = -2, speed = -3, colour = palette.green }, { x = 2, speed = 3, colour = palette.red } }
    for _, belt in ipairs(belts) do
      local prop = { at = { belt.x, 0, -0.5 }, size = { 3, 0.25, 9 }, colour = belt.colour, pattern = "belt" }
      prop.beltSpeed = belt.speed
      stage:add("box", prop).collider:setSurfaceVelocity(0, 0, belt.speed)
    end
    stage:addGem(2, 1.2, -3.5)
  end,
}

machines.press = {
  name = "Press",
  hint = "Be quick. It reports a crush, and never pushes you through the floor.",
  build = function(stage)
    local OPEN, SHUT = 3, 0.3
    local function stroke(time)
      return 0, (SHUT - OPEN) * shuttle(time, 5) ^ 2, 0
    end
    stage:addMover("box", platform({ 0, OPEN, -1 }, { 4, 0.8, 4 }), stroke)
    local rod = { at = { 0, OPEN + 0.8, -1 }, size = { 0.8, 4, 0.8 }, colour = palette.white, pattern = "plain" }
    stage:addMover("cylinder", rod, stroke)
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 2.6, 0, -1 }, size = { 1, 4.4, 2 }, colour = palette.steel })
    end
    stage:add("box", { at = { 0, 4.4, -1 }, size = { 6.6, 1, 2.4 }, colour = palette.red })
    stage:decorate("box", platform({ 0, 0, -1 }, { 4, 0.01, 4 }))
    stage:addGem(0, 0.6, -1)
  end,
}

return machines
