-- Stations with crates, water and other characters.
local palette = require("palette")
local surefoot = require("surefoot")

local yard = {}

yard.crates = {
  name = "Crates",
  hint = "Push them, or climb them. The dark one is too heavy.",
  build = function(stage)
    local function addCrate(at, side, mass, colour)
      local crate = { at = at, size = { side, side, side }, colour = colour, pattern = "crate" }
      stage:add("box", crate, { type = "dynamic", mass = mass })
    end
    addCrate({ 0, 0, 2 }, 1, 25, palette.wood)
    addCrate({ -3.2, 0, -2 }, 1.8, 600, palette.steel)
    for row = 0, 2 do
      for column = 0, 2 - row do
        addCrate({ 1.6 + 0.85 * (column + row / 2), 0.8 * row, -2.5 }, 0.8, 8, palette.wood)
      end
    end
    local ball = { at = { 3, 0, 1.5 }, size = { 1.4, 1.4, 1.4 }, colour = palette.red, pattern = "spokes" }
    stage:add("sphere", ball, { type = "dynamic", mass = 6, restitution = 0.5 })
    stage:addGem(-3.2, 2.8, -2)
  end,
}

local POOL_WIDTH, POOL_DEPTH, WATER_LEVEL = 10, 3, -0.2

-- The water flows along +X at `flow` metres per second.
local function addPool(stage, flow)
  for step = 1, 9 do
    local at, height = { -4, -POOL_DEPTH, 5.25 - 0.5 * step }, POOL_DEPTH - 0.3 * step
    stage:add("box", { at = at, size = { 2, height, 0.5 }, colour = palette.white })
  end
  local size = { POOL_WIDTH, POOL_DEPTH + WATER_LEVEL, POOL_WIDTH }
  local sensor = stage:addSensor("water", { 0, -POOL_DEPTH, 0 }, size)
  sensor:setSurfaceVelocity(flow, 0, 0)
  stage:decorate("sheet", {
    at = { 0, WATER_LEVEL - POOL_WIDTH / 2, 0 },
    size = { POOL_WIDTH, POOL_WIDTH, 1 },
    rotation = { surefoot.angleAxis(-math.pi / 2, 1, 0, 0) },
    colour = palette.water,
    pattern = "ripples",
    beltSpeed = flow,
  })
end

yard.water = {
  name = "Water",
  hint = "Jump swims up, and crouch dives.",
  hole = { width = POOL_WIDTH, depth = POOL_DEPTH },
  build = function(stage)
    addPool(stage, 0)
    stage:addGem(1, 0.7 - POOL_DEPTH, -1)
  end,
}

yard.river = {
  name = "River",
  hint = "The water flows to the right at 2 m/s. Swim against it.",
  hole = { width = POOL_WIDTH, depth = POOL_DEPTH },
  build = function(stage)
    addPool(stage, 2)
    stage:addGem(-3.5, 0.3, -2)
  end,
}

yard.walkers = {
  name = "Walkers",
  hint = "The same controller as yours, following waypoints. Try standing in their way.",
  build = function(stage)
    stage:add("box", { at = { 0, 0, -3 }, size = { 2, 0.6, 2 }, colour = palette.stone })
    stage:add("ramp", { at = { 2, 0, -3 }, size = { 2, 0.6, 2 }, turn = math.pi / 2, colour = palette.green })
    for step = 1, 2 do
      stage:add("box", { at = { -2.5 + 0.6 * step, 0, -3 }, size = { 0.6, 0.2 * step, 2 }, colour = palette.blue })
    end
    local corners = { { -4, 0, -3 }, { 4, 0, -3 }, { 4, 0, 1 }, { -4, 0, 1 } }
    for first, colour in ipairs({ palette.blue, palette.green, palette.purple }) do
      local waypoints = {}
      for i = 1, #corners do
        waypoints[i] = stage:toWorld(corners[(first + i - 1) % #corners + 1])
      end
      local policies = surefoot.presets.default({ walk = { speed = 2 } })
      table.insert(policies, 1, surefoot.policies.follow({ waypoints = waypoints, loop = true }))
      stage:addCharacter({ position = corners[first], height = 1.4, policies = policies }, colour)
    end
    stage:addGem(0, 1.6, -3)
  end,
}

return yard
