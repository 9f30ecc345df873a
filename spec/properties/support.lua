-- Decides whether props that lie still are held up by something. All lengths are in metres, with Y up.
local Arena = require("spec.properties.arena")
local oracle = require("spec.properties.oracle")
local props = require("spec.properties.props")

local support = {}

-- A prop rests on whatever it would be this near to if it were twice as much lower.
local TOUCH = 0.005

local function length(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

local function further(point, x, y, z, bestX, bestY, bestZ)
  if bestX and (point[1] - bestX) * x + (point[2] - bestY) * y + (point[3] - bestZ) * z <= 0 then
    return bestX, bestY, bestZ
  end
  return point[1], point[2], point[3]
end

-- The point of some pieces that is furthest along a unit direction, in their own frame.
local function furthestOfPieces(pieces, x, y, z)
  local first = pieces[1]
  if first.half then
    local scale = first.radius / (length(x, 0, z) + 1e-300)
    return x * scale, y > 0 and first.half or -first.half, z * scale
  elseif first.radius then
    return x * first.radius, (y > 0 and first.b or first.a)[2] + y * first.radius, z * first.radius
  end
  local px, py, pz
  for _, triangle in ipairs(pieces) do
    px, py, pz = further(triangle.a, x, y, z, px, py, pz)
    px, py, pz = further(triangle.b, x, y, z, px, py, pz)
    px, py, pz = further(triangle.c, x, y, z, px, py, pz)
  end
  return px, py, pz
end

local function furthest(solid, pieces, x, y, z)
  local p, q = solid.position, solid.rotation
  x, y, z = oracle.rotate(q, furthestOfPieces(pieces, oracle.rotate(q, x, y, z, -1)))
  return p[1] + x, p[2] + y, p[3] + z
end

-- The gap along a unit direction from some pieces of `other` to the lowered solid, and the line that spans it.
local function gapAlong(solid, other, pieces, x, y, z)
  local ax, ay, az = furthest(solid, solid.pieces, -x, -y, -z)
  local bx, by, bz = furthest(other, pieces, x, y, z)
  local dx, dy, dz = ax - bx, ay - 2 * TOUCH - by, az - bz
  return dx * x + dy * y + dz * z, dx, dy, dz
end

-- Gilbert's search for a plane between two convex shapes. It can miss such a plane but not invent one.
local function isApart(solid, other, pieces, margin)
  for _, t in ipairs(pieces[1].c and pieces or {}) do
    local x, y, z = oracle.rotate(other.rotation, t.nx, t.ny, t.nz)
    if math.max(gapAlong(solid, other, pieces, x, y, z), (gapAlong(solid, other, pieces, -x, -y, -z))) > margin then
      return true
    end
  end
  local _, x, y, z = gapAlong(solid, other, pieces, 0, 1, 0)
  for _ = 1, 60 do
    local distance = length(x, y, z)
    if distance <= margin then
      return false
    end
    local gap, dx, dy, dz = gapAlong(solid, other, pieces, x / distance, y / distance, z / distance)
    if gap > margin then
      return true
    end
    dx, dy, dz = dx - x, dy - y, dz - z
    local step = math.min(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz), 1)
    x, y, z = x + step * dx, y + step * dy, z + step * dz
  end
  return false
end

local function solidRestsOn(solid, other, margin)
  local p, reach = solid.position, solid.reach + margin + 2 * TOUCH
  local x, y, z = oracle.toLocal(other, p[1], p[2], p[3])
  if length(x, y, z) > reach + other.reach then
    return false
  elseif other.isClosed then
    return not isApart(solid, other, other.pieces, margin)
  end
  for _, piece in ipairs(other.pieces) do
    local isNear = length(x - piece.x, y - piece.y, z - piece.z) <= reach + piece.reach
    if isNear and not isApart(solid, other, { piece }, margin) then
      return true
    end
  end
  return false
end

local function restsOn(arena, prop, others, skin)
  for _, solid in ipairs(props.solidsOf(arena, prop)) do
    for _, other in ipairs(others) do
      if solidRestsOn(solid, other, TOUCH + skin) then
        return true
      end
    end
  end
  return false
end

-- Props move before characters in a tick, so this is where the walker was when the tick began.
local function solidOfWalker(walker)
  local body = walker.body
  walker.bodySolid = walker.bodySolid
    or body.shape == "box" and select(2, Arena.box(2 * body.radius, body.height, 2 * body.radius))
    or oracle.solid({ oracle.round(body.radius, body.height) })
  walker.bodySolid.position = { walker.x, walker.y + body.skin + body.height / 2, walker.z }
  return walker.bodySolid
end

-- The level does not move, so its answer is kept for as long as the prop lies still.
local function restsOnNonProp(arena, prop, walkers)
  if prop.isOnLevel == nil then
    prop.isOnLevel = restsOn(arena, prop, arena.staticSolids, 0)
  end
  if prop.isOnLevel or restsOn(arena, prop, arena.movingSolids, 0) then
    return true
  end
  for _, walker in ipairs(walkers) do
    if restsOn(arena, prop, { solidOfWalker(walker) }, walker.body.skin) then
      return true
    end
  end
  return false
end

-- A prop that moves is checked by other means, so it counts as a support. Still ones must lead to one.
local function isHeldUp(arena, prop, all, walkers, visited)
  visited[prop] = true
  if not prop.isStill or restsOnNonProp(arena, prop, walkers) then
    return true
  end
  for _, other in ipairs(all) do
    if not visited[other] then
      if prop.restsOn[other] == nil or not other.isStill then
        prop.restsOn[other] = restsOn(arena, prop, props.solidsOf(arena, other), 0)
      end
      if prop.restsOn[other] and isHeldUp(arena, other, all, walkers, visited) then
        return true
      end
    end
  end
  return false
end

-- Returns the index of a prop that lies still with nothing to hold it up, or nil. Call it after every tick.
function support.findFloating(arena, all, walkers)
  for _, prop in ipairs(all) do
    prop.restsOn = prop.restsOn or {}
    if not prop.isStill then
      prop.isOnLevel = nil
      for _, other in ipairs(all) do
        prop.restsOn[other] = nil
        if other.restsOn then
          other.restsOn[prop] = nil
        end
      end
    end
  end
  for i, prop in ipairs(all) do
    if prop.isStill and not prop.isOnLevel and not isHeldUp(arena, prop, all, walkers, {}) then
      return i
    end
  end
end

return support
