-- Everyone's recent poses. A client draws the other players from it, and the server judges shots by it.
local level = require("level")

local History = {}
History.__index = History

local KEPT_STATES = 60
local TELEPORT_DISTANCE = 5

function History.new()
  return setmetatable({ entries = {} }, History)
end

-- Ticks must come in rising order.
function History:add(tick, poses)
  local byId = {}
  for _, pose in ipairs(poses) do
    byId[pose.id] = pose
  end
  table.insert(self.entries, { tick = tick, poses = poses, byId = byId })
  if #self.entries > KEPT_STATES then
    table.remove(self.entries, 1)
  end
end

-- Returns the entries on each side of a tick. Past either end, both are the nearest one.
function History:around(tick)
  for index, entry in ipairs(self.entries) do
    if entry.tick > tick then
      return self.entries[index - 1] or entry, entry
    end
  end
  return self.entries[#self.entries], self.entries[#self.entries]
end

local function blend(from, to, fraction)
  if not to or math.abs(to.y - from.y) > TELEPORT_DISTANCE then
    to = from
  end
  local pose = { id = from.id, aim = from.aim }
  for _, key in ipairs({ "x", "y", "z", "riding" }) do
    pose[key] = from[key] + (to[key] - from[key]) * fraction
  end
  return pose
end

-- A client draws the ferry in the present, and other players in the past. So a rider must move along with the ferry.
local function keepOnFerry(pose, pastTick, presentTick)
  local oldX, oldY, oldZ = level.ferryAt(pastTick)
  local x, y, z = level.ferryAt(presentTick)
  pose.x = pose.x + (x - oldX) * pose.riding
  pose.y = pose.y + (y - oldY) * pose.riding
  pose.z = pose.z + (z - oldZ) * pose.riding
end

-- The other players as one player sees them. Both ticks may have a fraction.
function History:seenBy(id, pastTick, presentTick)
  local poses, before, after = {}, self:around(pastTick)
  if not before then
    return poses
  end
  pastTick = math.max(before.tick, math.min(pastTick, after.tick))
  local fraction = (pastTick - before.tick) / math.max(after.tick - before.tick, 1)
  for _, from in ipairs(before.poses) do
    if from.id ~= id then
      table.insert(poses, blend(from, after.byId[from.id], fraction))
      keepOnFerry(poses[#poses], pastTick, presentTick)
    end
  end
  return poses
end

return History
