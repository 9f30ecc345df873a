-- Builds small scenes for specs. A scene has a frame of its own, with Y up, so that one spec written on paper
-- also runs in a tilted world: all that is passed to or read through a scene is in that frame.
--
--   local scene = Scene.new({ shape = "box", tilted = true, mesh = true })
--   scene:floor()
--   local hero = scene:character({ 0, 0, 0 })
--   scene:call(hero, "setMove", 1, 0, 0)
--   scene:run(1)
--   Scene.near({ 4, 0, 0 }, scene:get(hero, "getPosition"))
local surefoot = require("surefoot")

local Scene = { GRAVITY = 9.81, RADIUS = 0.3, HEIGHT = 1.8, SKIN = 0.02, REACH = 0.32, SPEED = 4 }
Scene.__index = Scene

local TOLERANCE = 1e-6
local UNTURNED = { 0, 0, 0, 1 }

-- The quaternion for an angle in degrees about an axis.
function Scene.turn(degrees, x, y, z)
  local scale = math.sin(math.rad(degrees) / 2) / math.sqrt(x * x + y * y + z * z)
  return { x * scale, y * scale, z * scale, math.cos(math.rad(degrees) / 2) }
end

-- About a horizontal axis, so that a box body's sides stay along the scene's own X and Z.
local TILT = Scene.turn(117, 3, 0, -2)

function Scene.rotate(q, x, y, z)
  local tx, ty, tz = 2 * (q[2] * z - q[3] * y), 2 * (q[3] * x - q[1] * z), 2 * (q[1] * y - q[2] * x)
  return x + q[4] * tx + q[2] * tz - q[3] * ty,
    y + q[4] * ty + q[3] * tx - q[1] * tz,
    z + q[4] * tz + q[1] * ty - q[2] * tx
end

-- The rotation `b`, then `a`.
local function combine(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] + a[2] * b[4] + a[3] * b[1] - a[1] * b[3],
    a[4] * b[3] + a[3] * b[4] + a[1] * b[2] - a[2] * b[1],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

-- A new table with the keys of all those given; later ones win.
function Scene.merge(...)
  local merged = {}
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do
      merged[key] = value
    end
  end
  return merged
end

local function describe(values)
  local texts = {}
  for i, value in ipairs(values) do
    texts[i] = value == false and "any" or tostring(value)
  end
  return table.concat(texts, ", ")
end

