local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

local function onFloor(way)
  local scene = Scene.new(way)
  scene:floor()
  return scene
end

describe("controllers", function()
  it(
    "block each other with both skins, push nobody, and are both told",
    everyWay(function(way)
      local scene = onFloor(way)
      local runner, idle = scene:controller({ 0, 0, 0 }), scene:controller({ 2, 0, 0 }, { radius = 0.5, skin = 0.1 })
      local normals = {}
      for _, body in ipairs({ runner, idle }) do
        body:setCallback("hit", function(self, object, _, _, _, nx, ny, nz)
          normals[self] = (object == runner or object == idle) and { scene:toLocal(nx, ny, nz) } or normals[self]
        end)
      end
      scene:ticks(1)
      scene:call(runner, "move", 30, 0, 0)
      scene:ticks(2)
      near({ 2 - 0.6 - REACH, 0, 0 }, scene:at(runner), 1e-5)
      near({ 2, 0, 0 }, scene:at(idle))
      near({ -1, 0, 0 }, normals[runner], 1e-4)
      near({ 1, 0, 0 }, normals[idle], 1e-4)
    end)
  )

  it("slide round each other", function()
    local scene = onFloor()
    local east, west = scene:character({ 0, 0, 0.05 }), scene:character({ 2, 0, -0.05 })
    east:setMove(1, 0, 0)
    west:setMove(-1, 0, 0)
    scene:runOnGround(east, 1, function()
      assert(east:fits(east:getPosition()), "they overlap")
    end)
    assert.is_true(east:getPosition() > 2 and west:getPosition() < 0)
  end)

  it(
    "that are spawned on one spot part, and stay on the floor",
    everyWay(function(way)
      local scene, crowd = onFloor(way), {}
      for i = 1, 6 do
        crowd[i] = scene:character({ 0, 0, 0 })
      end
      scene:run(0.5)
      for _, each in ipairs(crowd) do
        assert.is_true(each:fits(each:getPosition()))
        near({ 0, 0, 0 }, scene:at(each), 5 * 2 * REACH + 1e-6)
        near(0, scene:at(each)[2])
      end
    end)
  )

  it("pass a wall's push along a row, in a straight line", function()
    local scene, row = onFloor(), {}
    local wall = scene:kinematic({ 0.2, 9, 9 }, { -0.5, 0, 0 })
    for i = 1, 3 do
      row[i] = scene:character({ 0.7 * (i - 1), 0, 0 })
    end
    wall:setVelocity(2, 0, 0)
    scene:run(1)
    for i, each in ipairs(row) do
      near({ 1.6 + (2 * i - 1) * REACH, 0, 0 }, scene:at(each), 1e-4)
    end
  end)
end)

describe("a head", function()
  it("is no ground by default", function()
    local scene = onFloor()
    local below, above = scene:character({ 0, 0, 0 }), scene:character({ 0.1, 2, 0 })
    scene:run(2, function()
      assert(above:getGround() ~= below, "it stood on the head")
    end)
    near(0, scene:at(above)[2])
    near({ 0, 0, 0 }, scene:at(below))
  end)

  it(
    'carries a rider when its ride is "carry", up stairs too',
    everyWay(function(way)
      local scene = onFloor(way)
      scene:stairs(0.5, 2, 0.2, 0.4)
      local carrier, rider = scene:character({ 0, 0, 0 }, nil, { ride = "carry" }), scene:character({ 0, 1.9, 0 })
      scene:run(0.2)
      scene:steer(carrier, 0)
      scene:runOnGround(rider, 0.5)
      assert.equal(carrier, (rider:getGround()))
      near({ scene:at(carrier)[1], 0.4 + 1.84, 0 }, scene:at(rider), 1e-4)
    end)
  )

  it("comes down when its carrier crouches", function()
    local scene = onFloor()
    local carrier, rider = scene:character({ 0, 0, 0 }, nil, { ride = "carry" }), scene:character({ 0, 1.9, 0 })
    scene:run(0.2)
    carrier:resize(1)
    scene:run(1)
    near({ 0, 1.04, 0 }, scene:at(rider), 1e-4)
  end)
end)

describe("passing through", function()
  it("happens unless the mask of each has a layer of the other", function()
    for _, case in ipairs({
      { wall = { layer = 6, mask = 9 }, body = { layer = 8, mask = 2 }, blocks = true },
      { wall = { layer = 0x80000000 }, body = { mask = -0x80000000 }, blocks = true },
      { wall = { layer = 2 }, body = { mask = -3 } },
      { wall = { mask = 2 }, body = {} },
    }) do
      for _, isController in ipairs({ false, true }) do
        local scene = Scene.new()
        if isController then
          scene:controller({ 2, 0, 0 }, case.wall)
        else
          scene:block(2 - REACH, -9, -9, 3, 9, 9, case.wall)
        end
        local body = scene:controller({ 0, 0, 0 }, case.body)
        body:move(5, 0, 0)
        near(case.blocks and 2 - 2 * REACH or 5, (body:getPosition()))
      end
    end
  end)

  it("happens when a filter says false, and only then", function()
    local scene = Scene.new()
    local curtain = scene:block(1, -9, -9, 1.1, 9, 9)
    scene:block(3, -9, -9, 4, 9, 9)
    local body = scene:controller({ 0, 0, 0 })
    body:setCallback("filter", function(self, object)
      if self == body and object == curtain then
        return false
      end
    end)
    body:move(5, 0, 0)
    near(3 - REACH, (body:getPosition()))
    body:setCallback("filter", nil)
    body:move(-5, 0, 0)
    near(1.1 + REACH, (body:getPosition()))
  end)

  it("happens between two controllers when the filter of either says false", function()
    for ghost = 1, 2 do
      local scene = Scene.new()
      local bodies = { scene:controller({ 0, 0, 0 }), scene:controller({ 2, 0, 0 }) }
      bodies[ghost]:setCallback("filter", function()
        return false
      end)
      bodies[1]:move(2, 0, 0)
      scene:ticks(2)
      near({ 2, 2 }, { (bodies[1]:getPosition()), (bodies[2]:getPosition()) })
    end
  end)

  it(
    "makes a one-way platform, to jump up through and drop down from",
    everyWay(function(way)
      local scene, isDropping = onFloor(way), false
      local shelf, hero = scene:block(-2, 0.6, -2, 2, 0.8, 2), scene:character({ 0, 0, 0 })
      hero:setCallback("filter", function(self, object)
        return object ~= shelf or (not isDropping and scene:at(self)[2] > 0.8 - 0.001)
      end)
      near(0, scene:drift(hero, 0.1))
      Scene.tap(hero, "jump")
      near(1, scene:peak(hero, 1), 1e-3)
      near({ 0, 0.8, 0 }, scene:at(hero))
      isDropping = true
      scene:run(0.5)
      near({ 0, 0, 0 }, scene:at(hero))
    end)
  )
end)
