local Scene = require("spec.support.scene")

local everyWay, near, GRAVITY = Scene.everyWay, Scene.near, Scene.GRAVITY

-- A character at rest on a thin deck, 20 m square, whose top is at y = 0.
local function onDeck(way, position, changes, keys)
  local scene = Scene.new(way)
  local deck = scene:kinematic({ 20, 0.1, 20 }, { 0, -0.05, 0 }, keys)
  local hero = scene:character(position, changes)
  scene:ticks(1)
  return scene, hero, deck
end

describe("a platform", function()
  it(
    "carries a character and an idle controller in any direction, however fast",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 0, 0, 0 })
      local idle = scene:controller({ 2, 0, 0 })
      for _, velocity in ipairs({ { 1, -2, 0 }, { 0, 90, 3 }, { -40, -90, 0 } }) do
        scene:call(deck, "setVelocity", velocity[1], velocity[2], velocity[3])
        scene:runOnGround(idle, 0.2, function()
          local x, y, z = scene:position(deck)
          near({ x, y + 0.05, z }, scene:at(hero))
          near({ x + 2, y + 0.05, z }, scene:at(idle))
        end)
        near(velocity, scene:get(hero, "getGroundVelocity"))
        near(velocity, scene:get(hero, "getVelocity"))
        near({ 0, 0, 0 }, scene:get(hero, "getRelativeVelocity"))
      end
    end)
  )

  it(
    "takes the foot's own point with it when it turns",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 2, 0, 0 })
      scene:moveTo(deck, { 1, 0.45, 0 }, Scene.turn(-90, 0, 1, 0))
      scene:ticks(1)
      near({ 1, 0.5, 2 }, scene:at(hero))
      near(-math.pi / 2, hero:getGroundTurn())
      near({ 0, 1, 0 }, scene:get(hero, "getUp"))
      scene:ticks(1)
      near(0, hero:getGroundTurn())
    end)
  )

  it(
    "does not let a rider spiral off as it spins",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 5, 0, 0 })
      scene:call(deck, "setAngularVelocity", 0, 2 * math.pi, 0)
      scene:runOnGround(hero, 3)
      near({ 5, 0, 0 }, scene:at(hero))
      near({ 0, 0, -10 * math.pi }, scene:get(hero, "getGroundVelocity"), 1e-4)
    end)
  )

  it("may be of any shape", function()
    local flat = { 0, 0, 0, 0 }
    for kind, keys in pairs({
      Cylinder = { radius = 4, height = 2, position = { 0, -1, 0 } },
      Hull = { points = Scene.corners({ 8, 2, 8 }), position = { 0, -1, 0 } },
      Heightfield = { heights = flat, columns = 2, rows = 2, cellSize = 4 },
      Compound = { parts = { { shape = "sphere", radius = 1, position = { 2, -1, 1 } } } },
    }) do
      local scene = Scene.new({ tilted = true })
      local deck, hero = scene:add(kind, Scene.merge(keys, { type = "kinematic" })), scene:character({ 2, 0, 1 })
      scene:ticks(1)
      scene:call(deck, "setAngularVelocity", 0, math.pi / 2, 0)
      scene:runOnGround(hero, 1)
      near({ 1, 0, -2 }, scene:at(hero), 1e-5, kind)
    end
  end)

  it(
    "rocks without tilting its rider or walking it away",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 3, 0, 1 })
      scene:runOnGround(hero, 2, function(tick)
        scene:moveTo(deck, { 0, -0.05, 0 }, Scene.turn(25 * math.sin(tick / 30 * math.pi), 1, 0, 1))
        local x, y, z = scene:position(hero)
        near({ x, y + 0.92, z }, scene:get(hero, "getCenter"))
      end)
      scene:ticks(1)
      near({ 3, 0, 1 }, scene:at(hero), 0.01)
    end)
  )

  it(
    "slides under a rider that a wall holds back, and takes it on from there",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 0, 0, 0 })
      scene:block(1, 0.1, -9, 2, 3, 9)
      scene:call(deck, "setVelocity", 6, 0, 2)
      scene:runOnGround(hero, 0.5)
      near({ 1 - Scene.REACH, 0, 1 }, scene:at(hero))
      scene:call(deck, "setVelocity", -2, 0, 0)
      scene:runOnGround(hero, 0.5)
      near({ -Scene.REACH, 0, 1 }, scene:at(hero))
    end)
  )

  it(
    "hands a walker over to another that moves differently",
    everyWay(function(way)
      local scene, hero, first = onDeck(way, { 9, 0, 0 })
      local second = scene:kinematic({ 20, 1, 20 }, { 20.05, -0.5, 0 })
      scene:call(first, "setVelocity", 0, 0, 2)
      scene:call(second, "setVelocity", 0, 0.2, -3)
      scene:steer(hero, 0)
      scene:runOnGround(hero, 0.75)
      assert.equal(second, (hero:getGround()))
      near({ 12, 0.15 }, scene:at(hero), 0.02)
      near({ 4, 0.2, -3 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "may be stairs that are climbed as they travel and turn",
    everyWay(function(way)
      local scene, parts = Scene.new(way), { { shape = "box", size = { 30, 1, 30 }, position = { 0, -0.5, 0 } } }
      for i = 1, 4 do
        parts[i + 1] = { shape = "box", size = { 10, 0.25, 30 }, position = { 5.5 + 0.3 * i, 0.25 * i - 0.125, 0 } }
      end
      local stairs = scene:add("Compound", { parts = parts, type = "kinematic" })
      local hero = scene:walker({ 0, 0, 0 }, 4)
      scene:call(stairs, "setVelocity", -9, -5, 2)
      scene:call(stairs, "setAngularVelocity", 0, 0.3, 0)
      scene:runOnGround(hero, 1)
      near(1 - 5, scene:at(hero)[2], 1e-5)
    end)
  )

  it(
    "may be an escalator of separate steps",
    everyWay(function(way)
      local scene, steps = Scene.new(way), {}
      for i = 0, 4 do
        steps[i] = scene:kinematic({ i < 4 and 0.8 or 9, 1, 9 }, { i < 4 and 0.8 * i or 7.3, 0.2 * i - 0.5, 0 })
      end
      local hero = scene:walker({ 0, 0, 0 }, 4)
      for _, step in pairs(steps) do
        scene:call(step, "setVelocity", 2, 1, 0)
      end
      scene:runOnGround(hero, 1)
      near(0.8 + 1, scene:at(hero)[2], 1e-5)
    end)
  )

  it(
    "catches a falling body, however thin and fast it is",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 0, 3, 0 })
      scene:call(deck, "setVelocity", 0, 400, 0)
      scene:runOnGround(hero, 0.15)
      near({ 0, 60, 0 }, scene:at(hero))
    end)
  )

  it("lets go of its rider when it is teleported, disabled or destroyed", function()
    for method, arguments in pairs({ teleport = { 50, 0, 0 }, setEnabled = { false }, destroy = {} }) do
      local scene, hero, deck = onDeck({}, { 0, 0, 0 })
      deck[method](deck, arguments[1], arguments[2], arguments[3])
      scene:run(1)
      near({ 0, -GRAVITY / 2, 0 }, scene:at(hero), 1e-6, method)
    end
  end)
