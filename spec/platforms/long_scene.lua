-- Usage, from the root of the checkout: lua spec/platforms/long_scene.lua
-- Plays a long scene, and prints hashes of all that moves in it and of its snapshots. A release build must print
-- the same text on every system and Lua. The scene uses only `surefoot.math` and exact arithmetic, as a game must.
local Hash = require("spec.platforms.hash")
local files = require("spec.support.level_files")
local maps = require("spec.support.maps")
local surefoot = require("surefoot")

local maths, policies, presets = surefoot.math, surefoot.policies, surefoot.presets

local TICKS, TICKS_PER_LINE, REPLAYED_TICKS, DT = 3000, 100, 12, 1 / 60
local HALF_WIDTH = 9
local ACTIONS = { "jump", "crouch", "dash", "sprint" }

-- It depends on the order of `pairs`, on `^` and on every inexact function that a mod has.
local WIND_MOD = [[
  local gusts = { north = 0.3, east = -0.7, gale = 1.1, calm = 0.01, [7] = 0.2, [0.5] = -0.4, [true] = 0.9 }
  return {
    name = "wind",
    state = { time = 0, push = 0 },
    tick = function(_, motion, state, dt)
      state.time = state.time + dt
      local push = 0
      for _, gust in pairs(gusts) do
        local wave = math.sin(state.time * gust + push)
        push = math.atan(wave, 2 + math.cos(push)) + math.asin(wave / 2) * math.acos(wave / 3) - math.tan(wave / 4)
        push = push + math.log(2 + wave) * math.exp(-state.time / 40) - (2 + wave) ^ 0.37 / 3
      end
      state.push = push
      motion.vx = motion.vx + push * dt
    end,
  }
]]

-- Its top is cut at an angle, so its corners are no round numbers.
local WEDGE = maps.boxFaces({ 0, 0, 0 }, { 70, 30, 11 })
WEDGE[6] = { 0, 0, 11.3, 1.7, 29, 14.1, 61, 3, 23.9 }

