-- The grappling hook, and its rope from the robot's hand.
local palette = require("palette")
local rotation = require("rotation")
local vector = require("vector")

local PIECES, THICKNESS, MAX_SAG = 10, 0.05, 1

local function addPiece(props, from, to)
  local along = vector.between(from, to)
  props[#props + 1] = {
    shape = "cylinder",
    colour = palette.dark,
    position = vector.add(from, along, 0.5),
    rotation = rotation.stand(rotation.NONE, vector.unit(along)),
    size = { THICKNESS, vector.length(along) + THICKNESS / 2, THICKNESS },
  }
end

return function(props, character, hand)
  local rope = character:getPolicyState("grapple")
  if not (rope and rope.active and rope.length) then
    return
  end
  local hook, up = { rope.x, rope.y, rope.z }, { character:getUp() }
  local slack = rope.length - vector.length(vector.between({ character:getCenter() }, hook))
  local sag, from = math.min(math.max(slack, 0), MAX_SAG), hand
  for i = 1, PIECES do
    local part = i / PIECES
    local to = vector.add(vector.add(hand, vector.between(hand, hook), part), up, -4 * sag * part * (1 - part))
    addPiece(props, from, to)
    from = to
  end
  props[#props + 1] = { shape = "gem", colour = palette.white, position = hook, size = { 0.35, 0.35, 0.35 } }
end
