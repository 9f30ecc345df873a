-- Words as textures, for signs.
local font = love.graphics.newFont(72)
local MARGIN = 8

local images = {}

return function(text)
  if not images[text] then
    local width, height = font:getWidth(text) + 2 * MARGIN, font:getHeight()
    local canvas = love.graphics.newCanvas(width, height)
    love.graphics.push("all")
    love.graphics.setCanvas(canvas)
    -- White even where it is clear, so that filtering leaves no dark fringe.
    love.graphics.clear(1, 1, 1, 0)
    love.graphics.setColor(1, 1, 1)
    for boldness = -2, 2 do
      love.graphics.print(text, font, MARGIN + boldness, 0)
    end
    love.graphics.pop()
    images[text] = love.graphics.newImage(canvas:newImageData(), { mipmaps = true })
    images[text]:setFilter("linear", "linear", 8)
    images[text]:setMipmapFilter("linear")
    canvas:release()
  end
  return images[text]
end
