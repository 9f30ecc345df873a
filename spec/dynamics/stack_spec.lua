local Props = require("spec.support.props")
local Scene = require("spec.support.scene")

local near, merge = Scene.near, Scene.merge

local function addBlock(scene, kind, size, keys)
  local shapes = {
    Box = { size = { size, size, size } },
    Hull = { points = Scene.corners({ size, size, size }) },
    Cylinder = { radius = size / 2, height = size },
  }
  return scene:add(kind, merge(shapes[kind], { type = "dynamic", mass = 20 }, keys))
end

-- A sleeping collider has no velocity, and keeps every bit of its position.
local function assertAllSleep(scene, colliders)
  local places = {}
  for i, collider in ipairs(colliders) do
    places[i] = { collider:getPosition() }
  end
  scene:ticks(10)
  for i, collider in ipairs(colliders) do
    assert.same(places[i], { collider:getPosition() })
    assert.same({ 0, 0, 0 }, { collider:getVelocity() })
  end
end

local WAYS = {
  { name = "exact", size = 1 },
  { name = "small, on a tilted mesh", size = 0.05, mesh = true, tilted = true },
  { name = "dropped into place at 30 Hz", size = 1, shift = 0.05, gap = 0.02, hz = 30 },
  { name = "untidy, at 240 Hz", size = 0.2, shift = 0.05, yaw = 90, hz = 240, mesh = true },
}

describe("a stack", function()
  for _, way in ipairs(WAYS) do
    it("of 10, 15 or 20 stands and sleeps: " .. way.name, function()
      for kind, count in pairs({ Box = 20, Hull = 15, Cylinder = 10 }) do
        local scene, between, size = Scene.new(way), Props.random(count), way.size
        local stack, shift, place = {}, (way.shift or 0) * size, nil
        scene:floor()
        for i = 1, count do
          place = { 0.13 + between(-shift, shift), (i - 0.5) * size, 0.21 + between(-shift, shift) }
          stack[i] = addBlock(scene, kind, size, {
            position = { place[1], place[2] + i * (way.gap or 0) * size, place[3] },
            rotation = Scene.turn(between(0, way.yaw or 0), 0, 1, 0),
          })
        end
        scene:run(2)
        near(place, scene:at(stack[count]), 0.005 * size, kind)
        assertAllSleep(scene, stack)
      end
    end)
  end

  it("falls if, and only if, its weight is outside what holds it up", function()
    -- With a step of s between them, the centre of the top n - 1 is n s / 2 from the centre of the lowest.
    for step, stands in pairs({ [0.095] = true, [0.105] = false }) do
      local scene, top = Scene.new(), nil
      scene:floor()
      for i = 1, 10 do
        top = addBlock(scene, "Box", 1, { position = { i * step, i - 0.5, 0 } })
      end
      scene:run(6)
      assert.equal(stands, scene:at(top)[2] > 9.49)
    end
  end)

  it("carries a load of 400,000 times its own weight", function()
    local scene = Scene.new()
    scene:floor()
    local light = addBlock(scene, "Box", 1, { position = { 0, 0.5, 0 }, mass = 0.05 })
    local heavy = addBlock(scene, "Box", 1, { position = { 0.1, 1.7, 0 }, mass = 20000 })
    scene:run(2)
    near({ 0, 0.5, 0 }, scene:at(light), 0.001)
    near({ 0.1, 1.5, 0 }, scene:at(heavy), 0.001)
    assertAllSleep(scene, { light, heavy })
  end)
end)

describe("a falling collider", function()
  it("does not sleep, however slowly it falls", function()
    local scene = Scene.new({ gravity = 0.001 })
    local crate = addBlock(scene, "Box", 1)
    scene:run(5)
    near({ 0, -0.005, 0 }, { crate:getVelocity() })
  end)
end)

describe("a heap", function()
  it("of 100 crates is asleep in 6 s, with none in the floor", function()
    local scene, between, crates = Scene.new(), Props.random(1), {}
    scene:floor()
    for i = 0, 99 do
      local layer = math.floor(i / 25)
      local x, z = i % 5 * 1.2 + between(-0.09, 0.09), math.floor(i / 5) % 5 * 1.2 + between(-0.09, 0.09)
      crates[i + 1] =
        addBlock(scene, "Box", 1, { position = { x + layer % 2 / 2, 1 + 1.3 * layer, z + layer % 2 / 2 } })
    end
    scene:run(6)
    assertAllSleep(scene, crates)
    for _, crate in ipairs(crates) do
      assert.is_true(scene:at(crate)[2] > 0.499)
    end
  end)

  it("on one spot comes apart without flying off", function()
    local scene, between, crates = Scene.new({ gravity = 0 }), Props.random(1), {}
    for i = 1, 60 do
      crates[i] = addBlock(scene, "Box", 1, { position = { Props.direction(between, 0.01) } })
    end
    scene:run(2)
    for i, crate in ipairs(crates) do
      near({ 0, 0, 0 }, { crate:getVelocity() })
      for j = 1, i - 1 do
        local a, b = scene:at(crate), scene:at(crates[j])
        assert((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2 > 0.9 ^ 2, "two are inside each other")
      end
    end
  end)

  -- Two trays overlap by 2 cm, back to back. The dice on their fronts are older, and are counted first.
  local function gapOfTraysWith(diceCount)
    local scene, trays = Scene.new({ gravity = 0 }), {}
    for i = 0, 2 * diceCount - 1 do
      local place, side = math.floor(i / 2), i % 2 == 0 and -1 or 1
      local position = { place % 5 / 2 - 1, side * 0.24, math.floor(place / 5) / 2 - 1 }
      addBlock(scene, "Box", 0.1, { position = position })
    end
    for i, side in ipairs({ -1, 1 }) do
      trays[i] = scene:box({ 3, 0.2, 3 }, { 0, side * 0.09, 0 }, { type = "dynamic", mass = 100 })
    end
    scene:run(0.5)
    return scene:at(trays[2])[2] - scene:at(trays[1])[2] - 0.2
  end

  it("has no contact between two colliders that have 24 neighbours each", function()
    near(0, gapOfTraysWith(23), 0.001)
    near(-0.02, gapOfTraysWith(24))
  end)

  it("can lie on one tray, however many it has", function()
    local scene, dice = Scene.new(), {}
    scene:floor()
    scene:box({ 3, 0.1, 3 }, { 0, 0.3, 0 }, { type = "dynamic", mass = 100 }):setVelocity(0, -0.1, 0)
    for i = 0, 99 do
      dice[i + 1] = addBlock(scene, "Box", 0.1, { position = { i % 10 / 5 - 0.9, 0.4, math.floor(i / 10) / 5 - 0.9 } })
    end
    scene:run(1)
    for _, die in ipairs(dice) do
      near(0.15, scene:at(die)[2], 0.001)
    end
  end)
end)
