-- Decides whether the centre of a body has passed through a solid during a tick.
--
-- The straight line from start to finish may cut a corner that the body went round. The body's trace then
-- suggests waypoints, but proves nothing: the oracle checks every leg of the path itself.
--
-- Points are { x, y, z }. A solid that moved in this tick has `before`, its pose at the start of the tick.
local oracle = require("spec.properties.oracle")

local crossing = {}

-- In metres. A point this near to a sweep is on it.
local ON_SWEEP_TOLERANCE = 1e-4

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

-- Colliders move first in a tick, and push or carry the body. So the first leg is measured in the solid's
-- moving frame, and the later legs find the solid at its new pose.
local function legCrosses(solid, from, to, isFirstLeg)
  local ax, ay, az = oracle.toLocal(isFirstLeg and solid.before or solid, from[1], from[2], from[3])
  local bx, by, bz = oracle.toLocal(solid, to[1], to[2], to[3])
  return oracle.isCrossed(solid, ax, ay, az, bx - ax, by - ay, bz - az)
end

local function isLegClear(solids, from, to, isFirstLeg)
  for _, solid in ipairs(solids) do
    if legCrosses(solid, from, to, isFirstLeg) then
      return false
    end
  end
  return true
end

function crossing.cutsStraightLine(solid, start, finish)
  return legCrosses(solid, start, finish, true)
end

local function isOnSweep(sweep, point)
  local a, b = sweep.from, sweep.to
  local x, y, z = point[1] - a[1], point[2] - a[2], point[3] - a[3]
  return oracle.pointToSegment(x, y, z, b[1] - a[1], b[2] - a[2], b[3] - a[3]) <= ON_SWEEP_TOLERANCE
end

-- A body may use only a part of a sweep.
local function followsSweep(sweeps, from, to)
  for _, sweep in ipairs(sweeps) do
    if isOnSweep(sweep, from) and isOnSweep(sweep, to) and distance(sweep.from, from) <= distance(sweep.from, to) then
      return true
    end
  end
  return false
end

local function listWaypoints(tick)
  local waypoints = { tick.start, tick.finish }
  for _, sweep in ipairs(tick.sweeps) do
    waypoints[#waypoints + 1] = sweep.from
    waypoints[#waypoints + 1] = sweep.to
  end
  return waypoints
end

-- Only a push, a carry or a depenetration moves a body without a sweep. Longer gaps could lead round any wall.
local function isShortGap(tick, from, to)
  return distance(from, to) <= tick.longestGap + ON_SWEEP_TOLERANCE
end

-- Whether a chain of straight legs leads from the start to the finish, and crosses none of the solids.
-- `tick` is { start, finish, sweeps, longestGap }, and each sweep is { from, to }. The sweeps include attempts
-- that the body abandoned, so this is a breadth-first search that ignores their order.
function crossing.hasClearPath(solids, tick)
  local waypoints, queue, isReached = listWaypoints(tick), {}, {}
  local function reach(point)
    queue[#queue + 1], isReached[point] = point, true
  end
  for _, to in ipairs(waypoints) do
    if isShortGap(tick, tick.start, to) and isLegClear(solids, tick.start, to, true) then
      reach(to)
    end
  end
  for _, from in ipairs(queue) do
    if isReached[tick.finish] then
      return true
    end
    for _, to in ipairs(waypoints) do
      local isLeg = not isReached[to] and (isShortGap(tick, from, to) or followsSweep(tick.sweeps, from, to))
      if isLeg and isLegClear(solids, from, to, false) then
        reach(to)
      end
    end
  end
  return false
end

return crossing
