local Props = require("spec.support.props")
local Scene = require("spec.support.scene")

-- Set SUREFOOT_PROP_SEEDS for a longer run.
local SEEDS = tonumber(os.getenv("SUREFOOT_PROP_SEEDS")) or 1
local SPINS = { 0, 30, 300, 3000 }

-- Runs `case(name, seed, between)` for every prop and seed, and names the one that fails.
local function forEveryProp(case)
  return function()
    for index, name in ipairs(Props.NAMES) do
      for seed = index, index + SEEDS - 1 do
        local ok, failure = pcall(case, name, seed, Props.random(seed))
        assert(ok, ("%s (%s, seed %d)"):format(tostring(failure), name, seed))
      end
    end
  end
end

local function throw(scene, name, seed, between, position)
  local keys = { position = position, rotation = Props.rotation(between), restitution = seed % 3 == 0 and 0.6 or 0 }
  local prop = Props.add(scene, name, keys)
  scene:call(prop, "setVelocity", Props.direction(between, 100))
  scene:call(prop, "setAngularVelocity", Props.direction(between, SPINS[seed % #SPINS + 1]))
  return prop
end

-- How deep the manual lets a prop go into the level: a tenth of its size.
local function mostDepth(name)
  local radius = 0
  for _, point in ipairs(Props.ALL[name].points) do
    radius = math.max(radius, math.sqrt(point[1] ^ 2 + point[2] ^ 2 + point[3] ^ 2))
  end
  return 0.1 * 2 * radius
end

-- `height(point)` is how far a point is on the right side of the level.
local function checkSide(scene, name, prop, height)
  assert(height(scene:at(prop)) > 0, "its centre has crossed")
  for _, point in ipairs(Props.surface(scene, name, prop)) do
    assert(height(point) > -mostDepth(name), "it is deep in the level")
  end
end

-- Each makes a room of 4 m around the origin, and returns it if it moves.
local ROOMS = {
  ["triangles"] = function(scene)
    scene:box({ 4, 4, 4 }, { 0, 0, 0 })
  end,
  ["thin boxes"] = function(scene)
    for axis = 1, 3 do
      for side = -1, 1, 2 do
        local size, position = { 4.004, 4.004, 4.004 }, { 0, 0, 0 }
        size[axis], position[axis] = 0.002, 2.001 * side
        scene:add("Box", { size = size, position = position })
      end
    end
  end,
  ["triangles that move"] = function(scene)
    local room = scene:kinematic({ 4, 4, 4 }, { 0, 0, 0 })
    scene:call(room, "setVelocity", 3, 8, 1)
    return room
  end,
}

local function flatField(scene, cellSize)
  local heights = {}
  for i = 1, 25 do
    heights[i] = 0
  end
  local corner = { -2 * cellSize, 0, -2 * cellSize }
  scene:add("Heightfield", { heights = heights, rows = 5, columns = 5, cellSize = cellSize, position = corner })
end

local FLOORS = {
  ["triangles"] = function(scene)
    local vertices = { -900, 0, -900, -900, 0, 900, 900, 0, 900, 900, 0, -900 }
    scene:add("Mesh", { vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 } })
  end,
  ["a heightfield"] = function(scene)
    flatField(scene, 450)
  end,
  ["a thin box"] = function(scene)
    scene:add("Box", { size = { 1800, 0.002, 1800 }, position = { 0, -0.001, 0 } })
  end,
}

local function aboveFloor(point)
  return point[2]
end

describe("a prop of 2 cm or more", function()
  for _, kind in ipairs({ "triangles", "thin boxes", "triangles that move" }) do
    it(
      "stays in a room of " .. kind .. " at 100 m/s, however it spins",
      forEveryProp(function(name, seed, between)
        local scene = Scene.new({ mesh = true, tilted = seed % 2 == 0, hz = ({ 60, 30, 240 })[seed % 3 + 1] })
        local room, prop = ROOMS[kind](scene), throw(scene, name, seed, between)
        scene:ticks(25, function()
          local o = room and scene:at(room) or { 0, 0, 0 }
          checkSide(scene, name, prop, function(p)
            return 2 - math.max(math.abs(p[1] - o[1]), math.abs(p[2] - o[2]), math.abs(p[3] - o[3]))
          end)
        end)
      end)
    )
  end

  it(
    "stays above the valleys of a heightfield",
    forEveryProp(function(name, seed, between)
      -- Furrows along Z, with sides of 45 degrees.
      local scene, heights = Scene.new(), {}
      for i = 0, 201 * 3 - 1 do
        heights[i + 1] = i % 201 % 2
      end
      scene:add("Heightfield", { heights = heights, columns = 201, rows = 3, position = { -100, 0, -1 } })
      local prop = throw(scene, name, seed, between, { between(-1, 1), 3, 0 })
      prop:setVelocity(between(-40, 40), -90, 0)
      scene:ticks(20, function()
        local x, y, z = prop:getPosition()
        assert(math.abs(z) > 0.4 or y > 1 - math.abs(x % 2 - 1), "its centre has crossed")
        if math.abs(z) > 0.4 then
          prop:teleport(0, 3, 0)
        end
      end)
    end)
  )

  it(
    "does not hang on a wall that it scrapes while it spins",
    forEveryProp(function(name, seed, between)
      local scene = Scene.new({ mesh = true })
      ROOMS.triangles(scene)
      local prop, lowest = throw(scene, name, 4 * seed + 2 + seed % 2, between), 0
      for _ = 1, 600 do
        scene:ticks(1)
        lowest = math.min(lowest, scene:at(prop)[2])
        if lowest < -1 then
          return
        end
      end
      error("it has not come down")
    end)
  )

  for _, kind in ipairs({ "triangles", "a heightfield", "a thin box" }) do
    it(
      "is not pushed through " .. kind .. " by a press",
      forEveryProp(function(name, seed, between)
        local scene = Scene.new({ tilted = seed % 2 == 0, mesh = seed % 3 == 0 })
        FLOORS[kind](scene)
        local keys = { position = { 0, 0.9, 0 }, rotation = Props.rotation(between), mass = 10 ^ between(-1, 4) }
        local prop = Props.add(scene, name, keys)
        scene:run(seed % 2)
        local speed = ({ 3, 100, 20, 6 })[seed % 4 + 1]
        local press = scene:kinematic({ 40, 1, 40 }, { 0, 2.4, 0 }, { rotation = Scene.turn(seed % 3 / 2, 1, 0, 0) })
        for _, direction in ipairs({ -1, 0, 1 }) do
          scene:call(press, "setVelocity", 0, direction * speed, 0)
          scene:ticks(direction == 0 and 10 or math.ceil(60 * 2.1 / speed), function()
            checkSide(scene, name, prop, aboveFloor)
          end)
        end
      end)
    )
  end
end)