-- Fails unless a number, or each number of a list, is within the tolerance (a micrometre) of what is expected.
-- A list that is expected may be shorter than the actual one, or hold `false` where anything will do.
function Scene.near(expected, actual, tolerance, what)
  local wanted = type(expected) == "table" and expected or { expected }
  local got = type(actual) == "table" and actual or { actual }
  assert(#wanted > 0, "nothing is expected")
  for i = 1, #wanted do
    local isNear = type(got[i]) == "number" and math.abs(got[i] - (wanted[i] or got[i])) <= (tolerance or TOLERANCE)
    if not isNear then
      local message = "%sexpected %s within %g, got %s"
      local prefix = what and what .. ": " or ""
      error(message:format(prefix, describe(wanted), tolerance or TOLERANCE, describe(got)), 2)
    end
  end
end

-- Options: `shape` of the bodies; `tilted`; `mesh` to make boxes of triangles; `shortcuts`; `hz`; `gravity`.
function Scene.new(...)
  local options = Scene.merge(...)
  local frame = options.tilted and TILT or UNTURNED
  local scene = setmetatable({ options = options, frame = frame, dt = 1 / (options.hz or 60) }, Scene)
  scene.inverse = { -frame[1], -frame[2], -frame[3], frame[4] }
  scene.isBox = options.shape == "box"
  scene.world = surefoot.newWorld({
    gravity = { scene:toWorld(0, -(options.gravity or Scene.GRAVITY), 0) },
    tickRate = options.hz,
    shortcuts = options.shortcuts,
  })
  return scene
end

Scene.VARIANTS = {}
for _, shape in ipairs({ "capsule", "box" }) do
  for _, tilted in ipairs({ false, true }) do
    for _, mesh in ipairs({ false, true }) do
      local name = ("a %s, %s, on %s"):format(shape, tilted and "tilted" or "upright", mesh and "meshes" or "boxes")
      table.insert(Scene.VARIANTS, { name = name, shape = shape, tilted = tilted, mesh = mesh })
    end
  end
  local name = ("a %s, without shortcuts"):format(shape)
  table.insert(Scene.VARIANTS, { name = name, shape = shape, mesh = shape == "capsule", shortcuts = false })
end

-- The body of a spec that runs `case(options)` for each of the variants, and names the one that fails.
function Scene.everyWay(case)
  return function()
    for _, variant in ipairs(Scene.VARIANTS) do
      local ok, failure = pcall(case, variant)
      if not ok then
        error(("%s (%s)"):format(type(failure) == "table" and failure.message or failure, variant.name), 0)
      end
    end
  end
end

function Scene:toWorld(x, y, z)
  return Scene.rotate(self.frame, x, y, z)
end

function Scene:toLocal(x, y, z)
  return Scene.rotate(self.inverse, x, y, z)
end

-- Calls a method that takes one vector.
function Scene:call(object, method, x, y, z)
  return object[method](object, self:toWorld(x, y, z))
end

-- Calls a method that returns one vector, and gives it as a list.
function Scene:get(object, method, ...)
  local x, y, z = object[method](object, ...)
  return x and { self:toLocal(x, y, z) }
end

function Scene:position(object)
  return self:toLocal(object:getPosition())
end

-- The position as a list.
function Scene:at(object)
  return { self:position(object) }
end

function Scene:moveTo(collider, position, rotation)
  local x, y, z = self:toWorld(position[1], position[2], position[3])
  local q = combine(self.frame, rotation or UNTURNED)
  collider:moveTo(x, y, z, q[1], q[2], q[3], q[4])
end

-- Adds a collider: `scene:add("Sphere", { radius = 1 })`.
function Scene:add(kind, keys)
  local at = keys.position or { 0, 0, 0 }
  local pose = { position = { self:toWorld(at[1], at[2], at[3]) } }
  pose.rotation = combine(self.frame, keys.rotation or UNTURNED)
  return self.world["add" .. kind](self.world, Scene.merge(keys, pose))
end

-- stylua: ignore
local BOX_INDICES = {
  1, 5, 7, 1, 7, 3,  2, 4, 8, 2, 8, 6,  1, 2, 6, 1, 6, 5,  3, 7, 8, 3, 8, 4,  1, 3, 4, 1, 4, 2,  5, 6, 8, 5, 8, 7,
}

function Scene.corners(size)
  local corners = {}
  for i = 0, 7 do
    local x, y, z = i % 2, math.floor(i / 2) % 2, math.floor(i / 4)
    corners[i + 1] = { (x - 0.5) * size[1], (y - 0.5) * size[2], (z - 0.5) * size[3] }
  end
  return corners
end

function Scene:box(size, position, keys)
  if self.options.mesh and not (keys and keys.type == "dynamic") then
    local mesh = { vertices = Scene.corners(size), indices = BOX_INDICES, position = position }
    return self:add("Mesh", Scene.merge(keys, mesh))
  end
  return self:add("Box", Scene.merge(keys, { size = size, position = position }))
end

function Scene:kinematic(size, position, keys)
  return self:box(size, position, Scene.merge(keys, { type = "kinematic" }))
end

-- A box from its lowest corner to its highest.
function Scene:block(x0, y0, z0, x1, y1, z1, keys)
  return self:box({ x1 - x0, y1 - y0, z1 - z0 }, { (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2 }, keys)
end

-- Its top is at y = 0.
function Scene:floor(keys)
  return self:block(-100, -1, -100, 100, 0, 100, keys)
end

-- A slab, 60 m square, whose top face is turned by `rotation` about `point`.
function Scene:slab(point, rotation, keys)
  local x, y, z = Scene.rotate(rotation, 0, -0.5, 0)
  local centre = { point[1] + x, point[2] + y, point[3] + z }
  return self:box({ 60, 1, 60 }, centre, Scene.merge(keys, { rotation = rotation }))
end

-- A slope through (x, 0, 0) that rises toward +X.
function Scene:ramp(degrees, x)
  return self:slab({ x or 0, 0, 0 }, Scene.turn(degrees, 0, 0, 1))
end

-- How far above such a slope the foot of a default body is when it rests there.
function Scene:restOnRamp(degrees)
  local angle = math.rad(degrees)
  if self.isBox then
    return Scene.RADIUS * math.tan(angle) + Scene.SKIN * (1 / math.cos(angle) - 1)
  end
  return Scene.REACH * (1 / math.cos(angle) - 1)
end

-- Steps that rise toward +X from `x`, and end in a landing 20 m long.
function Scene:stairs(x, count, rise, tread)
  for i = 1, count do
    self:block(x + (i - 1) * tread, (i - 1) * rise, -20, x + count * tread + 20, i * rise, 20)
  end
end

local function bodyKeys(scene, position, keys)
  local foot = { scene:toWorld(position[1], position[2], position[3]) }
  return Scene.merge({ shape = scene.options.shape, position = foot, up = { scene:toWorld(0, 1, 0) } }, keys)
end

function Scene:controller(position, keys)
  return self.world:newController(bodyKeys(self, position, keys))
end

-- The default policies with no easing and no forgiveness, so that results can be worked out on paper.
function Scene.policies(changes)
  local settings = {
    slope = {},
    walk = { speed = Scene.SPEED, acceleration = math.huge, braking = math.huge, airControl = 1 },
    jump = { height = 1, coyoteTime = 0, bufferTime = 0, cut = 1 },
    gravity = { rise = 1, fall = 1, maxFallSpeed = 1000 },
    platform = {},
  }
  for name, keys in pairs(changes or {}) do
    settings[name] = Scene.merge(settings[name], keys)
  end
  return surefoot.presets.default(settings)
end

-- `changes` go to `Scene.policies`, and `keys` to `newCharacter`.
function Scene:character(position, changes, keys)
  return self.world:newCharacter(bodyKeys(self, position, Scene.merge({ policies = Scene.policies(changes) }, keys)))
end

-- Sends a character along a heading, in degrees from +X toward +Z.
function Scene:steer(character, degrees)
  self:call(character, "setMove", math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)))