-- Assimp reads these numbers with its own parser, and turns the FBX by sines and cosines of single precision.
local OBJ = "v 0.123456789 1e-3 -7.7e1\nv 3.3333333 0.1 2.5E-2\nv 0.7 1.1e+1 0.000313\nf 1 2 3\n"
local FBX = [[
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::ramp", "Mesh" {
    Vertices: *9 { a: 0.1,0.2,0.3,0.7,0.01,2.9,3.3,0.4,0.6 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::ramp", "Mesh" {
    Properties70: {
      P: "Lcl Rotation", "Lcl Rotation", "", "A",17.3,123.4,-58.9
    }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
]]

-- Park and Miller's generator. `math.random` differs between Luas and between systems.
local seed = 104729.0
local function random(low, high)
  seed = math.fmod(seed * 16807, 2147483647)
  return low + (high - low) * seed / 2147483647
end

local function turn(degrees, x, y, z)
  return { surefoot.angleAxis(maths.rad(degrees), x, y, z) }
end

local function addHills(world)
  local heights = {}
  for row = 0, 7 do
    for column = 0, 7 do
      heights[#heights + 1] = 0.25 + 0.25 * maths.sin(row * 0.9) * maths.cos(column * 1.3)
    end
  end
  world:addHeightfield({ position = { 2, 0, -9 }, heights = heights, columns = 8, rows = 8, cellSize = 1 })
end

-- The importer's arithmetic must agree too, so the triangle is turned and scaled inside the file.
local function addLevel(world)
  local node = '{ "mesh": 0, "rotation": [0.1228, 0.2456, 0.0614, 0.9596], "scale": [2.3, 1.1, 3.7e0] }'
  local data = files.glb({ nodes = "[" .. node .. "]" })
  local _, level = assert(world:addLevel("ramp.glb", { data = data, position = { -2, 0.4, -6 } }))
  return level
end

local function addStaticColliders(world)
  world:addBox({ position = { 0, -0.5, 0 }, size = { 40, 1, 40 } })
  for side = -1, 1, 2 do
    world:addBox({ position = { side * (HALF_WIDTH + 1), 10, 0 }, size = { 2, 20, 40 } })
    world:addBox({ position = { 0, 10, side * (HALF_WIDTH + 1) }, size = { 40, 20, 2 } })
  end
  for step = 1, 4 do
    world:addBox({ position = { 5 + 0.5 * step, 0.1 * step, 6 }, size = { 0.5, 0.2 * step, 3 } })
  end
  world:addBox({ position = { -7, 0, -6 }, size = { 4, 1, 4 }, rotation = turn(55, 1, 0, 1) })
  world:addCylinder({ position = { 0, 1, 7 }, radius = 0.6, height = 2 })
  world:addBox({ position = { -6, 1.5, 6 }, size = { 6, 3, 6 }, sensor = true, name = "water" })
  world:addBox({ position = { -8.6, 2, 0 }, size = { 1, 4, 3 }, sensor = true, name = "ladder" })
  addHills(world)
end

local function addTurningPlatforms(world)
  local turntable = world:addCylinder({ position = { -3, 0.1, 0 }, radius = 2.5, height = 0.2, type = "kinematic" })
  turntable:setAngularVelocity(0, 1.1, 0)
  local seesaw = world:addBox({ position = { 5, 0.1, 1 }, size = { 4, 0.2, 3 }, type = "kinematic" })
  return turntable, seesaw
end

local function addProps(world)
  local props = {}
  local function add(shape, options)
    options.type, options.mass = "dynamic", random(5, 30)
    options.position = { random(-1, 2), 1 + #props, random(-1, 3) }
    options.rotation = turn(random(0, 90), random(-1, 1), 1, random(-1, 1))
    props[#props + 1] = world["add" .. shape](world, options)
  end
  for _ = 1, 6 do
    add("Box", { size = { 0.7, 0.7, 0.7 } })
  end
  add("Sphere", { radius = 0.4 })
  add("Cylinder", { radius = 0.35, height = 0.9 })
  add("Capsule", { radius = 0.25, height = 1.1 })
  return props
end

local function addCharacters(world)
  local names, characters = {}, {}
  for name in pairs(presets) do
    names[#names + 1] = name
  end
  table.sort(names)
  for i, name in ipairs(names) do
    characters[#characters + 1] = world:newCharacter({ position = { i - 8, 0.5, 6 }, policies = presets[name]() })
    local options = { position = { i - 5.5, 0.5, 0 }, policies = presets[name](), shape = i == 1 and "box" or nil }
    characters[#characters + 1] = world:newCharacter(options)
  end
  local careful = world:newCharacter({ position = { 7, 1, 6 } })
  careful:addPolicy(policies.ledgeGuard({ drop = 0.3 }))
  local blown = world:newCharacter({ position = { 3, 0.5, 4 } })
  blown:addPolicy(assert(surefoot.loadPolicy(WIND_MOD)))
  characters[#characters + 1] = careful
  characters[#characters + 1] = blown
  return characters, careful, blown
end

local function steer(character)
  local heading = random(0, 2 * maths.pi)
  character:setMove(maths.cos(heading), random(-1, 1), maths.sin(heading))
  character:setLook(maths.cos(heading + 0.5), 0, maths.sin(heading + 0.5))
  for _, action in ipairs(ACTIONS) do
    character:setAction(action, random(0, 1) < 0.2)
  end
end

local world = surefoot.newWorld()
addStaticColliders(world)
local ramp = addLevel(world)
local turntable, seesaw = addTurningPlatforms(world)
local props = addProps(world)
local characters, careful, blown = addCharacters(world)

-- The hashes would also agree if nothing happened, so the scene counts the ticks in which each thing does.
local seen = { swimming = 0, riding = 0, guarding = 0, blowing = 0, rolling = 0 }
local function count(what, isHappening)
  seen[what] = seen[what] + (isHappening and 1 or 0)
end

local function watch(hash)
  for _, character in ipairs(characters) do
    hash:addNumbers(character:getPosition()):addNumbers(character:getVelocity()):addNumbers(character:getGroundTurn())
    count("swimming", character:getPolicy("swim") and character:getPolicyState("swim").active)
    count("riding", character:getGround() == turntable)
  end
  for _, prop in ipairs(props) do
    hash:addNumbers(prop:getPosition()):addNumbers(prop:getRotation())
    count("rolling", maths.abs(prop:getAngularVelocity()) > 0.1)
  end
  count("guarding", careful:getPolicyState("ledgeGuard").active)
  count("blowing", blown:getPolicyState("wind").push ~= 0)
end

-- Each character plays on alone from its saved state. A state's bytes are hashed with the snapshot's, so equal lines
-- also show that one system replays the very state that another has saved.
local function replayAlone(motionHash, bytesHash)
  local checkpoint = world:checkpoint()
  for _, character in ipairs(characters) do
    local state = character:saveState()
    character:teleport(0, 5, 0)
    assert(character:loadState(state))
    for _ = 1, REPLAYED_TICKS do
      character:step(DT)
    end
    motionHash:addNumbers(character:getPosition())
    bytesHash:addString(state)
  end
  world:rewind(checkpoint)
end

local hash = Hash.new()
for _, level in ipairs({
  ramp,
  assert(surefoot.readLevel("a.obj", { data = OBJ })),
  assert(surefoot.readLevel("a.fbx", { data = FBX })),
  assert(surefoot.readLevel("spec/fixtures/meshopt.glb")),
  assert(surefoot.readLevel("a.map", { data = maps.world(maps.PATCH, maps.brush(WEDGE, "a")) })),
}) do
  for _, coordinate in ipairs(level.vertices) do
    hash:addNumbers(coordinate)
  end
end
local lift = assert(surefoot.newWorld():addScene("spec/fixtures/meshopt_lift.glb"))
for time = 1, 20 do
  lift:seek(time * 0.093)
  hash:addNumbers(lift:find("Lift").position[2], lift:find("Lift").rotation[2])
end
for tick = 1, TICKS do
  for _, character in ipairs(characters) do
    if random(0, 1) < 0.03 then
      steer(character)
    end
  end
  seesaw:setAngularVelocity(0.2 * maths.cos(tick * DT), 0.5, 0)
  world:step(DT)
  watch(hash)
  if tick % TICKS_PER_LINE == 0 then
    local bytesHash = Hash.new()
    replayAlone(hash, bytesHash)
    print(
      ("tick %4d  motion %s  snapshot %s"):format(tick, tostring(hash), tostring(bytesHash:addString(world:save())))
    )
  end
end
for what, ticks in pairs(seen) do
  assert(ticks >= 30, ("the scene has only %d ticks of %s"):format(ticks, what))
end
