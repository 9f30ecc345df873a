-- Cuts a Quake 3 patch into triangles. A patch is a grid of quadratic Bézier surfaces, each with 3 by 3 control points.
local floor = math.floor

local patches = {}

-- Each curve becomes this many straight pieces. A quarter circle then bends by about 11° at a time.
local PIECES = 8

---@param controlPoints integer
---@return integer
local function piecesAlong(controlPoints)
  return floor(controlPoints / 2) * PIECES
end

---For the start of a piece: the first of the three control points that place it, from 0, and their weights.
---@param piece integer
---@param controlPoints integer
---@return integer first, number[] weights
local function weigh(piece, controlPoints)
  local curve = math.min(floor(piece / PIECES), floor(controlPoints / 2) - 1)
  local t = piece / PIECES - curve
  return 2 * curve, { (1 - t) * (1 - t), 2 * t * (1 - t), t * t }
end

---@param patch surefoot.map.Patch
---@param row integer
---@param column integer
---@param vertices number[]
local function appendVertex(patch, row, column, vertices)
  local firstRow, rowWeights = weigh(row, patch.rows)
  local firstColumn, columnWeights = weigh(column, patch.columns)
  for axis = 1, 3 do
    local sum = 0
    for i = 0, 2 do
      for j = 0, 2 do
        local point = (firstRow + i) * patch.columns + firstColumn + j
        sum = sum + rowWeights[i + 1] * columnWeights[j + 1] * patch.points[3 * point + axis]
      end
    end
    vertices[#vertices + 1] = sum
  end
end

---@param patch surefoot.map.Patch
---@return integer
function patches.triangleCount(patch)
  return 2 * piecesAlong(patch.rows) * piecesAlong(patch.columns)
end

---@param patch surefoot.map.Patch
---@return number[] vertices, integer[] indices
function patches.tessellate(patch)
  local rows, columns, vertices, indices = piecesAlong(patch.rows), piecesAlong(patch.columns), {}, {}
  for row = 0, rows do
    for column = 0, columns do
      appendVertex(patch, row, column, vertices)
      local here, below = row * (columns + 1) + column + 1, (row + 1) * (columns + 1) + column + 1
      if row < rows and column < columns then
        for _, index in ipairs({ here, below, below + 1, here, below + 1, here + 1 }) do
          indices[#indices + 1] = index
        end
      end
    end
  end
  return vertices, indices
end

return patches
