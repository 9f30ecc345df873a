local core = require("surefoot.core")
local describeWorld = require("spec.safety.support.describe_world")
local surefoot = require("surefoot")

local unpack = table.unpack or unpack

local BALL = surefoot.newSphere(1)
local SIZE, TRIANGLE = { 1, 1, 1 }, { 0, 0, 0, 1, 0, 0, 0, 0, 1 }

local function nothing() end

local function newScene()
  local world = surefoot.newWorld()
  world:addBox({ position = { 0, -0.5, 0 }, size = { 99, 1, 99 } })
  local s = {
    World = world,
    Collider = world:addMesh({ type = "kinematic", position = { 5, 1, 0 }, vertices = TRIANGLE }),
    Dynamic = world:addBox({ type = "dynamic", position = { 9, 0.5, 0 }, size = SIZE }),
    Sensor = world:addBox({ sensor = true, size = SIZE }),
    Controller = world:newController({ position = { -5, 0, 0 } }),
    Character = world:newCharacter(),
  }
  world:step(1 / 60)
  return s
end

-- Returns the message, having checked that it points at the call.
local function refusal(what, method, ...)
  local line
  local ok, message = pcall(function(...)
    line = debug.getinfo(1, "l").currentline + 1
    method(...)
  end, ...)
  if ok or not message:find("^[^:]*mistakes_spec.lua:" .. line .. ": ") then
    error(what .. (ok and " was accepted" or " gave " .. message), 2)
  end
  return message
end