end)

describe("leaving a platform", function()
  it(
    "by a jump adds its velocity once, as the platform policy says",
    everyWay(function(way)
      for _, case in ipairs({
        { "full", rising = -2, kept = { 3, -2 } },
        { "horizontal", rising = 2, kept = { 3, 0 } },
        { "upward", rising = 2, kept = { 3, 2 } },
        { "upward", rising = -2, kept = { 3, 0 } },
        { "none", rising = 2, kept = { 0, 0 } },
      }) do
        local scene, hero, deck = onDeck(way, { 0, 0, 0 }, { platform = { inherit = case[1] } })
        scene:call(deck, "setVelocity", 3, case.rising, 0)
        Scene.tap(hero, "jump")
        scene:run(0.2)
        local upward = case.kept[2] + math.sqrt(2 * GRAVITY) - 0.2 * GRAVITY
        near({ case.kept[1], upward, 0 }, scene:get(hero, "getVelocity"), 1e-6, case[1])
        near(3 / 60 + case.kept[1] * 11 / 60, scene:at(hero)[1], 1e-6, case[1])
      end
    end)
  )

  it(
    "by a jump comes down on the same spot",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 0, 0, 0 })
      scene:call(deck, "setVelocity", 7, -4, 1)
      Scene.tap(hero, "jump")
      scene:run(1)
      near({ 7, -4, 1 }, scene:at(hero), 1e-5)
    end)
  )

  it(
    "over its edge keeps its velocity too",
    everyWay(function(way)
      local scene, hero, deck = onDeck(way, { 9.5, 0, 0 }, { walk = { airControl = 0 } })
      scene:call(deck, "setVelocity", 0, 0, 3)
      scene:steer(hero, 0)
      scene:run(0.5)
      assert.is_false(hero:isGrounded())
      near({ false, false, 3 }, scene:get(hero, "getVelocity"))
      near({ false, false, 1.5 }, scene:at(hero))
    end)
  )
end)

describe("riding", function()
  it(
    "a conveyor carries without moving, and can be walked against",
    everyWay(function(way)
      local scene, hero, belt = onDeck(way, { 0, 0, 0 })
      scene:call(belt, "setSurfaceVelocity", Scene.SPEED, 0, 0)
      scene:runOnGround(hero, 0.5)
      near({ 2, 0, 0 }, scene:at(hero))
      near({ 0, -0.05, 0 }, scene:at(belt))
      scene:steer(hero, 180)
      near(0, scene:drift(hero, 0.5))
    end)
  )

  it("follows the collider's ride, unless the callback overrides it", function()
    for ride, expected in pairs({ carry = { 2, true }, none = { 0, true }, slide = { 0, false } }) do
      for _, isAsked in ipairs({ false, true }) do
        local scene, hero, deck = onDeck({}, { 0, 0, 0 }, nil, { ride = isAsked and "none" or ride })
        hero:setCallback("ride", function(_, object)
          return isAsked and object == deck and ride or nil
        end)
        deck:setVelocity(2, 0, 0)
        scene:run(1)
        near({ expected[1], 0, 0 }, scene:at(hero), 1e-6, ride)
        assert.equal(expected[2], hero:isGrounded(), ride)
      end
    end
  end)
end)
