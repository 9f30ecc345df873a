-- What events leave behind: puffs of dust, rings and footprints.
local actions = require("actions")
local palette = require("palette")
local rotation = require("rotation")
local vector = require("vector")

local PRINT_TIME, PUFF_TIME, RING_TIME = 6, 0.45, 0.4
local SOFT_LANDING_SPEED = 4

-- The colour of a step's puff on each surface, and of its print if it leaves one.
local SURFACES = {
  [""] = { puff = palette.white },
  snow = { puff = palette.white, print = palette.blue },
  sand = { puff = palette.wood, print = palette.mud },
  mud = { puff = palette.mud, print = palette.dark },
  puddle = { puff = palette.ice, ripple = palette.white },
  ice = { puff = palette.ice },
}

-- `at` is from the foot at the time of the event: +X is to the left, and +Z is ahead.
local function add(props, event, shape, colour, opacity, at, size)
  props[#props + 1] = {
    shape = shape,
    pattern = "glow",
    colour = { colour[1], colour[2], colour[3], opacity },
    position = vector.add(event.foot, rotation.apply(event.facing, at)),
    rotation = event.facing,
    size = size,
  }
end

local function addPuffs(props, event, age, colour, count, reach)
  local done = age / PUFF_TIME
  for i = 1, done < 1 and count or 0 do
    local angle, distance = 2 * math.pi * i / count + event.time, reach * (0.3 + 0.7 * math.sqrt(done))
    local at, size = { distance * math.cos(angle), 0.08 + 0.2 * done, distance * math.sin(angle) }, 0.14 + 0.2 * reach
    add(props, event, "sphere", colour, 0.8 * (1 - done), at, { size, size, size })
  end
end

local function addRing(props, event, age, colour, radius, height)
  local done = age / RING_TIME
  if done < 1 then
    local width = 2 * radius * (0.15 + 0.85 * math.sqrt(done))
    add(props, event, "ring", colour, 0.9 * (1 - done * done), { 0, height / 2, 0 }, { width, height, width })
  end
end

local EFFECTS = {}

function EFFECTS.footstep(props, event, age)
  local surface = SURFACES[event.value] or SURFACES[""]
  addPuffs(props, event, age, surface.puff, 3, 0.25)
  if surface.print then
    local at, opacity = { event.isLeft and 0.15 or -0.15, 0, 0.3 }, math.min(2 * (1 - age / PRINT_TIME), 0.7)
    add(props, event, "cylinder", surface.print, opacity, at, { 0.22, 0.02, 0.38 })
  elseif surface.ripple then
    addRing(props, event, age, surface.ripple, 0.7, 0.03)
  end
end

function EFFECTS.land(props, event, age)
  addPuffs(props, event, age, palette.white, event.value > SOFT_LANDING_SPEED and 8 or 0, 0.8)
end

function EFFECTS.jump(props, event, age)
  addPuffs(props, event, age, palette.white, 5, 0.4)
end
EFFECTS.wallJump, EFFECTS.slide = EFFECTS.jump, EFFECTS.jump

function EFFECTS.airJump(props, event, age)
  addRing(props, event, age, palette.white, 0.9, 0.06)
end

function EFFECTS.dash(props, event, age)
  addPuffs(props, event, age, palette.ice, 6, 0.6)
end

function EFFECTS.groundPound(props, event, age)
  addRing(props, event, age, palette.yellow, actions.SHOCK_RADIUS, 0.3)
end

function EFFECTS.knockback(props, event, age)
  addPuffs(props, event, age, palette.yellow, 6, 0.7)
end

return function(props, figure)
  for _, event in ipairs(figure.events) do
    local age = math.max(figure.time - event.time, 0)
    if age < PRINT_TIME and EFFECTS[event.name] then
      EFFECTS[event.name](props, event, age)
    end
  end
end
