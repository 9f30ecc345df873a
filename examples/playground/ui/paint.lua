-- Panels and text.
local palette = require("palette")

local graphics = love.graphics

local paint = {
  MARGIN = 16,
  PADDING = 12,
  LINE = 19,
  small = graphics.newFont(13),
  large = graphics.newFont(21),
}

function paint.panel(x, y, width, height, colour)
  graphics.setColor(colour or palette.panel)
  graphics.rectangle("fill", x, y, width, height, 6)
end

function paint.text(text, x, y, width, colour, align, font)
  graphics.setColor(colour or palette.white)
  graphics.printf(text, font or paint.small, math.floor(x), math.floor(y), width, align)
end

function paint.heightOf(rows)
  return #rows * paint.LINE + 2 * paint.PADDING
end

-- A panel of rows. A row is { left text, right text }, and may have a `colour` and be `isSelected`.
function paint.rows(rows, x, y, width)
  paint.panel(x, y, width, paint.heightOf(rows))
  for i, row in ipairs(rows) do
    local left, top, inner = x + paint.PADDING, y + paint.PADDING + (i - 1) * paint.LINE, width - 2 * paint.PADDING
    if row.isSelected then
      paint.panel(left - 6, top, inner + 12, paint.LINE, palette.steel)
    end
    paint.text(row[1], left, top + 2, inner, row.colour or palette.faint)
    paint.text(row[2] or "", left, top + 2, inner, row.colour, "right")
  end
end

return paint
