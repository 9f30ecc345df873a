-- A small world with one of everything that changes with time, and a game that plays it from a seed.
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local Playfield = {}
Playfield.__index = Playfield

local POLICY_NAMES = "ladder swim crouch sprint surface slope walk dash jump wallJump airJump gravity platform"
local ACTIONS = { "jump", "crouch", "dash", "sprint" }
-- Plain Lua 5.1 has no "%a". Seventeen digits also tell any two numbers apart.
local EXACT_FORMAT = pcall(string.format, "%a", 1) and "%a" or "%.17g"

-- Park and Miller's generator, which gives the same numbers on both Luas.
function Playfield.random(seed)
  local state = seed * 7919 + 104729
  return function(low, high)
    state = state * 16807 % 2147483647
    return low + (high - low) * state / 2147483647
  end
end

function Playfield.everyPolicy()
  local list = {}
  for name in POLICY_NAMES:gmatch("%S+") do
    list[#list + 1] = surefoot.policies[name]()
  end
  return list
end

local function addColliders(field, scene)
  scene:floor({ userData = "mud" })
  scene:block(-9, 0, -8, -8, 4, 8)
  scene:stairs(4, 4, 0.2, 0.4)
  scene:slab({ 0, 0, -5 }, Scene.turn(60, 1, 0, 0))
  scene:add("Mesh", { vertices = { -3, 0, 3, 3, 0, 3, 0, 1.5, 7 }, userData = { surface = "ice" } })
  scene:box({ 3, 3, 3 }, { -6, 1, 4 }, { sensor = true, name = "water" })
  scene:box({ 1, 4, 3 }, { -7.6, 2, -1 }, { sensor = true, name = "ladder" })
  field.door = scene:box({ 0.3, 2, 3 }, { 2.5, 1, 0 })
  field.belt = scene:box({ 2, 0.1, 4 }, { 1, 0.05, -2 })
  field.lift = scene:kinematic({ 2, 0.2, 2 }, { 0, 0.1, 2 })
  field.trigger = scene:kinematic({ 2, 2, 2 }, { 0, 1, 0 }, { sensor = true })
  scene:call(scene:kinematic({ 4, 0.2, 4 }, { -3, 0.1, 0 }), "setAngularVelocity", 0, 1, 0)
end

-- Options: those of a Scene; `policies`, a function that gives a character's; `crates`, a count.
function Playfield.new(options)
  options = options or {}
  local scene = Scene.new(options)
  local field = setmetatable({ scene = scene, world = scene.world, characters = {}, crates = {}, log = {} }, Playfield)
  addColliders(field, scene)
  for i = 1, options.crates or 0 do
    field.crates[i] = scene:box({ 0.7, 0.7, 0.7 }, { -1 + 0.1 * i, i, -2 }, { type = "dynamic", mass = 10 })
  end
  for i = 1, options.characters or 6 do
    local keys = { policies = (options.policies or Playfield.everyPolicy)(), ride = i == 1 and "carry" or nil }
    field.characters[i] = scene:character({ 1.5 * i - 8, 0.5, i % 3 * 2 - 1.5 }, nil, keys)
  end
  field.bare = scene:controller({ 0, 0.5, 2 }, { shape = "box" })
  for _, event in ipairs({ "enter", "exit" }) do
    field.trigger:setCallback(event, function()
      table.insert(field.log, event)
    end)
  end
  return field
end

local function steer(field, character, random)
  field.scene:call(character, "setMove", random(-1, 1), random(-1, 1), random(-1, 1))
  field.scene:call(character, "setLook", random(-1, 1), 0, random(-1, 1))
  character:setAxis("lean", random(-1, 1))
  for _, action in ipairs(ACTIONS) do
    character:setAction(action, random(0, 1) < 0.3)
  end
end

local function meddle(field, random)
  local scene, character = field.scene, field.characters[math.ceil(random(0, #field.characters))]
  field.door:setEnabled(random(0, 1) < 0.5)
  scene:call(field.door, "teleport", random(-2, 3), 1, 0)
  scene:call(field.belt, "setSurfaceVelocity", 0, 0, math.floor(random(-1, 2)))
  scene:call(field.world, "setGravity", 0, random(-12, -8), 0)
  scene:call(character, "addVelocity", random(-2, 2), random(0, 2), 0)
  scene:call(character, "setUp", random(-0.1, 0.1), 1, 0)
  character:setStepHeight(random(0.1, 0.5))
  character:setMask(random(0, 1) < 0.8 and -1 or 1)
  character:getPolicy("walk").speed = random(3, 7)
end

-- Adds each value to a list, as text that keeps all of a number's bits.
function Playfield.describe(log, ...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    log[#log + 1] = type(value) == "number" and EXACT_FORMAT:format(value)
      or type(value) == "userdata" and "object"
      or tostring(value)
  end
end

-- All that the game can read of what moves, to the last bit, and the events since the last look.
function Playfield:look()
  local log, describe = self.log, Playfield.describe
  for i = 0, #self.characters do
    local each = self.characters[i] or self.bare
    describe(log, each:getStatus(), each:getHeight(), each:getStepOffset(), each:getPosition())
    describe(log, each:getGroundTurn(), each:getVelocity())
    describe(log, each:getGroundNormal())
    describe(log, each:getContactCount() > 0 and select(2, each:getContact(each:getContactCount())))
  end
  for _, crate in ipairs(self.crates) do
    describe(log, crate:getPosition())
  end
  describe(log, self.door:isEnabled(), self.lift:getPosition())
  self.log = {}
  return table.concat(log, " ")
end

-- Returns what was seen at each tick. `afterTick` runs with the next tick's input already given.
function Playfield:play(seed, ticks, afterTick)
  local random, seen, scene = Playfield.random(seed), {}, self.scene
  self.log = {}
  for tick = 1, ticks do
    self.world:step(scene.dt)
    self.bare:move(scene:toWorld(random(-0.05, 0.05), -0.05, random(-0.05, 0.05)))
    seen[tick] = self:look()
    for _, character in ipairs(self.characters) do
      if random(0, 1) < 0.06 then
        steer(self, character, random)
      end
    end
    if random(0, 1) < 0.05 then
      meddle(self, random)
    end
    local _, height = scene:position(self.lift)
    scene:moveTo(self.lift, { 0, math.max(height + random(-0.03, 0.03), 0), 2 })
    scene:call(self.trigger, "setVelocity", random(-9, 9), 0, 0)
    if afterTick then
      afterTick(tick)
    end
  end
  return seen
end

-- Fails at the first tick that differs, without printing whole runs.
function Playfield.assertSame(expected, actual)
  for tick = 1, math.max(#expected, #actual) do
    if expected[tick] ~= actual[tick] then
      error(("the runs part at tick %d:\n%s\n%s"):format(tick, tostring(expected[tick]), tostring(actual[tick])), 2)
    end
  end
end

return Playfield
