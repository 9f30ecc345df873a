-- Writes Quake maps for the specs. Coordinates are the map's: Z is up, and 32 units are a metre.
local maps = {}

maps.STANDARD, maps.VALVE = "0 0 0 1 1", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"

-- A brush from faces of nine numbers each. `textures` is one name, or a list with one for each face.
function maps.brush(faces, textures, columns)
  local lines = { "{" }
  for i, face in ipairs(faces) do
    local n = 0
    local points = ("( # # # ) "):rep(3):gsub("#", function()
      n = n + 1
      return ("%.17g"):format(face[n])
    end)
    lines[i + 1] = points
      .. (type(textures) == "table" and textures[i] or textures)
      .. " "
      .. (columns or maps.STANDARD)
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

-- The faces of a box, in the order -X, +X, -Y, +Y, bottom, top.
function maps.boxFaces(low, high)
  local x0, y0, z0, x1, y1, z1 = low[1], low[2], low[3], high[1], high[2], high[3]
  return {
    { x0, y0, z0, x0, y1, z0, x0, y0, z1 },
    { x1, y0, z0, x1, y0, z1, x1, y1, z0 },
    { x0, y0, z0, x0, y0, z1, x1, y0, z0 },
    { x0, y1, z0, x1, y1, z0, x0, y1, z1 },
    { x0, y0, z0, x1, y0, z0, x0, y1, z0 },
    { x0, y0, z1, x0, y1, z1, x1, y0, z1 },
  }
end

function maps.box(low, high, textures, columns)
  return maps.brush(maps.boxFaces(low, high), textures or "stone", columns)
end

-- `keys` has "key=value" pairs, with semicolons between them.
function maps.entity(classname, keys, ...)
  local lines = ("classname=" .. classname .. ";" .. (keys or "")):gsub("([^=;]+)=([^;]*);?", '"%1" "%2"\n')
  return "{\n" .. lines .. table.concat({ ... }) .. "}\n"
end

-- With its top at the height 0.
maps.FLOOR = maps.box({ -320, -320, -32 }, { 320, 320, 0 })

function maps.world(...)
  return maps.entity("worldspawn", nil, maps.FLOOR, ...)
end

-- An arch over the X axis from 0 to 128: a parabola that is 32 high in its middle.
maps.PATCH = [[
{
patchDef2
{
base/curve
( 3 3 0 0 0 )
(
( ( 0 -64 0 0 0 ) ( 0 0 0 0 0.5 ) ( 0 64 0 0 1 ) )
( (64 -64 64 0.5 0) (64 0 64 0.5 0.5) (64 64 64 0.5 1) )
( ( 128 -64 0 1 0 ) ( 128 0 0 1 0.5 ) ( 128 64 0 1 1 ) )
)
}
}
]]

return maps
