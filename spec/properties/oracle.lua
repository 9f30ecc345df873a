-- Exact distances in plain Lua. It shares no code, and mostly no method, with the product.
--
-- A solid is { position, rotation, reach, pieces, isClosed }, with its pieces in its own frame. A piece has
-- a bounding ball (x, y, z, reach) and is a triangle, a round (a segment with a radius) or a cylinder.
local oracle = {}

local sqrt, abs, min, max = math.sqrt, math.abs, math.min, math.max

local function length(x, y, z)
  return sqrt(x * x + y * y + z * z)
end

local function cross(ax, ay, az, bx, by, bz)
  return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
end

local function clamp(value, limit)
  return max(-limit, min(limit, value))
end

-- `sign` is 1, or -1 for the inverse rotation.
function oracle.rotate(q, x, y, z, sign)
  local tx, ty, tz = cross(q[1], q[2], q[3], x, y, z)
  local ux, uy, uz = cross(q[1], q[2], q[3], tx, ty, tz)
  local w = q[4] * (sign or 1)
  return x + 2 * (w * tx + ux), y + 2 * (w * ty + uy), z + 2 * (w * tz + uz)
end

local function pointToSegment(x, y, z, dx, dy, dz)
  local squared = dx * dx + dy * dy + dz * dz
  local s = squared > 0 and max(0, min(1, (x * dx + y * dy + z * dz) / squared)) or 0
  return length(x - s * dx, y - s * dy, z - s * dz)
end

oracle.pointToSegment = pointToSegment

-- The least is at an end of one of them, or else along their common normal.
local function segmentToSegment(a, b, px, py, pz, dx, dy, dz)
  local ex, ey, ez, rx, ry, rz = b[1] - a[1], b[2] - a[2], b[3] - a[3], a[1] - px, a[2] - py, a[3] - pz
  local best = min(
    pointToSegment(rx, ry, rz, dx, dy, dz),
    pointToSegment(rx + ex, ry + ey, rz + ez, dx, dy, dz),
    pointToSegment(-rx, -ry, -rz, ex, ey, ez),
    pointToSegment(dx - rx, dy - ry, dz - rz, ex, ey, ez)
  )
  local nx, ny, nz = cross(dx, dy, dz, ex, ey, ez)
  local cx, cy, cz = cross(rx, ry, rz, ex, ey, ez)
  local s = max(0, min(1, (cx * nx + cy * ny + cz * nz) / (nx * nx + ny * ny + nz * nz + 1e-300)))
  return min(best, pointToSegment(s * dx - rx, s * dy - ry, s * dz - rz, ex, ey, ez))
end

local function insideEdge(t, a, b, x, y, z)
  local cx, cy, cz = cross(b[1] - a[1], b[2] - a[2], b[3] - a[3], x - a[1], y - a[2], z - a[3])
  return cx * t.nx + cy * t.ny + cz * t.nz
end

local function heightIfOver(t, height, x, y, z)
  local inside =
    min(insideEdge(t, t.a, t.b, x, y, z), insideEdge(t, t.b, t.c, x, y, z), insideEdge(t, t.c, t.a, x, y, z))
  return inside > 0 and abs(height) or math.huge
end

local function heightOf(t, x, y, z)
  return t.nx * (x - t.a[1]) + t.ny * (y - t.a[2]) + t.nz * (z - t.a[3])
end

local function triangleToSegment(t, px, py, pz, dx, dy, dz)
  local first, last = heightOf(t, px, py, pz), heightOf(t, px + dx, py + dy, pz + dz)
  local best = min(heightIfOver(t, first, px, py, pz), heightIfOver(t, last, px + dx, py + dy, pz + dz))
  if first * last < 0 then
    local s = first / (first - last)
    best = min(best, heightIfOver(t, 0, px + s * dx, py + s * dy, pz + s * dz))
  end
  return min(
    best,
    segmentToSegment(t.a, t.b, px, py, pz, dx, dy, dz),
    segmentToSegment(t.b, t.c, px, py, pz, dx, dy, dz),
    segmentToSegment(t.c, t.a, px, py, pz, dx, dy, dz)
  )
end

local function nearestInCylinder(c, x, y, z)
  local shrink = min(1, c.radius / (sqrt(x * x + z * z) + 1e-300))
  return x * shrink, clamp(y, c.half), z * shrink
end

