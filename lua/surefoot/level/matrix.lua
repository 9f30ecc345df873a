-- Affine transforms. Each is a list of twelve numbers: three rows, whose last numbers are the translation.
-- The functions that take `out` fill and return that list, so that animating makes no garbage.
local sqrt = math.sqrt

---@alias surefoot.Matrix number[]

local matrix = {}

local NO_TRANSLATION, NO_ROTATION, NO_SCALE = { 0, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 }
-- A vector whose squared length is below this has no direction.
local TINY_SQUARED = 1e-40
-- Rounding leaves a flattened cube less volume than this, as a share of its diagonal cubed.
local FLAT_VOLUME_RATIO = 1e-14

---@param x number
---@param y number
---@param z number
---@return surefoot.Matrix
function matrix.scaling(x, y, z)
  return { x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0 }
end

---The shortest turn that takes +Y to a unit vector. It is exact for an axis.
---@param x number
---@param y number
---@param z number
---@return surefoot.Matrix
function matrix.turningUpTo(x, y, z)
  local squared = x * x + z * z
  if squared < TINY_SQUARED then
    return y > 0 and matrix.scaling(1, 1, 1) or matrix.scaling(1, -1, -1)
  end
  local k = (1 - y) / squared
  return { 1 - k * x * x, x, -k * x * z, 0, -x, y, -z, 0, -k * x * z, z, 1 - k * z * z, 0 }
end

---Scales, then turns, then moves. The rotation need not be of unit length.
---@param translation? number[]
---@param rotation? number[]
---@param scale? number[]
---@param out? surefoot.Matrix
---@return surefoot.Matrix
function matrix.fromPose(translation, rotation, scale, out)
  local t, q, s, m = translation or NO_TRANSLATION, rotation or NO_ROTATION, scale or NO_SCALE, out or {}
  local x, y, z, w = q[1], q[2], q[3], q[4]
  local squared = x * x + y * y + z * z + w * w
  local k = squared > TINY_SQUARED and 2 / squared or 0
  m[1], m[2], m[3], m[4] =
    (1 - k * (y * y + z * z)) * s[1], k * (x * y - z * w) * s[2], k * (x * z + y * w) * s[3], t[1]
  m[5], m[6], m[7], m[8] =
    k * (x * y + z * w) * s[1], (1 - k * (x * x + z * z)) * s[2], k * (y * z - x * w) * s[3], t[2]
  m[9], m[10], m[11] = k * (x * z - y * w) * s[1], k * (y * z + x * w) * s[2], (1 - k * (x * x + y * y)) * s[3]
  m[12] = t[3]
  return m
end

---@param c number[] Sixteen numbers, column by column, as glTF has them.
---@return surefoot.Matrix
function matrix.fromColumns(c)
  return { c[1], c[5], c[9], c[13], c[2], c[6], c[10], c[14], c[3], c[7], c[11], c[15] }
end

---@param a surefoot.Matrix It is applied last.
---@param b surefoot.Matrix
---@param out? surefoot.Matrix It may not be `a` or `b`.
---@return surefoot.Matrix
function matrix.compose(a, b, out)
  local m = out or {}
  for row = 0, 8, 4 do
    for column = 1, 4 do
      m[row + column] = a[row + 1] * b[column] + a[row + 2] * b[4 + column] + a[row + 3] * b[8 + column]
    end
    m[row + 4] = m[row + 4] + a[row + 4]
  end
  return m
end

---@param m surefoot.Matrix
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function matrix.apply(m, x, y, z)
  return m[1] * x + m[2] * y + m[3] * z + m[4],
    m[5] * x + m[6] * y + m[7] * z + m[8],
    m[9] * x + m[10] * y + m[11] * z + m[12]
end

---Transforms a flat list of points, and appends them to another.
---@param m surefoot.Matrix
---@param points number[]
---@param out number[]
---@return number[] out
function matrix.appendPoints(m, points, out)
  local at = #out
  for i = 1, #points, 3 do
    local x, y, z = matrix.apply(m, points[i], points[i + 1], points[i + 2])
    out[at + i] = x
    out[at + i + 1] = y
    out[at + i + 2] = z
  end
  return out
end

---It is negative if the transform mirrors.
---@param m surefoot.Matrix
---@return number
function matrix.determinant(m)
  return m[1] * (m[6] * m[11] - m[7] * m[10])
    - m[2] * (m[5] * m[11] - m[7] * m[9])
    + m[3] * (m[5] * m[10] - m[6] * m[9])
