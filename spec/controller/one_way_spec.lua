local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local everyWay, near = Scene.everyWay, Scene.near

local ONE_WAY = { oneWay = true }

local function shelfAt(scene, height, thickness, keys)
  return scene:block(-2, height - (thickness or 0.1), -2, 2, height, 2, Scene.merge(ONE_WAY, keys))
end

local function jumper(scene)
  scene:floor()
  local hero = scene:character({ 0, 0, 0 })
  scene:ticks(1)
  Scene.tap(hero, "jump")
  return hero
end

describe("a one-way collider", function()
  it(
    "is jumped through, stood on and dropped through",
    everyWay(function(options)
      local scene = Scene.new(options)
      local shelf, hero = shelfAt(scene, 0.8), jumper(scene)
      near(1, scene:peak(hero, 1), 0.001)
      near({ 0, 0.8, 0 }, scene:at(hero))
      assert.equal(shelf, (hero:getGround()))
      assert.is_true(hero:dropThrough())
      scene:run(0.3)
      near(0.8 - Scene.GRAVITY * 0.3 ^ 2 / 2, scene:at(hero)[2])
      scene:run(0.3)
      assert.is_false(hero:dropThrough())
      Scene.tap(hero, "jump")
      scene:run(1)
      assert.equal(shelf, (hero:getGround()))
    end)
  )

  it(
    "is dropped through when it is thicker than the body is tall",
    everyWay(function(options)
      local scene = Scene.new(options)
      scene:floor()
      shelfAt(scene, 6, 4)
      local hero = scene:character({ 0, 6, 0 })
      scene:ticks(2)
      assert.is_true(hero:dropThrough())
      scene:run(1.5)
      near({ 0, 0, 0 }, scene:at(hero))
    end)
  )

  it(
    "neither catches nor lifts a jump that does not quite clear it",
    everyWay(function(options)
      local scene = Scene.new(options)
      shelfAt(scene, 1.01, 0.5)
      local hero = jumper(scene)
      near(1, scene:peak(hero, 1), 0.001)
      near({ 0, 0, 0 }, scene:at(hero))
    end)
  )

  it(
    "lets a body walk through its sides, and stand and grow in it",
    everyWay(function(options)
      local scene = Scene.new(options)
      scene:floor()
      shelfAt(scene, 0.25, 0.25)
      shelfAt(scene, 1.9)
      local hero = scene:walker({ -3, 0, 0 }, 4)
      scene:runOnGround(hero, 0.75)
      near({ 0, 0, 0 }, scene:at(hero))
      assert.is_true(hero:resize(2.5))
      assert.equal(0, scene.world:getStats().recoveries)
    end)
  )

  it(
    "is walked up as a ramp, and passed through from behind",
    everyWay(function(options)
      local scene = Scene.new(options)
      scene:floor()
      scene:slab({ 0, 0, 0 }, Scene.turn(20, 0, 0, 1), ONE_WAY)
      local up, under = scene:walker({ -1, 0, 3 }, 4), scene:walker({ 8, 0, -3 }, 4, 180)
      scene:run(2.5, function()
        near(0, scene:at(under)[2])
      end)
      local x, y = scene:position(up)
      near(x * math.tan(math.rad(20)) + scene:restOnRamp(20), y)
      near(-2, (scene:position(under)))
    end)
  )

  it("holds many shelves in one mesh, and is dropped through one at a time", function()
    local scene, vertices = Scene.new({ tilted = true }), {}
    for height = 1, 3 do
      for _, corner in ipairs({ { -9, -9 }, { 9, -9 }, { 0, 9 } }) do
        table.insert(vertices, { corner[1], height / 2, corner[2] })
      end
    end
    scene:add("Mesh", { vertices = vertices, oneWay = true })
    local body = scene:controller({ 0, 2, 0 })
    for height = 3, 1, -1 do
      scene:call(body, "move", 0, -5, 0)
      near({ 0, height / 2, 0 }, scene:at(body))
      assert.is_true(body:dropThrough())
    end
  end)

  it("is dropped through where two of them meet, but not where solid ground holds the body too", function()
    for isBothOneWay, height in pairs({ [true] = -1, [false] = 0 }) do
      local scene = Scene.new({ shape = "box" })
      scene:block(-2, -0.1, -2, 0, 0, 2, ONE_WAY)
      scene:block(0, -0.1, -2, 2, 0, 2, { oneWay = isBothOneWay })
      local body = scene:controller({ -0.1, 0, 0 })
      scene:ticks(1)
      body:dropThrough()
      body:move(0, -1, 0)
      near(height, scene:at(body)[2])
    end
  end)

  for _, speed in ipairs({ -20, 20 }) do
    it(("carries its rider at %d m/s, and is dropped through at that speed"):format(speed), function()
      local scene = Scene.new()
      local lift, hero = shelfAt(scene, 0, 0.1, { type = "kinematic" }), scene:character({ 0, 0, 0 })
      scene:ticks(1)
      lift:setVelocity(0, speed, 0)
      scene:runOnGround(hero, 0.5)
      hero:dropThrough()
      scene:run(1)
      near(speed * 1.5 - Scene.GRAVITY / 2, scene:at(hero)[2], 0.4)
    end)
  end

  it("picks a body up only from under its foot", function()
    local scene = Scene.new()
    scene:floor()
    local hero = scene:character({ 0, 0, 0 })
    local lift = shelfAt(scene, 3, 0.1, { type = "kinematic" })
    lift:setVelocity(0, -2, 0)
    scene:runOnGround(hero, 2)
    near({ 0, 0, 0 }, scene:at(hero))
    lift:setVelocity(0, 2, 0)
    scene:run(2)
    near({ 0, 3, 0 }, scene:at(hero))
  end)

  it(
    "keeps its rider as it tilts",
    everyWay(function(options)
      local scene = Scene.new(options)
      local deck, hero = shelfAt(scene, 0, 0.1, { type = "kinematic" }), scene:character({ 1, 0, 0.5 })
      scene:ticks(1)
      scene:runOnGround(hero, 2, function(tick)
        scene:moveTo(deck, { 0, -0.05, 0 }, Scene.turn(30 * math.sin(tick / 10), 1, 0, 2))
      end)
    end)
  )

  it("is judged by each body's own up", function()
    local scene = Scene.new()
    shelfAt(scene, 0)
    local upright, inverted = scene:controller({ 1, -3, 0 }), scene:controller({ -1, -3, 0 }, { up = { 0, -1, 0 } })
    upright:move(0, 9, 0)
    inverted:move(0, 9, 0)
    near({ 6, -0.1 }, { scene:at(upright)[2], scene:at(inverted)[2] })
  end)

  it("is solid for the world's queries and for props, and from above for a policy's", function()
    local scene, fractions = Scene.new(), {}
    local shelf = shelfAt(scene, 3, 1)
    local crate = scene:add("Box", { size = { 1, 1, 1 }, position = { 0, 4, 0 }, type = "dynamic" })
    assert.equal(shelf, (scene.world:raycast(1, 0, 0, 0, 9, 0)))
    assert.equal(shelf, (scene.world:sweep(surefoot.newSphere(0.1), 5, 2.5, 0, -9, 0, 0)))
    local function look(_, m)
      fractions = { m:raycast(1, 0, 0, 0, 4, 0) or -1, m:raycast(1, 4, 0, 0, -4, 0), (m:raycast(1, 0, 0, 0, 4, 0, 1)) }
    end
    scene:character({ 9, 0, 0 }, nil, { policies = { { name = "look", tick = look } } })
    scene:run(1)
    near({ -1, 0.25, 0.5 }, fractions)
    near(3.5, scene:at(crate)[2], 0.01)
  end)

  it("is dropped through after a restore just as before", function()
    local scene = Scene.new()
    shelfAt(scene, 0)
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(1)
    hero:dropThrough()
    local snapshot = scene.world:save()
    scene:run(1)
    assert(scene.world:restore(snapshot))
    scene:run(1)
    near(-Scene.GRAVITY / 2, scene:at(hero)[2])
  end)

  it("cannot be a sensor or dynamic", function()
    local scene = Scene.new()
    assert.is_true(shelfAt(scene, 0):isOneWay())
    assert.is_false(scene:floor():isOneWay())
    for _, keys in ipairs({ { sensor = true }, { type = "dynamic" } }) do
      assert.error_matches(function()
        shelfAt(scene, 0, 1, keys)
      end, "oneWay needs a solid collider")
    end
  end)
end)

