-- Crowds of walkers, and how smoothly they get to where they are going.
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local Walkers = {}
Walkers.__index = Walkers

-- A tick in which a walker goes less than this fraction of its speed has no direction.
local MOVING_FRACTION = 0.02

-- Options: those of a scene; `seed`; `unit`, the length of a metre; `speed`; `pushable`; `avoid`, its settings.
function Walkers.new(options)
  options = Scene.merge({ seed = 1, unit = 1, speed = 5, pushable = true }, options)
  local scene = Scene.new(options, { gravity = Scene.GRAVITY * options.unit })
  local self = setmetatable({ scene = scene, options = options, list = {}, seed = options.seed * 7919 }, Walkers)
  self:block(-200, -1, -200, 200, 0, 200)
  return self
end

function Walkers:jitter()
  self.seed = self.seed * 48271 % 2147483647
  return 0.2 * self.seed / 2147483647 - 0.1
end

function Walkers:block(x0, y0, z0, x1, y1, z1)
  local u = self.options.unit
  self.scene:block(x0 * u, y0 * u, z0 * u, x1 * u, y1 * u, z1 * u)
end

-- `route` is a list of { x, z }. The walker is through once `isThrough(x, z)`.
function Walkers:add(x, z, route, isThrough)
  local options, u, waypoints = self.options, self.options.unit, {}
  for i, point in ipairs(route) do
    waypoints[i] = { self.scene:toWorld(point[1] * u, 0, point[2] * u) }
  end
  local policies = surefoot.presets.walker({
    follow = { waypoints = waypoints, radius = 0.5 * u, tolerance = 0.02 * u, braking = 8 * u },
    avoid = options.avoid,
    walk = { speed = options.speed * u, acceleration = 50 * u, braking = 50 * u },
  })
  local keys = { radius = 0.3 * u, height = 1.8 * u, skin = 0.02 * u, stepHeight = 0.35 * u }
  keys.pushable, keys.policies = options.pushable, policies
  local character = self.scene:character({ x * u, 0, z * u }, nil, keys)
  local walker = { character = character, isThrough = isThrough, startX = x, startZ = z, x = x, z = z }
  table.insert(self.list, Scene.merge(walker, { reversals = 0, path = 0, time = 0 }))
  return character
end

-- A square of walkers, 3 m before a door at x = 0.
function Walkers:atDoor(count, width)
  self:block(-0.1, 0, width / 2, 0.1, 3, 50)
  self:block(-0.1, 0, -50, 0.1, 3, -width / 2)
  local side = math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local x, z = -3 - math.floor(i / side) * 0.9, (i % side - (side - 1) / 2) * 0.9
    self:add(x + self:jitter(), z + self:jitter(), { { 0.5, 0 }, { 150, 0 } }, function(nowX)
      return nowX > 0.5
    end)
  end
  return self
end

-- A column, four abreast, that goes through the origin at an angle in degrees from +X.
function Walkers:stream(count, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  for i = 0, count - 1 do
    local x, z = -4 - math.floor(i / 4) * 1.1 + self:jitter(), (i % 4 - 1.5) * 1.1 + self:jitter()
    local goal = { 150 * cos - z * sin, 150 * sin + z * cos }
    self:add(x * cos - z * sin, x * sin + z * cos, { goal }, function(nowX, nowZ)
      return nowX * cos + nowZ * sin > 8
    end)
  end
  return self
end

local function watch(self, walker)
  local x, _, z = self.scene:position(walker.character)
  x, z = x / self.options.unit, z / self.options.unit
  local dx, dz, dt = x - walker.x, z - walker.z, self.scene.dt
  local distance = math.sqrt(dx * dx + dz * dz)
  if distance > MOVING_FRACTION * self.options.speed * dt then
    local hasReversed = walker.dx and dx * walker.dx + dz * walker.dz < 0
    walker.reversals, walker.dx, walker.dz = walker.reversals + (hasReversed and 1 or 0), dx, dz
  end
  walker.x, walker.z, walker.path, walker.time = x, z, walker.path + distance, walker.time + dt
  walker.isDone = walker.isThrough(x, z)
end

-- Runs until all are through, or for `seconds`. Returns how many are `left`, the `time`, the `reversals` (turns of
-- over 90° from one tick to the next) per walker and second, and the `detour`: path over progress.
function Walkers:run(seconds)
  local left, time = #self.list, 0
  while left > 0 and time < seconds do
    self.scene:ticks(1)
    time = time + self.scene.dt
    for _, walker in ipairs(self.list) do
      if not walker.isDone then
        watch(self, walker)
        left = left - (walker.isDone and 1 or 0)
      end
    end
  end
  local reversals, walked, path, progress = 0, 0, 0, 0
  for _, walker in ipairs(self.list) do
    reversals, walked, path = reversals + walker.reversals, walked + walker.time, path + walker.path
    progress = progress + math.sqrt((walker.x - walker.startX) ^ 2 + (walker.z - walker.startZ) ^ 2)
  end
  return { left = left, time = time, reversals = reversals / walked, detour = path / progress }
end

return Walkers
