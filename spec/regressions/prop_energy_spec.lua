-- Ways in which a dynamic collider gained energy from the level.
local Scene = require("spec.support.scene")

local G = Scene.GRAVITY

-- For each kilogram of a box of this size, in a scene that is not tilted.
local function energyOf(box, size)
  local qx, qy, qz, qw = box:getRotation()
  local x, y, z = Scene.rotate({ -qx, -qy, -qz, qw }, box:getAngularVelocity())
  local a, b, c = size[1] ^ 2, size[2] ^ 2, size[3] ^ 2
  local vx, vy, vz = box:getVelocity()
  local spin = ((b + c) * x * x + (a + c) * y * y + (a + b) * z * z) / 12
  return (vx * vx + vy * vy + vz * vz + spin) / 2 + G * select(2, box:getPosition())
end

describe("a small box that spins very fast", function()
  local SIZE = { 0.07, 0.02, 0.03 }

  -- It was held back or lifted in every step, while gravity went on speeding it up.
  it("gains no energy as it scrapes down a slippery slope", function()
    local scene = Scene.new({ hz = 30, mesh = true })
    scene:ramp(45)
    local box = scene:box(SIZE, { 0, 0.04 / math.cos(math.rad(45)), 0 }, { type = "dynamic", friction = 0 })
    box:setAngularVelocity(50, 150, 75)
    local least = energyOf(box, SIZE)
    scene:run(1, function()
      least = math.min(least, energyOf(box, SIZE))
      assert(energyOf(box, SIZE) <= least + G * 0.005, "it has gained more than a lift of 5 mm")
    end)
  end)
end)

describe("ten tonnes that land on a rough, light rod", function()
  -- The solver was far from a solution, and threw the block half a metre up.
  it("win back no more height than the rod is thick", function()
    local scene, SIZE = Scene.new(), { 1, 1, 1 }
    scene:floor()
    scene:box({ 1, 0.1, 0.1 }, { 0.3, 0.5, 0 }, { type = "dynamic", mass = 0.05, friction = 2 })
    local block = scene:box(SIZE, { 0, 1.8, 0 }, { type = "dynamic", mass = 10000, friction = 2 })
    block:setVelocity(0, -5, 0)
    local least = energyOf(block, SIZE)
    scene:run(1, function()
      least = math.min(least, energyOf(block, SIZE))
      assert(energyOf(block, SIZE) <= least + G * 0.1, "it has gained more than a lift of 10 cm")
    end)
  end)
end)
