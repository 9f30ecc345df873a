local Props = require("spec.support.props")
local Scene = require("spec.support.scene")

local near, G = Scene.near, Scene.GRAVITY

-- A square of ground about the origin. `heightAt` takes the numbers of cells from the middle.
local function addGround(scene, cells, cellSize, heightAt)
  local heights = {}
  for row = -cells, cells do
    for column = -cells, cells do
      heights[#heights + 1] = heightAt(column, row)
    end
  end
  local count, corner = 2 * cells + 1, { -cells * cellSize, 0, -cells * cellSize }
  local keys = { heights = heights, columns = count, rows = count, cellSize = cellSize, position = corner }
  scene:add("Heightfield", Scene.merge(keys, { friction = 1 }))
end

describe("a prop on uneven ground", function()
  it("lies level on a low plateau that is under its middle", function()
    for _, rise in ipairs({ 0.002, 0.01 }) do
      local scene = Scene.new()
      addGround(scene, 10, 0.1, function(column, row)
        return math.max(math.abs(column), math.abs(row)) <= 2 and 0 or -rise
      end)
      local crate = scene:box({ 1, 1, 1 }, { 0.05, 0.5, 0.02 }, { type = "dynamic" })
      scene:run(1.5, function()
        near({ 0, 0, 0 }, { crate:getRotation() }, 1e-4)
      end)
    end
  end)

  it("lies still across a ridge that it overhangs", function()
    local scene = Scene.new()
    -- The ground bends down by 0.2° on each side of x = 0, and the crate's middle is over that line.
    addGround(scene, 2, 1, function(column)
      return -0.004 * math.abs(column)
    end)
    local crate = scene:box({ 1, 1, 1 }, { 0, 0.5, 0.5 }, { type = "dynamic" })
    scene:run(0.3, function()
      near(0.5, scene:at(crate)[2], 1e-4)
    end)
  end)

  it("falls asleep, wherever it is dropped", function()
    for seed = 1, 60 do
      local scene, between = Scene.new(), Props.random(seed)
      addGround(scene, 8, 0.5, function()
        return between(-0.015, 0.015)
      end)
      local keys = { type = "dynamic", position = { 0, 1, 0 }, rotation = Props.rotation(between), points = {} }
      for i = 1, 14 do
        keys.points[i] = { between(-0.5, 0.5), between(-0.2, 0.2), between(-0.4, 0.4) }
      end
      local prop = scene:add("Hull", Scene.merge(keys, { centerOfMass = "shape" }))
      scene:run(8)
      assert(scene:drift(prop, 0.1) == 0, "awake with seed " .. seed)
    end
  end)
end)

describe("a large prop", function()
  local function addBall(scene, radius, speed, normal)
    local position = { radius * normal[1], radius * normal[2], 0 }
    local ball = scene:add("Sphere", { radius = radius, position = position, type = "dynamic" })
    ball:setVelocity(speed * normal[2], -speed * normal[1], 0)
    ball:setAngularVelocity(0, 0, -speed / radius)
    return ball
  end

  it("rolls down a gentle slope, from rest or after it has rolled up", function()
    local SLOPE, SECONDS = math.rad(0.5), 6
    for _, hz in ipairs({ 30, 240 }) do
      for _, speed in ipairs({ 0, 0.05, 0.1 }) do
        local scene = Scene.new({ hz = hz })
        scene:ramp(math.deg(SLOPE))
        local ball = addBall(scene, 1.5, speed, { -math.sin(SLOPE), math.cos(SLOPE) })
        scene:run(SECONDS)
        near(speed - 5 / 7 * G * math.sin(SLOPE) * SECONDS, ball:getVelocity(), 0.001)
      end
    end
  end)

  it("rolls on along a level floor at 3 cm/s", function()
    local scene = Scene.new()
    scene:floor()
    local ball = addBall(scene, 5, 0.03, { 0, 1 })
    scene:run(5)
    near(0.03 * 5, scene:at(ball)[1], 0.001)
  end)
end)