local function nearestInBox(box, x, y, z)
  local u, v, w = oracle.rotate(box.rotation, x - box.x, y - box.y, z - box.z, -1)
  x, y, z = oracle.rotate(box.rotation, clamp(u, box.radius), clamp(v, box.half), clamp(w, box.radius))
  return box.x + x, box.y + y, box.z + z
end

local function pointTo(nearestIn, shape, x, y, z)
  local nx, ny, nz = nearestIn(shape, x, y, z)
  return length(x - nx, y - ny, z - nz)
end

-- The distance from a convex shape along a segment is convex, so a golden-section search finds its least.
local GOLDEN = (sqrt(5) - 1) / 2
local function convexToSegment(nearestIn, shape, px, py, pz, dx, dy, dz)
  local far, near, best = 0, 1, GOLDEN
  local least = pointTo(nearestIn, shape, px + best * dx, py + best * dy, pz + best * dz)
  for _ = 1, 50 do
    local s = best + (far - best) * (1 - GOLDEN)
    local distance = pointTo(nearestIn, shape, px + s * dx, py + s * dy, pz + s * dz)
    if distance < least then
      near, best, least = best, s, distance
    else
      far, near = near, s
    end
  end
  return least
end

local function pieceToSegment(piece, px, py, pz, dx, dy, dz)
  if piece.c then
    return triangleToSegment(piece, px, py, pz, dx, dy, dz)
  elseif piece.a then
    return segmentToSegment(piece.a, piece.b, px, py, pz, dx, dy, dz) - piece.radius
  end
  return convexToSegment(nearestInCylinder, piece, px, py, pz, dx, dy, dz)
end

local function edgeToBox(a, b, box)
  return convexToSegment(nearestInBox, box, a[1], a[2], a[3], b[1] - a[1], b[2] - a[2], b[3] - a[3])
end

-- Projecting back and forth closes in on the distance from above, so it can miss a fault but not invent one.
local function cylinderToBox(cylinder, box)
  local x, y, z = box.x, box.y, box.z
  for _ = 1, 200 do
    x, y, z = nearestInBox(box, nearestInCylinder(cylinder, x, y, z))
  end
  return pointTo(nearestInCylinder, cylinder, x, y, z)
end

-- A triangle is nearest to a box at one of its own edges, or else at an end of one of the box's diagonals.
local function pieceToBox(piece, box)
  if not piece.a then
    return cylinderToBox(piece, box)
  elseif not piece.c then
    return edgeToBox(piece.a, piece.b, box) - piece.radius
  end
  local best = min(edgeToBox(piece.a, piece.b, box), edgeToBox(piece.b, piece.c, box), edgeToBox(piece.c, piece.a, box))
  for i = 0, 3 do
    local x, y, z =
      oracle.rotate(box.rotation, (i % 2 * 2 - 1) * box.radius, box.half, (i < 2 and 1 or -1) * box.radius)
    best = min(best, triangleToSegment(piece, box.x - x, box.y - y, box.z - z, 2 * x, 2 * y, 2 * z))
  end
  return best
end

function oracle.triangle(a, b, c)
  local t = { a = a, b = b, c = c }
  local nx, ny, nz = cross(b[1] - a[1], b[2] - a[2], b[3] - a[3], c[1] - a[1], c[2] - a[2], c[3] - a[3])
  t.x, t.y, t.z = (a[1] + b[1] + c[1]) / 3, (a[2] + b[2] + c[2]) / 3, (a[3] + b[3] + c[3]) / 3
  t.reach = 0
  for _, p in ipairs({ a, b, c }) do
    t.reach = max(t.reach, length(p[1] - t.x, p[2] - t.y, p[3] - t.z))
  end
  local area = length(nx, ny, nz)
  local scale = area > 1e-10 * t.reach ^ 2 and 1 / area or 0
  t.nx, t.ny, t.nz = nx * scale, ny * scale, nz * scale
  return t
end

function oracle.round(radius, height)
  local half = height / 2 - radius
  return { a = { 0, -half, 0 }, b = { 0, half, 0 }, radius = radius, x = 0, y = 0, z = 0, reach = height / 2 }
end

function oracle.cylinder(radius, height)
  return { radius = radius, half = height / 2, x = 0, y = 0, z = 0, reach = length(radius, height / 2, 0) }
end

-- With `isClosed`, the triangles bound a convex solid round the solid's origin.
function oracle.solid(pieces, isClosed)
  local solid = { pieces = pieces, isClosed = isClosed, reach = 0, position = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 } }
  for _, piece in ipairs(pieces) do
    solid.reach = max(solid.reach, length(piece.x, piece.y, piece.z) + piece.reach)
  end
  return solid