describe("a one-way sheet of small triangles", function()
  -- It passes through the origin.
  local function addSheet(scene, degrees)
    local CELLS, heights = 40, {}
    for i = 1, (CELLS + 1) ^ 2 do
      heights[i] = 0
    end
    local rotation = Scene.turn(degrees, 1, 0, 2)
    local keys = { heights = heights, columns = CELLS + 1, rows = CELLS + 1, cellSize = 0.1, oneWay = true }
    return scene:add(
      "Heightfield",
      Scene.merge(keys, { position = { Scene.rotate(rotation, -2, 0, -2) }, rotation = rotation })
    )
  end

  it(
    "holds a body up, and does not catch it again as it drops through",
    everyWay(function(options)
      for _, degrees in ipairs({ 0, 20, 40 }) do
        local scene = Scene.new(options)
        local sheet, hero = addSheet(scene, degrees), scene:character({ 0, 0.6, 0 }, nil, { maxSlope = math.rad(70) })
        scene:run(0.6)
        assert.equal(sheet, (hero:getGround()))
        local from = scene:at(hero)
        assert.is_true(hero:dropThrough())
        scene:run(0.7)
        near({ from[1], from[2] - Scene.GRAVITY * 0.7 ^ 2 / 2, from[3] }, scene:at(hero))
      end
    end)
  )

  it("lets a box drop through wherever it curves", function()
    local heights = {}
    for row = 0, 12 do
      for column = 0, 12 do
        heights[#heights + 1] = 0.4 * math.sin(0.6 * column) * math.cos(0.6 * row)
      end
    end
    for place = 0, 143 do
      local scene = Scene.new({ shape = "box" })
      scene:add("Heightfield", Scene.merge(ONE_WAY, { heights = heights, columns = 13, rows = 13, cellSize = 0.5 }))
      local hero = scene:character({ 1 + 0.33 * (place % 12), 0.5, 1 + 0.33 * math.floor(place / 12) })
      scene:run(0.5)
      local from = scene:at(hero)
      assert.is_true(hero:dropThrough())
      scene:run(0.5)
      near(from[2] - Scene.GRAVITY * 0.5 ^ 2 / 2, scene:at(hero)[2])
    end
  end)

  it(
    "does not catch a jump that does not quite clear it",
    everyWay(function(options)
      for _, degrees in ipairs({ 0, 20 }) do
        local scene = Scene.new(options)
        addSheet(scene, degrees)
        scene:block(-9, -2, -9, 9, -1.03, 9)
        local hero = scene:character({ 0, -1.03, 0 })
        scene:ticks(1)
        Scene.tap(hero, "jump")
        scene:run(1.2)
        near({ 0, -1.03, 0 }, scene:at(hero))
      end
    end)
  )

  it("holds a flat foot level to its rim, whatever the slope limit", function()
    local scene = Scene.new()
    addSheet(scene, 0)
    local hero = scene:walker({ 1.5, 0, 0 }, 0.8, 0, { flatFoot = true, maxSlope = math.rad(20) })
    scene:runOnGround(hero, 1)
    near({ 2.3, 0, 0 }, scene:at(hero))
  end)
end)
