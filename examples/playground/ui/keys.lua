-- The keys, or the gamepad's buttons, along the bottom of the window.
local controls = require("controls")
local paint = require("ui.paint")
local palette = require("palette")

local WIDEST, ROW, CAP_PADDING, GAP = 1100, 25, 6, 16

local function listEntries()
  local entries, device = {}, controls.getGamepad() and 3 or 2
  for i, line in ipairs(controls.HELP) do
    entries[i] = { keys = line[device], meaning = line[1] }
  end
  local isCaptured = love.mouse.getRelativeMode()
  table.insert(
    entries,
    { keys = isCaptured and "Esc" or "click", meaning = isCaptured and "free mouse" or "use mouse" }
  )
  return entries
end

-- Gives each entry its place. Returns the size of them all.
local function layOut(entries, room)
  local x, y, width = 0, 0, 0
  for _, entry in ipairs(entries) do
    entry.capWidth = paint.small:getWidth(entry.keys) + 2 * CAP_PADDING
    local needed = entry.capWidth + CAP_PADDING + paint.small:getWidth(entry.meaning)
    if x + needed > room then
      x, y = 0, y + ROW
    end
    entry.x, entry.y = x, y
    x, width = x + needed + GAP, math.max(width, x + needed)
  end
  return width, y + paint.LINE
end

-- Returns the bottom of whatever goes above them.
return function(screenWidth, bottom)
  local entries, padding = listEntries(), paint.PADDING
  local width, height = layOut(entries, math.min(screenWidth - 2 * (paint.MARGIN + padding), WIDEST))
  local left, top = math.floor((screenWidth - width) / 2), bottom - height - padding
  paint.panel(left - padding, top - padding, width + 2 * padding, height + 2 * padding)
  for _, entry in ipairs(entries) do
    local x, y = left + entry.x, top + entry.y
    paint.panel(x, y, entry.capWidth, paint.LINE, palette.steel)
    paint.text(entry.keys, x + CAP_PADDING, y + 2, width, palette.yellow)
    paint.text(entry.meaning, x + entry.capWidth + CAP_PADDING, y + 2, width)
  end
  return top - padding - paint.MARGIN / 2
end
