-- Writes a random program of API calls, one a line. Every value is legal, and some are extreme.
-- The lines use `surefoot`, `world`, the objects `o[n]`, `see(...)`, `may()`, and the lists `saved`, `checkpoints`
-- and `states`.
local newRandom = require("bench.random")

local LIMIT, LEAST = 1e7, 1e-6

local Writer = {}
Writer.__index = Writer

function Writer:chance(fraction)
  return self.draw() < fraction
end

function Writer:integer(low, high)
  return low + math.floor(self.draw() * (high - low + 1))
end

function Writer:pick(list)
  return list[self:integer(1, #list)]
end

function Writer:isExtreme()
  return self:chance(self.wildness)
end

local function text(number)
  local short = ("%.4g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

local function rounded(number)
  return tonumber(("%.4g"):format(number))
end

-- Whole multiples of half a unit are common, since they make faces flush and centres coincide.
function Writer:signed(usual)
  if self:isExtreme() then
    return self:pick({ -1, 1 }) * self:pick({ 0, 5e-324, 1e-160, 1e-15, LIMIT, rounded(10 ^ (14 * self.draw() - 7)) })
  end
  local fraction = 2 * self.draw() - 1
  return rounded(self:chance(0.5) and math.floor(2 * usual * fraction + 0.5) / 2 or usual * fraction)
end

function Writer:length(usual)
  local value = self:signed(usual)
  return math.abs(value) <= usual and rounded(value * self.unit) or value
end

function Writer:size(usual)
  return math.max(math.abs(self:length(usual)), self:isExtreme() and LEAST or 0.125 * self.unit)
end

function Writer:vector(usual)
  return text(self:length(usual)) .. ", " .. text(self:length(usual)) .. ", " .. text(self:length(usual))
end

function Writer:place()
  local x = math.max(-LIMIT, math.min(LIMIT, self.centre + self:length(3)))
  return text(x) .. ", " .. text(self:length(2)) .. ", " .. text(self:length(3))
end

function Writer:direction()
  local x, y, z = self:signed(1), self:signed(1), self:signed(1)
  return text(x) .. ", " .. text(math.abs(x) + math.abs(y) + math.abs(z) < 1e-9 and -1 or y) .. ", " .. text(z)
end

function Writer:rotation()
  return self:direction() .. ", " .. text(self:signed(1))
end

function Writer:dt()
  return text(self:isExtreme() and self:pick({ 0, 5e-324, 1e-200, 1e-9, 1e-5, 0.5, 10 }) or 1 / 64)
end

local function listOf(count, write)
  local items = {}
  for i = 1, count do
    items[i] = write(i)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

-- In general position, or all on a plane, on a line or at a point.
function Writer:points(count)
  local freeAxes = self:pick({ 3, 3, 3, 3, 2, 1, 0 })
  return listOf(3 * count, function(i)
    return i % 3 < freeAxes and text(self:length(3)) or "0"
  end)
end

-- A tetrahedron around the origin, and more planes that may cut it.
function Writer:planes()
  local normals = { "-1, 0, 0", "0, -1, 0", "0, 0, -1", "1, 1, 1" }
  return listOf(self:integer(4, 9), function(i)
    local normal = normals[i] or ("%s, 1, %s"):format(text(self:length(2)), text(self:length(2)))
    return ("%s, %s"):format(normal, text(math.min(self:size(2), LIMIT / 8)))
  end)
end

-- The name of a shape, and its keys.
function Writer:shape(isConvex, depth)
  local kind = self:pick({ "Box", "Box", "Sphere", "Capsule", "Cylinder", "Hull", "Compound", "Mesh", "Heightfield" })
  if kind == "Sphere" then
    return kind, "radius = " .. text(self:size(2))
  elseif kind == "Capsule" or kind == "Cylinder" then
    local radius = math.min(self:size(1), LIMIT / 2)
    return kind, ("radius = %s, height = %s"):format(text(radius), text(math.max(2 * radius, self:size(4))))
  elseif kind == "Hull" and self:chance(0.3) then
    return kind, "planes = " .. self:planes()
  elseif kind == "Hull" then
    return kind, "points = " .. self:points(self:integer(1, 8))
  elseif kind == "Mesh" and not isConvex and self:chance(0.3) then
    return kind, ("vertices = %s, indices = { 1, 2, 3, 1, 2, 4, 2, 3, 4, 3, 1, 4 }"):format(self:points(4)) -- closed
  elseif kind == "Mesh" and not isConvex then
    local corners = listOf(3 * self:integer(1, 8), function()
      return self:integer(1, 6)
    end)
    return kind, ("vertices = %s, indices = %s"):format(self:points(6), corners)
  elseif kind == "Heightfield" and not isConvex then
    local heights = listOf(12, function()
      return text(self:length(1))
    end)
    return kind, ("columns = 3, rows = 4, cellSize = %s, heights = %s"):format(text(self:size(3)), heights)
  elseif kind == "Compound" and depth < 2 then
    return kind,
      "parts = " .. listOf(self:integer(1, 3), function()
        local inner, keys = self:shape(isConvex, depth + 1)
        if inner == "Mesh" or inner == "Heightfield" then
          keys = keys .. self:some('materials = { { first = 1, count = 1, material = "mud" } }')
        end
        return ('{ shape = "%s", %s%s }'):format(
          inner:lower(),
          keys,
          self:some("position = { $offset }", "rotation = { $rotation }", 'material = "ice"')
        )
      end)
  end
  return "Box", ("size = { %s, %s, %s }"):format(text(self:size(6)), text(self:size(2)), text(self:size(6)))
end

-- Each of these keys, or not.
function Writer:some(...)
  local chosen = ""
  for _, key in ipairs({ ... }) do
    chosen = self:chance(0.3) and chosen .. ", " .. key or chosen
  end
  return chosen
end

function Writer:newObject(...)
  self.count = self.count + 1
  local name = "o[" .. self.count .. "]"
  for _, kind in ipairs({ "object", ... }) do
    self.objects[kind] = self.objects[kind] or {}
    table.insert(self.objects[kind], name)
  end
  return name
end

function Writer:newCollider()
  local kind = self:pick({ "static", "kinematic", "dynamic" })
  local shape, keys = self:shape(kind == "dynamic", 0)
  local isSensor = kind ~= "dynamic" and self:chance(0.2)
  local name =
    self:newObject("collider", kind, kind == "static" and "still" or "moving", isSensor and "sensor" or "solid")
  keys = keys
    .. self:some("rotation = { $rotation }", "mass = $mass", "friction = $friction", "restitution = $fraction")
  return ('%s = world:add%s({ type = "%s", sensor = %s, position = { $place }, %s })'):format(
    name,
    shape,
    kind,
    tostring(isSensor),
    keys
  )
end

function Writer:newController()
  local kind = self:pick({ "Controller", "Character" })
  local radius = math.min(self:size(0.5), LIMIT / 2)
  local keys = ("radius = %s, height = %s"):format(text(radius), text(math.max(2 * radius, self:size(2))))
    .. self:some('shape = "box"', 'climbing = "easy"', "up = { $direction }", "mass = $mass", "ride = $ride")
  local name = self:newObject("body", kind:lower())
  return ("%s = world:new%s({ position = { $place }, skin = $skin, %s })"):format(name, kind, keys)
end

function Writer:newLevel()
  local corners = ("v $length $length $length\\n"):rep(5)
  local name = self:newObject("collider", "static", "solid")
  return name .. ' = world:addLevel("a.obj", { position = { $place }, data = "' .. corners .. 'f 1 2 3 4\\nf 5 1 2" })'
end

-- How often each call is made, and its text. `$name` is a value from below, or an object of that kind.
local CALLS = {
  { 8, "$newCollider" },
  { 3, "$newController" },
  { 0.3, "$newLevel" },
  { 14, "for _ = 1, $few do world:step($dt) end" },
  { 1, "see(world:update($dt))" },
  { 0.5, "world:setGravity($velocity)" },
  { 2, "see(world:raycast($place, $velocity))" },
  { 2, "see(world:sweep($probe, $place, $velocity))" },
  { 1, "world:overlap($probe, $place)" },
  { 0.2, "world:debugDraw(see, $place, $size)" },
  { 1, "saved[$few] = world:save()" },
  { 1, "world:restore(saved[$few] or '')" },
  { 1, "assert(world:restore(world:save()))" },
  { 0.5, "world:restore(saved[$few] or '', { byId = true, settings = $boolean })" },
  { 0.3, "assert(surefoot.compareSnapshots(saved[$few] or world:save(), world:save()) ~= nil)" },
  { 1.5, "local n = $few checkpoints[n] = world:checkpoint(checkpoints[n])" },
  { 1.5, "world:rewind(checkpoints[$few] or world:checkpoint())" },
  { 1, "$character:getMode() states[$few] = $same:saveState()" },
  { 1, "$character:loadState(states[$few] or '')" },
  { 0.5, "$character:setMove(1, 0, 0) assert($same:loadState($same:saveState()))" },
  { 1, "$character:step($dt)" },
  { 0.5, "$kinematic:step($dt)" },
  { 1, "$character:setPolicies(surefoot.presets.$preset())" },
  { 0.5, "$character:setPolicies({ assert(surefoot.loadPolicy('$mod')) })" },
  { 2, "$object:destroy()" },
  { 0.5, "$object:setLayer($bits)" },
  { 0.5, "$object:setMask($bits)" },
  { 0.5, "$object:setRide($ride)" },
  { 3, "$kinematic:moveTo($place)" },
  { 1, "$kinematic:moveTo($place, $rotation)" },
  { 3, "$moving:setVelocity($velocity)" },
  { 2, "$moving:setAngularVelocity($direction)" },
  { 1, "$collider:setSurfaceVelocity($velocity)" },
  { 1, "$collider:teleport($place, $rotation)" },
  { 1, "$object:setEnabled($boolean)" },
  { 2, "$dynamic:applyImpulse($velocity, $place)" },
  { 6, "$body:move($offset)" },
  { 6, "$body:advance($dt, $velocity, $velocity)" },
  { 2, "$body:teleport($place)" },
  { 1, "$body:fits($place)" },
  { 0.5, "$body:leaveGround()" },
  { 1, "$body:resize($resize, $anchor)" },
  { 1, "$body:setUp($direction)" },
  { 0.5, "$body:setSkin($skin)" },
  { 0.5, "$body:setStepHeight($fraction * $same:getHeight())" },
  { 0.5, "$body:setSnapDistance($size)" },
  { 0.5, "$body:setMaxSlope($fraction * math.pi / 2)" },
  { 0.5, "$body:setPushForce($mass)" },
  { 0.5, "$body:setTracing($boolean)" },
  { 3, "$character:setMove($direction)" },
  { 1, "$character:setAction($action, $boolean)" },
  { 1, "$character:setVelocity($velocity)" },
  { 1, "$character:addVelocity($velocity)" },
  { 2, "$body:setCallback($event, function(_, _, ...) see(...) if may() then $call end end)" },
  { 1, "$sensor:setCallback($crossing, function() if may() then $call end end)" },
  { 0.5, '$body:setCallback("filter", function() if may() then $call end return $boolean end)' },
  { 0.5, '$body:setCallback("ride", function() if may() then $call end return $ride end)' },
  { 0.5, '$body:setCallback("stuck", function() return $place end)' },
  { 0.5, '$character:setPolicies({ { name = "any", $hook = function() if may() then $call end end } })' },
}

function Writer:call()
  local total = 0
  for _, call in ipairs(CALLS) do
    total = total + call[1]
  end
  local left = self.draw() * total
  for _, call in ipairs(CALLS) do
    left = left - call[1]
    local kind = call[2]:match("^%$(%l+):")
    if left <= 0 and (not kind or self.objects[kind]) then
      return call[2]
    end
  end
  return "$newController"
end

local PRESETS = {}
for name in pairs(require("surefoot").presets) do
  PRESETS[#PRESETS + 1] = name
end
table.sort(PRESETS)

local CHOICES = {
  action = { '"jump"', '"jump"', '"crouch"', '"sprint"', '"dash"' },
  anchor = { '"foot"', '"center"', '"head"' },
  bits = { "0", "1", "2", "3", "-1", "2 ^ 31" },
  boolean = { "true", "false" },
  crossing = { '"enter"', '"exit"' },
  event = { '"hit"', '"hit"', '"crush"', '"stuck"' },
  few = { "1", "1", "2", "8" },
  friction = { "0", "0.5", "10" },
  hook = { "tick", "onLand", "onLeaveGround", "onHit", "onCrush" },
  mass = { "1e-6", "0.1", "1", "70", "1e4", "1e12" },
  mod = { 'return { name = "mod", $hook = function(_, m, state) $modCall end }' },
  modCall = {
    "m.vx, m.vy, m.vz = $velocity",
    "m.ax, m.ay, m.az = $velocity",
    "m:resize($resize, $anchor)",
    "state.hit = { m:sweep($place, $velocity) }",
  },
  preset = PRESETS,
  probe = { "surefoot.newSphere($size)", "surefoot.newBox($size, $size, $size)" },
  ride = { '"carry"', '"none"', '"slide"' },
  fraction = { "0", "0.3", "0.7", "1" },
}

function Writer:value(name)
  if CHOICES[name] then
    return self:pick(CHOICES[name])
  elseif name == "offset" or name == "velocity" then
    return self:vector(name == "offset" and 2 or 10)
  elseif name == "size" or name == "length" then
    return text(self[name](self, 2))
  elseif name == "skin" then
    return text(math.abs(self:length(0.05)))
  elseif name == "resize" then
    local radius = math.min(self:size(0.5), LIMIT / 2)
    return text(math.max(2 * radius, self:size(2))) .. ", " .. text(radius)
  elseif name == "same" then
    return self.last
  elseif self.objects[name] then
    self.last = self:pick(self.objects[name])
    return self.last
  end
  return self[name](self)
end

function Writer:expand(template)
  return (template:gsub("%$(%a+)", function(name)
    return self:expand(self:value(name))
  end))
end

return function(seed, callCount)
  local writer = setmetatable({ draw = newRandom(seed), objects = {}, count = 0 }, Writer)
  writer.wildness = writer:pick({ 0, 0.01, 0.05, 0.3 })
  writer.unit = writer:pick({ 1, 1, 1, 1e-4, 100, 1e5 })
  writer.centre = writer:pick({ 0, 0, 0, 1e5, LIMIT })
  local lines = {
    ("world = surefoot.newWorld({ gravity = { 0, %s, 0 }, shortcuts = %s })"):format(
      text(-10 * writer.unit),
      tostring(writer:chance(0.9))
    ),
  }
  for i = 1, callCount do
    lines[i + 1] = writer:expand("$call")
  end
  return lines
end