end

-- A character that has found its ground, and is about to walk off at this speed and heading.
function Scene:walker(position, speed, degrees, keys)
  local character = self:character(position, { walk = { speed = speed } }, keys)
  self:ticks(2)
  self:steer(character, degrees or 0)
  return character
end

function Scene:ticks(count, afterTick)
  for tick = 1, count do
    self.world:step(self.dt)
    if afterTick then
      afterTick(tick)
    end
  end
end

function Scene:run(seconds, afterTick)
  self:ticks(math.floor(seconds / self.dt + 0.5), afterTick)
end

-- Runs, and fails on any tick that does not end with the controller free and on the ground.
function Scene:runOnGround(controller, seconds, afterTick)
  self:run(seconds, function(tick)
    if not controller:isGrounded() or controller:getStatus() ~= "free" then
      local state = controller:getStatus() == "free" and "in the air" or controller:getStatus()
      error(("%s on tick %d, at %g, %g, %g"):format(state, tick, self:position(controller)), 0)
    end
    if afterTick then
      afterTick(tick)
    end
  end)
end

-- Runs, and returns the greatest height that the object reaches.
function Scene:peak(object, seconds)
  local peak = -math.huge
  self:run(seconds, function()
    peak = math.max(peak, (select(2, self:position(object))))
  end)
  return peak
end

-- Runs, and returns the furthest that the object strays from where it is now.
function Scene:drift(object, seconds)
  local x0, y0, z0 = object:getPosition()
  local furthest = 0
  self:run(seconds, function()
    local x, y, z = object:getPosition()
    furthest = math.max(furthest, math.sqrt((x - x0) ^ 2 + (y - y0) ^ 2 + (z - z0) ^ 2))
  end)
  return furthest
end

-- Presses a button and lets it go.
function Scene.tap(character, action)
  character:setAction(action, true)
  character:setAction(action, false)
end

return Scene
