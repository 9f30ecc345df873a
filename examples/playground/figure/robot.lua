-- A little robot that fills a character's capsule. It faces +Z, and +X is its left.
local palette = require("palette")
local poses = require("figure.poses")
local rotation = require("rotation")
local vector = require("vector")

local LEG_LENGTH = 0.26

local function addBody(add, colour, radius, length)
  local width, head = 2 * radius, length - radius
  local hips = math.min(LEG_LENGTH + radius, head)
  local chest = (hips + head) / 2
  add("sphere", colour, { 0, hips, 0 }, { width, width, width })
  add("cylinder", colour, { 0, chest, 0 }, { width, math.max(head - hips, 0.01), width })
  add("sphere", colour, { 0, head, 0 }, { width, width, width })
  add("sphere", palette.dark, { 0, head - 0.04, 0.4 * radius }, { 0.88 * width, 0.36, 0.72 * width })
  add("box", palette.white, { 0, chest, -radius }, { 0.36, 0.25 * length, 0.18 })
  for side = -1, 1, 2 do
    add("sphere", palette.ice, { side * 0.09, head - 0.02, 1.06 * radius }, { 0.07, 0.12, 0.06 }, "glow")
  end
end

-- Returns where the hand is.
local function addLimbs(add, figure, side, radius, length)
  local pose = figure.pose
  local swing, lift = -side * math.cos(figure.cycle), math.max(side * math.sin(figure.cycle), 0)
  local ahead, up = 0.3 * pose.walk * swing, 0.15 * pose.climb * swing
  local foot = { side * 0.15, 0.09 + pose.footUp + 0.12 * pose.walk * lift + up, 0.03 + pose.footAhead + ahead }
  local hand = { side * (radius + pose.handOut), pose.handUp * length - up, pose.handAhead - ahead }
  add("sphere", palette.dark, foot, { 0.22, 0.18, 0.34 })
  return add("sphere", palette.white, hand, { 0.18, 0.2, 0.18 })
end

local function addFlame(add, time, radius, length)
  local size = 0.6 + 0.1 * math.sin(40 * time)
  add("gem", palette.yellow, { 0, 0.42 * length - size / 4, -radius - 0.06 }, { 0.3, size, 0.25 }, "glow")
end

local function addStars(add, time, length)
  for i = 1, 4 do
    local angle = 8 * time + i * math.pi / 2
    add(
      "gem",
      palette.yellow,
      { 0.45 * math.cos(angle), length + 0.15, 0.45 * math.sin(angle) },
      { 0.2, 0.2, 0.2 },
      "glow"
    )
  end
end

-- Returns where its right hand is.
return function(props, figure, opacity)
  local character, pose, stretch = figure.character, figure.pose, poses.stretch(figure)
  local radius, length = character:getRadius() / math.sqrt(stretch), pose.length * stretch
  -- It leans and flips about its middle.
  local offset = rotation.apply(figure.drawnFacing, { pose.shift, pose.height * stretch / 2, 0 })
  local middle = vector.add({ character:getRenderPosition() }, offset)
  local leaning = rotation.combine(figure.drawnFacing, rotation.about(vector.X, pose.lean + poses.flip(figure)))
  local turn = rotation.combine(leaning, rotation.about(vector.Z, pose.tilt))
  local function add(shape, colour, at, size, pattern)
    local position = vector.add(middle, rotation.apply(turn, { at[1], at[2] - length / 2, at[3] }))
    local prop = { shape = shape, colour = colour, position = position, rotation = turn, size = size }
    props[#props + 1], prop.pattern, prop.opacity = prop, pattern, opacity
    return position
  end

  addBody(add, figure.colour, radius, length)
  if character:getMode() == "fly" then
    addFlame(add, figure.time, radius, length)
  elseif character:getMode() == "stun" then
    addStars(add, figure.time, length)
  end
  addLimbs(add, figure, 1, radius, length)
  return addLimbs(add, figure, -1, radius, length)
end