end

---Whether it flattens space, but for rounding.
---@param m surefoot.Matrix
---@return boolean
function matrix.isFlat(m)
  local squared = 0
  for first = 1, 9, 4 do
    squared = squared + m[first] * m[first] + m[first + 1] * m[first + 1] + m[first + 2] * m[first + 2]
  end
  return math.abs(matrix.determinant(m)) <= FLAT_VOLUME_RATIO * squared * sqrt(squared)
end

---@param m surefoot.Matrix It may not flatten space.
---@return surefoot.Matrix
function matrix.inverse(m)
  local inverse, determinant = {}, matrix.determinant(m)
  for row = 0, 2 do
    local left, right = (row + 1) % 3 + 1, (row + 2) % 3 + 1
    for column = 0, 2 do
      local top, bottom = (column + 1) % 3 * 4, (column + 2) % 3 * 4
      inverse[4 * row + column + 1] = (m[top + left] * m[bottom + right] - m[top + right] * m[bottom + left])
        / determinant
    end
    inverse[4 * row + 4] = 0
  end
  inverse[4], inverse[8], inverse[12] = matrix.apply(inverse, -m[4], -m[8], -m[12])
  return inverse
end

---The unit vector along the first of two vectors that has a direction, or nil.
---@param x number
---@param y number
---@param z number
---@param otherX number
---@param otherY number
---@param otherZ number
---@return number? x, number y, number z
local function unitOfEither(x, y, z, otherX, otherY, otherZ)
  if x * x + y * y + z * z < TINY_SQUARED then
    x, y, z = otherX, otherY, otherZ
  end
  local squared = x * x + y * y + z * z
  local length = sqrt(squared)
  return squared >= TINY_SQUARED and x / length or nil, y / length, z / length
end

---@param ax number
---@param ay number
---@param az number
---@param bx number
---@param by number
---@param bz number
---@return number x, number y, number z
local function cross(ax, ay, az, bx, by, bz)
  return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
end

---The X and Z axes of a transform, made square and of unit length. One axis may be scaled to nothing.
---@param m surefoot.Matrix
---@return number xx, number xy, number xz, number zx, number zy, number zz
local function squareAxes(m)
  local sign = matrix.determinant(m) < 0 and -1 or 1
  local xx, xy, xz = unitOfEither(sign * m[1], sign * m[5], sign * m[9], cross(m[2], m[6], m[10], m[3], m[7], m[11]))
  if xx then
    local zx, zy, zz = cross(xx, xy, xz, m[2], m[6], m[10])
    local yx, yy, yz = cross(m[3], m[7], m[11], xx, xy, xz)
    local unitX, unitY, unitZ = unitOfEither(zx, zy, zz, cross(xx, xy, xz, yx, yy, yz))
    if unitX then
      return xx, xy, xz, unitX, unitY, unitZ
    end
  end
  return 1, 0, 0, 0, 0, 1
end

---Fills three lists from a transform. A mirror gets a negative scale along X, and a shear is left out.
---@param m surefoot.Matrix
---@param position number[]
---@param q number[]
---@param scale number[]
function matrix.toPose(m, position, q, scale)
  local xx, xy, xz, zx, zy, zz = squareAxes(m)
  local yx, yy, yz = cross(zx, zy, zz, xx, xy, xz)
  position[1], position[2], position[3] = m[4], m[8], m[12]
  scale[1], scale[2] = xx * m[1] + xy * m[5] + xz * m[9], yx * m[2] + yy * m[6] + yz * m[10]
  scale[3] = zx * m[3] + zy * m[7] + zz * m[11]
  -- Each of these is the quaternion times one of its parts. The greatest part gives the most precise.
  local x, y, z, w
  if xx + yy + zz > 0 then
    x, y, z, w = yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz
  elseif xx >= yy and xx >= zz then
    x, y, z, w = 1 + xx - yy - zz, xy + yx, xz + zx, yz - zy
  elseif yy >= zz then
    x, y, z, w = xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz
  else
    x, y, z, w = xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx
  end
  local length = sqrt(x * x + y * y + z * z + w * w)
  q[1], q[2], q[3], q[4] = x / length, y / length, z / length, w / length
end

return matrix