describe("every method", function()
  for _, kind in ipairs({ "World", "Collider", "Controller", "Character" }) do
    it("of a " .. kind .. " refuses any other self", function()
      local s = newScene()
      local before = describeWorld(s.World)
      local others = { false, 1, "text", {}, nothing, io.stdout, BALL, s.World, s.Collider, s.Controller }
      others[#others + 1] = jit and require("ffi").new("double[3]")
        or newproxy and newproxy()
        or debug.upvalueid(newScene, 1)
      for name, method in pairs(core[kind]) do
        refusal(name .. "()", method)
        for _, other in ipairs(others) do
          local isOurs = other == s.World or other == s.Collider or other == s.Controller
          if not (isOurs and other[name]) then
            assert.matches("self must be", refusal(name .. " on " .. tostring(other), method, other, 1, 1, 1))
          end
        end
      end
      assert.equal(before, describeWorld(s.World))
    end)

    it("of a destroyed " .. kind .. " says so", function()
      for _, destroyed in ipairs({ kind, "World" }) do
        local s = newScene()
        s[destroyed]:destroy()
        for name, method in pairs(core[kind]) do
          if name ~= "destroy" and name ~= "isDestroyed" then
            assert.matches("has been destroyed", refusal(name, method, s[kind], 1, 1, 1))
          end
        end
      end
    end)
  end
end)

-- Right calls, each of whose values is then made wrong in turn.
local CALLS = {
  { "World", "step", 0.1 },
  { "World", "update", 0.1, nothing, nothing },
  { "World", "setGravity", 1, 2, 3 },
  { "World", "raycast", 1, 2, 3, 4, 5, 6, 1 },
  { "World", "sweep", BALL, 1, 2, 3, 4, 5, 6, 1 },
  { "World", "overlap", BALL, 1, 2, 3, 1, {} },
  { "World", "debugDraw", nothing, 1, 2, 3, 4 },
  { "World", "addBox", { size = SIZE, position = SIZE, rotation = { 0, 0, 0, 1 }, scale = 2, name = "a" } },
  { "World", "addSphere", { radius = 1, type = "dynamic", mass = 1, friction = 1, restitution = 1 } },
  { "World", "addCapsule", { radius = 1, height = 3, layer = 1, mask = 1, ride = "none", sensor = true } },
  { "World", "addCylinder", { radius = 1, height = 3, material = "a" } },
  { "World", "addHull", { points = { SIZE, SIZE }, scale = SIZE } },
  { "World", "addHull", { planes = { -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 1, 1, 1 } } },
  { "World", "addHull", { planes = { { -1, 0, 0, 0 }, { 0, -1, 0, 0 }, { 0, 0, -1, 0 }, { 1, 1, 1, 1 } } } },
  { "World", "addMesh", { vertices = TRIANGLE, indices = { 1, 2, 3 }, materials = { { first = 1, count = 1 } } } },
  { "World", "addHeightfield", { columns = 2, rows = 2, cellSize = 1, heights = { 1, 2, 3, 4 } } },
  { "World", "addCompound", { parts = { { shape = "box", size = SIZE, position = SIZE, scale = 1 } } } },
  { "World", "addCompound", { parts = { { shape = "box", size = SIZE, material = "a" } }, material = "b" } },
  {
    "World",
    "addCompound",
    { parts = { { shape = "mesh", vertices = TRIANGLE, materials = { { first = 1, count = 1, material = "a" } } } } },
  },
  { "World", "newController", { position = SIZE, up = SIZE, shape = "box", radius = 1, height = 3, skin = 1 } },
  { "World", "newCharacter", { stepHeight = 1, snapDistance = 1, maxSlope = 1, climbing = "easy", mass = 1 } },
  { "Collider", "moveTo", 1, 2, 3, 0, 0, 0, 1 },
  { "Collider", "teleport", 1, 2, 3, 0, 0, 0, 1 },
  { "Collider", "setVelocity", 1, 2, 3 },
  { "Collider", "setAngularVelocity", 1, 2, 3 },
  { "Collider", "setSurfaceVelocity", 1, 2, 3 },
  { "Collider", "setEnabled", false },
  { "Collider", "setLayer", 2 },
  { "Collider", "setMask", 2 },
  { "Collider", "setRide", "none" },
  { "Collider", "getMaterial", 1 },
  { "Dynamic", "applyImpulse", 1, 2, 3, 4, 5, 6 },
  { "Sensor", "setCallback", "enter", nothing },
  { "Controller", "move", 1, 2, 3 },
  { "Controller", "advance", 0.1, 1, 2, 3, 4, 5, 6 },
  { "Controller", "teleport", 1, 2, 3 },
  { "Controller", "fits", 1, 2, 3 },
  { "Controller", "resize", 1, 0.2, "head" },
  { "Controller", "setUp", 1, 2, 3 },
  { "Controller", "setSkin", 0.1 },
  { "Controller", "setStepHeight", 0.1 },
  { "Controller", "setSnapDistance", 0.1 },
  { "Controller", "setMaxSlope", 0.1 },
  { "Controller", "setMass", 1 },
  { "Controller", "setPushForce", 1 },
  { "Controller", "setClimbing", "easy" },
  { "Controller", "setTracing", true },
  { "Controller", "setCallback", "hit", nothing },
  { "Controller", "getContact", 1 },
  { "Controller", "getDisplacement", "carry" },
  { "Controller", "getAverageVelocity", "carry" },
  { "Character", "setMove", 1, 2, 3 },
  { "Character", "setLook", 1, 2, 3 },
  { "Character", "setAxis", "turn", 1 },
  { "Character", "setAction", "jump", true },
  { "Character", "setVelocity", 1, 2, 3 },
  { "Character", "addVelocity", 1, 2, 3 },
  { "Character", "addPolicy", { name = "idle", tick = nothing }, { after = "jump" } },
  { "Character", "removePolicy", "jump" },
  { "Character", "getPolicy", "jump" },
  { "Character", "step", 0.1 },
  { "Character", "loadState", "" },
  { "Controller", "setEnabled", false },
  { "Collider", "step", 0.1 },
  { "World", "restore", "", { byId = true, settings = false } },
}

local WRONG = {
  number = { 0 / 0, math.huge, -math.huge, 1e300, "1", true, {}, nothing },
  string = { 1, true, {}, nothing },
  boolean = { 1, "true", {} },
  table = { true, "text", nothing },
  userdata = { 1, {}, io.stdout },
  ["function"] = { 1, true, "text", {} },
}

-- Calls `try` with each value under `holder`, however deep, replaced by each wrong one.
local function spoilEach(holder, path, try)
  for key, right in pairs(holder) do
    for _, wrong in ipairs(WRONG[type(right)]) do
      holder[key] = wrong
      try(("%s[%s] = %s"):format(path, key, tostring(wrong)))
    end
    holder[key] = right
    if type(right) == "table" then
      spoilEach(right, ("%s[%s]"):format(path, key), try)
    end
  end
end

local function deepCopy(value)
  local copy = type(value) == "table" and {} or value
  for key, inner in pairs(copy == value and {} or value) do
    copy[key] = deepCopy(inner)
  end
  return copy
end

describe("a wrong value is refused at the caller's line, and changes nothing:", function()
  for _, call in ipairs(CALLS) do
    it(call[1] .. ":" .. call[2], function()
      local s, twin, arguments = newScene(), newScene(), deepCopy({ unpack(call, 3) })
      local object = s[call[1]]
      spoilEach(arguments, "arguments", function(what)
        refusal(what, object[call[2]], object, unpack(arguments))
      end)
      s.World:step(1 / 60)
      twin.World:step(1 / 60)
      assert.equal(describeWorld(twin.World), describeWorld(s.World))
      object[call[2]](object, unpack(arguments))
    end)
  end
end)
