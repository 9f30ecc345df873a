-- A short game that makes every kind of call that allocates, for the programs that interrupt it.
-- Each step works on the table `s`. A step that `isWhole` must change nothing if it fails.
local files = require("spec.support.level_files")
local maps = require("spec.support.maps")
local surefoot = require("surefoot")

local DT = 1 / 60
local BALL = surefoot.newSphere(1)
local CORNERS = { 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0 }
local LEVEL = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 4 0 4\nusemtl grass\nf 1 2 3 4 5\n"
local MOD =
  "return { name = 'log', tick = function(_, motion, state) state.ray = { motion:raycast(0, 1, 0, 0, -2, 0) } end }"

local function ignore() end

local story = {}

local function step(name, isWhole, run)
  story[#story + 1] = { name = name, isWhole = isWhole, run = run }
end

local function add(name, method, settings)
  step(method .. " for the " .. name, true, function(s)
    s[name] = false -- so that keeping the result cannot fail
    s[name] = assert(s.world[method](s.world, settings))
  end)
end

-- Reading a file is slow, and no later step needs it. So a program that tells the story many times may skip it.
local function addFile(method, name, data)
  step(method .. " of " .. name, method == "addLevel", function(s)
    assert(s.world[method](s.world, name, { data = data, position = { 20, 1, 0 } }))
  end)
  story[#story].isOptional = true
end

local function ticks(name, count)
  step(name, false, function(s)
    for _ = 1, count do
      s.world:step(DT)
    end
  end)
end

step("newWorld", true, function(s)
  s.world = false
  s.world = surefoot.newWorld({ gravity = { x = 0, y = -10, z = 0 } })
end)
add("floor", "addMesh", {
  vertices = { { -50, 0, -50 }, { -50, 0, 50 }, { 50, 0, 0 } },
  materials = { { first = 1, count = 1, material = "stone" } },
})
add("hill", "addHeightfield", { position = { -9, 0, 0 }, columns = 2, rows = 2, heights = { 0, 1, 1, 0 } })
add("lift", "addCylinder", { type = "kinematic", position = { 0, 0, 5 }, radius = 1, height = 0.2, userData = {} })
add("gate", "addBox", { sensor = true, name = "gate", position = { 0, 1, 0 }, size = { 1, 1, 1 } })
add("boulder", "addCompound", {
  type = "dynamic",
  position = { 1, 0.6, 0 },
  parts = { { shape = "sphere", radius = 0.6 }, { shape = "hull", points = CORNERS } },
})
add("guard", "newController", { id = "guard", position = { 0, 0.1, 5 }, shape = "box" })
add("hero", "newCharacter", { policies = { surefoot.policies.gravity() } })
addFile("addLevel", "yard.obj", LEVEL)
addFile("addScene", "yard.glb", files.glb())
story[#story].needsHeap = true -- The JSON library cannot survive a failed `new`; see docs/limits.md.
addFile("addScene", "yard.map", maps.world())
step("loadPolicy", true, function(s)
  s.hero:addPolicy(assert(surefoot.loadPolicy(MOD)))
end)
step("setCallback", false, function(s)
  for _, name in ipairs({ "hit", "filter", "ride" }) do
    s.hero:setCallback(name, ignore)
  end
  s.gate:setCallback("enter", function(sensor)
    sensor:setUserData({})
  end)
  s.hero:setTracing(true)
end)
step("teleport", true, function(s)
  s.hill:teleport(-8, 0, 0)
end)
step("applyImpulse", true, function(s)
  s.boulder:applyImpulse(-5, 0, 0)
end)
ticks("the first ticks", 3)
step("move", false, function(s)
  s.guard:move(0.1, -0.1, 0)
end)
step("queries", true, function(s)
  s.world:overlap(BALL, 0, 1, 0)
  s.world:sweep(BALL, 0, 9, 0, 0, -9, 0)
  s.world:getStats()
  s.hero:getTrace()
  s.world:debugDraw(ignore)
end)
step("save", true, function(s)
  s.world:save()
end)
-- These keep what they save in the hero's user data, because the other values of `s` are objects.
step("changes to undo", false, function(s)
  s.hero:setUserData({ snapshot = s.world:save(), state = s.hero:saveState() })
  s.world:step(DT)
  s.hero:setAction("wave", true)
  s.hero:getPolicy("gravity").rise = 2
  s.hero:getPolicyState("log").ray = nil
  s.hero:setMove(0, 0, 1)
  if not s.hero:getPolicy("walk") then
    s.hero:addPolicy(surefoot.policies.walk())
  end
end)
step("restore", true, function(s)
  assert(s.world:restore(s.hero:getUserData().snapshot, { byId = true }))
end)
step("loadState", false, function(s)
  assert(s.hero:loadState(s.hero:getUserData().state))
  s.hero:step(DT)
end)
step("checkpoint", true, function(s)
  s.hero:setUserData(s.world:checkpoint())
end)
step("destroy", true, function(s)
  s.boulder:destroy()
end)
add("shot", "addSphere", { radius = 0.1, position = { 0, 9, 0 }, type = "dynamic", id = "shot" })
step("rewind", false, function(s)
  s.world:rewind(s.hero:getUserData())
end)
ticks("the last ticks", 2)

return story
