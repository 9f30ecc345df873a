-- The benchmark's own scenes. Each function takes the number of walkers, 256 by default.
local geometry = require("bench.geometry")
local newRandom = require("bench.random")
local scene = require("bench.scene")

local generate = {}

local box = geometry.box
local WALKERS, SPAWN_LIFT, KILL_HEIGHT = 256, 0.15, -10
local LOT_SIZE, ROOM_SIZE = 8, 8

local function newRange(seed)
  local draw = newRandom(seed)
  return function(low, high)
    return low + (high - low) * draw()
  end
end

local function isClear(obstacles, x, z)
  for _, obstacle in ipairs(obstacles) do
    for y = 0.4, 2, 0.4 do
      if geometry.isNearBox(obstacle, x, y, z, 0.4) then
        return false
      end
    end
  end
  return true
end

-- `groundAt(x, z)` gives the height to stand at, or false where there is no room.
local function addSpawns(target, count, groundAt)
  local range, half = newRange(1000), target.border[3]
  while #target.spawns < (count or WALKERS) do
    local x, z = range(-half, half), range(-half, half)
    local y = groundAt(x, z)
    if y then
      table.insert(target.spawns, { x, y + SPAWN_LIFT, z })
    end
  end
  return target
end

local function addSpawnsBetween(obstacles, target, count)
  return addSpawns(target, count, function(x, z)
    return isClear(obstacles, x, z) and 0
  end)
end

local function addStairs(put)
  for step = 1, 6 do
    put(-3 + 0.3 * step, 0.09 * step, 2.6, 0.15, 0.09 * step, 0.9)
  end
  put(-0.45, 0.54, 2.6, 0.6, 0.54, 0.9)
end

-- Three walls, stairs with a landing, a ramp and three crates. One ramp in five is too steep.
local function addLot(put, range)
  local lengthX, lengthZ = range(1, 2), range(1, 2)
  put(lengthX - 3.7, 1.5, -3.7, lengthX, 1.5, 0.15)
  put(-3.7, 1.5, lengthZ - 3.7, 0.15, 1.5, lengthZ)
  put(range(1.5, 2.5), 1.25, range(-2.5, -1.5), 1, 1.25, 0.1, range(0, math.pi))
  addStairs(put)
  local pitch = math.rad(range(0, 1) < 0.2 and range(55, 65) or range(12, 40))
  put(2.2, 1.3 * math.sin(pitch) - 0.1 * math.cos(pitch), 1.2, 1.3, 0.1, 0.8, math.pi / 2, pitch)
  for _ = 1, 3 do
    local halfWidth, halfHeight = range(0.3, 0.55), range(0.15, 0.55)
    put(range(-2.5, 0.5), halfHeight, range(-2.5, 0.5), halfWidth, halfHeight, halfWidth, range(0, math.pi))
  end
end

-- Two walls with doorways, two eight-sided pillars, and stairs.
local function addRoom(put, range)
  for side = -1, 1, 2 do
    put(side * 2.5, 2, -4, 1.5, 2, 0.2)
    put(-4, 2, side * 2.5, 0.2, 2, 1.5)
    local x, z = side * range(1, 2.5), range(-2.5, 0)
    for face = 0, 3 do
      put(x, 2, z, 0.5, 2, 0.5 * math.tan(math.pi / 8), face * math.pi / 4)
    end
  end
  put(0, 3.2, -4, 1, 0.8, 0.2)
  put(-4, 3.2, 0, 0.2, 0.8, 1)
  addStairs(put)
end

-- The boxes of `count` by `count` plots. `fill(put, range)` places one plot's, about its centre.
local function plots(count, size, fill, isTurned)
  local boxes, range = {}, newRange(2000)
  for index = 0, count * count - 1 do
    local centerX = (index % count - (count - 1) / 2) * size
    local centerZ = (math.floor(index / count) - (count - 1) / 2) * size
    local turn = isTurned and math.floor(range(0, 4)) * math.pi / 2 or 0
    local sin, cos = math.sin(turn), math.cos(turn)
    fill(function(x, y, z, halfX, halfY, halfZ, yaw, pitch)
      x, z = centerX + x * cos + z * sin, centerZ + z * cos - x * sin
      table.insert(boxes, box(x, y, z, halfX, halfY, halfZ, turn + (yaw or 0), pitch))
    end, range)
  end
  return boxes
end

local function meshScene(halfSize, ground, boxes, count)
  local result = scene.new(halfSize, KILL_HEIGHT)
  for _, obstacle in ipairs(boxes) do
    geometry.addBoxTriangles(ground, obstacle)
  end
  result.meshes[1] = ground
  return addSpawnsBetween(boxes, result, count)
end

-- One box, with the walkers in rows `spacing` apart.
function generate.flat(count, spacing)
  count, spacing = count or WALKERS, spacing or 8
  local columns = math.ceil(math.sqrt(count))
  local half = columns * spacing / 2
  local result = scene.new(half, KILL_HEIGHT)
  result.boxes[1] = box(0, -0.5, 0, half + 10, 0.5, half + 10)
  for index = 0, count - 1 do
    local x, z = index % columns + 0.5, math.floor(index / columns) + 0.5
    result.spawns[index + 1] = { x * spacing - half, SPAWN_LIFT, z * spacing - half }
  end
  return result
end

-- 2,016 boxes on a floor.
function generate.town(count)
  local result = scene.new(47, KILL_HEIGHT)
  result.boxes = plots(12, LOT_SIZE, addLot, true)
  addSpawnsBetween(result.boxes, result, count)
  table.insert(result.boxes, 1, box(0, -0.5, 0, 60, 0.5, 60))
  return result
end

local function hills(x, z)
  return 3 * math.sin(0.15 * x) * math.cos(0.13 * z)
    + 1.8 * math.sin(0.55 * x + 1) * math.sin(0.5 * z)
    + 0.25 * math.sin(1.3 * x + 0.9 * z)
end

-- 131,072 small triangles, some too steep to stand on.
function generate.terrain(count)
  local result = scene.new(58, KILL_HEIGHT)
  result.meshes[1] = geometry.grid(256, 0.5, hills)
  return addSpawns(result, count, function(x, z)
    local y = hills(x, z)
    local isGentle = math.abs(hills(x + 0.1, z) - y) + math.abs(hills(x, z + 0.1) - y) < 0.07
    return isGentle and y
  end)
end

-- Rooms and doorways in one mesh of about 10,000 triangles.
function generate.halls(count)
  return meshScene(23, geometry.grid(16, 3.5), plots(6, ROOM_SIZE, addRoom), count)
end

-- A mesh of about 1,600 triangles, with large faces and open edges to fall from.
function generate.yard(count)
  return meshScene(24, geometry.grid(7, 6.8), plots(3, 2 * LOT_SIZE, addLot, true), count)
end

return generate
