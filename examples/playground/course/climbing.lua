-- Stations with ledges, walls and ropes.
local palette = require("palette")
local parts = require("course.parts")

local climbing = {}

climbing.ledges = {
  name = "Ledges",
  hint = "Jump at the edge to hang from it. Shuffle right, to where there is room, and jump to climb.",
  needs = "ledgeGrab",
  build = function(stage)
    local HEIGHT = 3.2
    parts.addBlock(stage, { 1, 0, 0 }, { 7, HEIGHT, 3 }, palette.yellow)
    stage:add("box", { at = { -0.25, HEIGHT, -0.1 }, size = { 4.5, 1.8, 2.8 }, colour = palette.purple })
    stage:addGem(3.3, HEIGHT + 1, -0.5)
  end,
}

climbing.movingLedge = {
  name = "Moving ledge",
  hint = "Catch it when it is low, and it takes you up. Jump climbs, and crouch lets go.",
  needs = "ledgeGrab",
  build = function(stage)
    stage:addMover("box", parts.platform({ 0, 1.6, 0 }, { 3, 1.4, 3 }), function(time)
      local part = parts.shuttle(time, 8)
      return 3 * part, 3 * part, 0
    end)
    stage:addGem(3, 7, 0)
  end,
}

climbing.wallRun = {
  name = "Wall run",
  hint = "Run along the right wall and jump at it. Then jump again, and steer to the left one.",
  needs = "wallRun",
  start = { 0.8, 0, 7.5 },
  build = function(stage)
    stage:add("box", { at = { 1.8, 0, 1.5 }, size = { 0.6, 4.5, 7 }, colour = palette.blue })
    stage:add("box", { at = { -1.8, 0, -4 }, size = { 0.6, 6, 7 }, colour = palette.green })
    stage:addGem(-1, 4.3, -6)
  end,
}

climbing.grapple = {
  name = "Grapple",
  hint = "Put the sight on the beam, hold grapple and step off. Let go over the far side.",
  needs = "grapple",
  start = { 0, 2.5, 5 },
  pitch = 0,
  build = function(stage)
    parts.addBlock(stage, { 0, 0, 5.25 }, { 3, 2.5, 2.5 }, palette.blue)
    stage:add("ramp", { at = { 3.5, 0, 5.25 }, size = { 2.5, 2.5, 4 }, turn = math.pi / 2, colour = palette.green })
    parts.addBlock(stage, { 0, 0, -6.25 }, { 5, 1.5, 3.5 }, palette.blue)
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 4.5, 0, 0 }, size = { 0.5, 8.2, 0.5 }, colour = palette.steel })
    end
    stage:add("box", parts.platform({ 0, 8.2, 0 }, { 10, 1.2, 1 }))
    stage:addGem(0, 2.5, -6)
  end,
}

climbing.crane = {
  name = "Crane",
  hint = "Grapple the yellow block and reel in. The rope moves with it.",
  needs = "grapple",
  pitch = math.rad(6),
  build = function(stage)
    local HEIGHT = 8.5
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 7.5, 0, -1 }, size = { 0.5, HEIGHT, 0.5 }, colour = palette.steel })
    end
    stage:decorate("box", { at = { 0, HEIGHT, -1 }, size = { 15.5, 0.3, 0.5 }, colour = palette.steel })
    stage:addMover("box", parts.platform({ 0, HEIGHT - 1.5, -1 }, { 2, 1.5, 2 }), function(time)
      return 5 * parts.shuttle(time, 10), 0, 0
    end)
    stage:addGem(5, 5.2, -0.3)
  end,
}

climbing.movingLadder = {
  name = "Moving ladder",
  hint = "It carries you while you climb, and a jump off it keeps its speed.",
  build = function(stage)
    local HEIGHT = 5
    local function path(time)
      return 3 * math.sin(2 * math.pi * time / 10), 0, 0
    end
    stage:addMover("box", { at = { 0, 0, 0 }, size = { 3, HEIGHT, 3 }, colour = palette.purple }, path)
    parts.addLadder(stage, 1.5, HEIGHT, path)
    stage:addGem(0, HEIGHT + 1, 0)
  end,
}

return climbing