end

function oracle.toLocal(solid, x, y, z)
  local p = solid.position
  return oracle.rotate(solid.rotation, x - p[1], y - p[2], z - p[3], -1)
end

local function contains(solid, x, y, z)
  for _, t in ipairs(solid.pieces) do
    if heightOf(t, x, y, z) * heightOf(t, 0, 0, 0) < 0 then
      return false
    end
  end
  return true
end

-- Whether a segment, given in the solid's frame, touches it.
function oracle.isCrossed(solid, px, py, pz, dx, dy, dz)
  for _, piece in ipairs(solid.pieces) do
    local isNear = pointToSegment(piece.x - px, piece.y - py, piece.z - pz, dx, dy, dz) <= piece.reach
    if isNear and pieceToSegment(piece, px, py, pz, dx, dy, dz) < 1e-7 then
      return true
    end
  end
  return false
end

-- The body in the solid's frame: its centre, and its half axes u (upward), a and b. A capsule has only u.
local placed = { rotation = { 0, 0, 0, 1 } }

-- Distances between cores stop at zero, so a box is a smaller one grown by this, to show shallow overlaps.
local BOX_ROUNDING = 2e-4

local function place(solid, body, x, y, z)
  local q, s, isBox = placed.rotation, solid.rotation, body.shape == "box"
  q[1], q[2], q[3], q[4] = -s[1], -s[2], -s[3], s[4]
  placed.x, placed.y, placed.z = oracle.toLocal(solid, x, y, z)
  placed.rounding = isBox and BOX_ROUNDING or body.radius
  placed.radius, placed.half = body.radius - placed.rounding, body.height / 2 - placed.rounding
  placed.ux, placed.uy, placed.uz = oracle.rotate(q, 0, placed.half, 0)
  placed.ax, placed.ay, placed.az = oracle.rotate(q, placed.radius, 0, 0)
  placed.bx, placed.by, placed.bz = oracle.rotate(q, 0, 0, placed.radius)
end

-- Cheap bounds from below: the piece's ball, and a triangle's plane.
local function leastGap(piece)
  local p = placed
  local x, y, z = piece.x - p.x, piece.y - p.y, piece.z - p.z
  local least = pointToSegment(x + p.ux, y + p.uy, z + p.uz, 2 * p.ux, 2 * p.uy, 2 * p.uz)
    - piece.reach
    - 1.42 * p.radius
  local nx, ny, nz = piece.nx or 0, piece.ny or 0, piece.nz or 0
  local depth = abs(nx * p.ux + ny * p.uy + nz * p.uz)
    + abs(nx * p.ax + ny * p.ay + nz * p.az)
    + abs(nx * p.bx + ny * p.by + nz * p.bz)
  return max(least, abs(nx * x + ny * y + nz * z) - depth - (piece.c and 0 or math.huge)) - p.rounding
end

local function exactGap(piece)
  local p = placed
  if p.radius > 0 then
    return pieceToBox(piece, p) - p.rounding
  end
  return pieceToSegment(piece, p.x - p.ux, p.y - p.uy, p.z - p.uz, 2 * p.ux, 2 * p.uy, 2 * p.uz) - p.rounding
end

-- The gap between a solid and an upright body { shape, radius, height } centred there, or `limit` if that is
-- less. Only the listed pieces are measured, if there is a list.
function oracle.gap(solid, body, limit, x, y, z, pieces)
  local p = solid.position
  if length(x - p[1], y - p[2], z - p[3]) > solid.reach + body.height / 2 + 1.5 * body.radius + limit then
    return limit
  end
  place(solid, body, x, y, z)
  if solid.isClosed and not pieces and contains(solid, placed.x, placed.y, placed.z) then
    return -body.radius
  end
  pieces = pieces or solid.pieces
  for i = 1, #pieces do
    if leastGap(pieces[i]) < limit then
      limit = min(limit, exactGap(pieces[i]))
    end
  end
  return limit
end

-- The pieces that may be within `reach` of such a body.
function oracle.piecesNear(solid, body, reach, x, y, z)
  local near = {}
  place(solid, body, x, y, z)
  for _, piece in ipairs(solid.pieces) do
    near[#near + 1] = leastGap(piece) < reach and piece or nil
  end
  return near
end

return oracle
