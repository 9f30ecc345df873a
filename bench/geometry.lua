-- Boxes and triangles for the generated scenes. A box is a list of numbers, as in a .scene file.
local geometry = {}

-- Two triangles for each of a box's faces, by corner: bit 0 of a corner's number is +X, bit 1 +Y, bit 2 +Z.
local BOX_FACES = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 }, { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } }

-- The box is tilted by `pitch` about Z, and then turned by `yaw` about Y.
function geometry.box(x, y, z, halfX, halfY, halfZ, yaw, pitch)
  local sinYaw, cosYaw = math.sin((yaw or 0) / 2), math.cos((yaw or 0) / 2)
  local sinPitch, cosPitch = math.sin((pitch or 0) / 2), math.cos((pitch or 0) / 2)
  return { x, y, z, halfX, halfY, halfZ, sinYaw * sinPitch, sinYaw * cosPitch, cosYaw * sinPitch, cosYaw * cosPitch }
end

-- Turns a vector by the box's rotation; `direction` -1 turns it back.
local function rotate(box, direction, x, y, z)
  local qx, qy, qz, qw = box[7], box[8], box[9], direction * box[10]
  local tx, ty, tz = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
  return x + qw * tx + qy * tz - qz * ty, y + qw * ty + qz * tx - qx * tz, z + qw * tz + qx * ty - qy * tx
end

function geometry.isNearBox(box, x, y, z, margin)
  x, y, z = rotate(box, -1, x - box[1], y - box[2], z - box[3])
  return math.abs(x) < box[4] + margin and math.abs(y) < box[5] + margin and math.abs(z) < box[6] + margin
end

local function addVertex(mesh, x, y, z)
  local list, count = mesh.vertices, #mesh.vertices
  list[count + 1], list[count + 2], list[count + 3] = x, y, z
end

local function addQuad(mesh, a, b, c, d)
  local list, count = mesh.indices, #mesh.indices
  list[count + 1], list[count + 2], list[count + 3] = a, b, c
  list[count + 4], list[count + 5], list[count + 6] = a, c, d
end

function geometry.addBoxTriangles(mesh, box)
  local first = #mesh.vertices / 3 + 1
  for sideZ = -1, 1, 2 do
    for sideY = -1, 1, 2 do
      for sideX = -1, 1, 2 do
        local x, y, z = rotate(box, 1, sideX * box[4], sideY * box[5], sideZ * box[6])
        addVertex(mesh, box[1] + x, box[2] + y, box[3] + z)
      end
    end
  end
  for _, face in ipairs(BOX_FACES) do
    addQuad(mesh, first + face[1], first + face[2], first + face[3], first + face[4])
  end
end

-- A square mesh centred on the origin, of `cells` by `cells` cells, at `height(x, z)` or flat.
function geometry.grid(cells, cellSize, height)
  local mesh = { vertices = {}, indices = {} }
  for row = 0, cells do
    for column = 0, cells do
      local x, z = (column - cells / 2) * cellSize, (row - cells / 2) * cellSize
      addVertex(mesh, x, height and height(x, z) or 0, z)
      if row > 0 and column > 0 then
        local corner = row * (cells + 1) + column + 1
        addQuad(mesh, corner, corner - cells - 1, corner - cells - 2, corner - 1)
      end
    end
  end
  return mesh
end

return geometry
