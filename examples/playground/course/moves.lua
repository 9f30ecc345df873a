-- Stations for the moves that are made on the ground or near it.
local actions = require("actions")
local palette = require("palette")
local parts = require("course.parts")

local moves = {}

moves.slide = {
  name = "Slide",
  hint = "Run over the top, then press crouch and hold it. The slope carries you under the bar.",
  needs = "slide",
  build = function(stage)
    local HEIGHT, HEADROOM = 1.5, 1.2
    stage:add("ramp", { at = { 0, 0, 3.75 }, size = { 3, HEIGHT, 2.5 }, colour = palette.green })
    stage:add("box", { at = { 0, 0, 1.75 }, size = { 3, HEIGHT, 1.5 }, colour = palette.stone })
    stage:add("ramp", { at = { 0, 0, -1 }, size = { 3, HEIGHT, 4 }, turn = math.pi, colour = palette.blue })
    for side = -1, 1, 2 do
      stage:add("box", { at = { side * 1.7, 0, -4.5 }, size = { 0.4, HEADROOM, 0.4 }, colour = palette.steel })
    end
    -- It is not on the scenery's layer, so that the camera does not stop at it.
    stage:add("box", parts.platform({ 0, HEADROOM, -4.5 }, { 3.8, 0.5, 0.4 }), { layer = stage.ACTOR_LAYER })
    stage:addGem(0, 0.6, -5.5)
  end,
}

local PIT_WIDTH, PIT_DEPTH = 3, 1.4

moves.groundPound = {
  name = "Ground pound",
  hint = "Jump over the glass, and press crouch in the air.",
  needs = "groundPound",
  hole = { width = PIT_WIDTH, depth = PIT_DEPTH, colour = palette.stone },
  build = function(stage)
    local lid =
      { at = { 0, -0.15, 0 }, size = { PIT_WIDTH, 0.15, PIT_WIDTH }, colour = palette.glass, isBrittle = true }
    stage:add("box", lid)
    for _, at in ipairs({ { -2.4, 0, 1 }, { -2.4, 0, -1 }, { 0, 0, -2.4 }, { 2.4, 0, -1 }, { 2.4, 0, 1 } }) do
      local crate = { at = at, size = { 0.7, 0.7, 0.7 }, colour = palette.wood, pattern = "crate" }
      stage:add("box", crate, { type = "dynamic", mass = 8 })
    end
    stage:addGem(0, 0.6 - PIT_DEPTH, 0)
  end,
}

moves.roll = {
  name = "Roll",
  hint = ("Root motion: a roll goes exactly %d m the way that you face, even in mud."):format(actions.ROLL_DISTANCE),
  needs = "rootMotion",
  build = function(stage)
    parts.addPatch(stage, "mud", { 0, 0, -0.5 }, 3, 10)
    for count = 1, 3 do
      local z = 6 - count * actions.ROLL_DISTANCE
      stage:decorate("box", { at = { 0, 0, z }, size = { 3.4, 0.07, 0.1 }, colour = palette.white })
      stage:addFloorText(count * actions.ROLL_DISTANCE .. " m", 2.7, z)
    end
    stage:addGem(0, 0.8, 6 - 3 * actions.ROLL_DISTANCE)
  end,
}

moves.knockback = {
  name = "Knockback",
  hint = "The red things throw you and stun you. Get past them.",
  needs = "knockback",
  build = function(stage)
    for _, at in ipairs({ { 0, 0, 1.5 }, { -3.5, 0, 1.5 }, { 3.5, 0, 1.5 } }) do
      local post = { at = at, size = { 1.3, 1.3, 1.3 }, colour = palette.red, pattern = "spokes" }
      stage:add("cylinder", post, { userData = { isBumper = true } })
    end
    local ball = { at = { 0, 0.1, -2 }, size = { 1.6, 1.6, 1.6 }, colour = palette.red, pattern = "spokes" }
    stage:addMover("sphere", ball, function(time)
      return 4 * math.sin(2 * time), 0, 0
    end, { userData = { isBumper = true } })
    stage:addGem(0, 1, -4.5)
  end,
}

moves.face = {
  name = "Facing",
  hint = "You face the way that you go. On the blue circle you face the way that you look, and step sideways.",
  needs = "face",
  build = function(stage)
    local WIDTH = 9
    local function faceToward(toward)
      return function(_, character)
        local face = character:getPolicy("face")
        if face then
          face.toward = toward
        end
      end
    end
    stage:decorate("cylinder", { at = { 0, 0, 0 }, size = { WIDTH, 0.01, WIDTH }, colour = palette.blue })
    local centre = stage:toWorld({ 0, 2, 0 })
    local circle = stage.world:addCylinder({ sensor = true, radius = WIDTH / 2, height = 4, position = centre })
    circle:setCallback("enter", faceToward("look"))
    circle:setCallback("exit", faceToward("travel"))
    stage:addGem(2.5, 1, 0)
  end,
}

moves.footsteps = {
  name = "Footsteps",
  hint = "Each step is an event that names the surface. Walk across, and look behind you.",
  needs = "footsteps",
  build = function(stage)
    for i, name in ipairs({ "snow", "sand", "puddle" }) do
      parts.addPatch(stage, name, { 0, 0, 6.5 - 3.5 * i }, 7, 3.5)
      stage:addFloorText(name, 4.8, 6.5 - 3.5 * i)
    end
    stage:addGem(0, 1, -5)
  end,
}

return moves
