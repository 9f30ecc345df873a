-- The overlay's panel: what the hero's last tick did, and a key to the lines.
local dot = require("vector").dot
local overlay = require("draw.overlay")
local paint = require("ui.paint")
local palette = require("palette")

local WIDTH, TOP = 364, 96

-- Rounding first keeps "-0.0" from flickering.
local function vector(scale, x, y, z)
  local function rounded(value)
    return math.floor(value * scale * 10 + 0.5) / 10 + 0
  end
  return ("%.1f   %.1f   %.1f"):format(rounded(x), rounded(y), rounded(z))
end

local function describeGround(hero)
  if not hero:isGrounded() then
    return "in the air"
  end
  local flatness = dot({ hero:getGroundNormal() }, { hero:getUp() })
  return ("%.0f° slope"):format(math.deg(math.acos(math.min(flatness, 1))))
end

local function findRefusal(hero)
  for _, sweep in ipairs(hero:getTrace()) do
    if sweep.refusal then
      return sweep.refusal
    end
  end
end

local function drawKey(x, y)
  local coloured = {}
  for _, kind in ipairs(overlay.kinds) do
    table.insert(coloured, overlay.styles[kind].colour)
    table.insert(coloured, kind .. "  ")
  end
  paint.panel(x, y, WIDTH, paint.LINE + 2 * paint.PADDING - 4)
  paint.text(coloured, x + paint.PADDING, y + paint.PADDING, WIDTH - 2 * paint.PADDING)
end

return function(hero)
  local status, refusal = hero:getStatus(), findRefusal(hero)
  local rows = {
    { "status", status, colour = status ~= "free" and palette.red or nil },
    { "ground", describeGround(hero) },
    { "contacts", hero:getContactCount() },
    { "step refused", refusal or "no", colour = refusal and palette.yellow },
    { "foot, m", vector(1, hero:getPosition()) },
    { "velocity, m/s", vector(1, hero:getVelocity()) },
  }
  for _, part in ipairs({ "recovery", "carry", "active" }) do
    table.insert(rows, { part .. ", mm", vector(1000, hero:getDisplacement(part)) })
  end
  paint.rows(rows, paint.MARGIN, TOP, WIDTH)
  drawKey(paint.MARGIN, TOP + paint.heightOf(rows) + 6)
end
