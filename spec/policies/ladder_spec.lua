local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local everyWay, near = support.everyWay, Scene.near

-- A tower 4 m high, with a ladder on its face. The body touches it at x = 0.
local function atLadder(scene, position)
  scene:floor()
  scene:block(Scene.REACH, 0, -5, 20, 4, 5)
  scene:add("Box", { size = { 0.4, 4, 1 }, position = { 0.12, 2, 0 }, sensor = true, name = "ladder" })
  return support.hero(scene, position or { 0, 0, 0 }, "ladder", { speed = 2, push = 4, jumpHeight = 0.5 })
end

local function climb(scene, hero, seconds, x, y)
  scene:call(hero, "setMove", x, y, 0)
  scene:run(seconds)
  return support.height(scene, hero)
end

describe("ladder", function()
  it(
    "climbs, holds and descends by the input along up",
    everyWay(function(scene)
      local hero = atLadder(scene)
      near(2, climb(scene, hero, 1, 0, 1))
      near(2, climb(scene, hero, 0.5, 0, 0))
      near(1, climb(scene, hero, 0.5, 0, -1))
      near(0, climb(scene, hero, 1, 0, -1))
      assert.is_false(hero:getPolicyState("ladder").active)
    end)
  )

  it(
    "climbs by walking into the wall, and goes over the top",
    everyWay(function(scene)
      local hero = atLadder(scene)
      near(2, climb(scene, hero, 1, 1, 0), 2 * scene.dt + 1e-6)
      near(4, climb(scene, hero, 2, 1, 0))
      assert.is_true(hero:isGrounded() and scene:position(hero) > 1)
    end)
  )

  it("climbs although a policy has a field of its own in motion.mode", function()
    local scene = Scene.new()
    local hero = atLadder(scene)
    local function tick(_, m)
      m.mode = "combat"
    end
    hero:addPolicy({ name = "stance", tick = tick }, { before = "ladder" })
    near(2, climb(scene, hero, 1, 0, 1))
  end)

  it("takes the body from a swim or a dash that comes before it in the list", function()
    for _, name in ipairs({ "swim", "dash" }) do
      local scene = Scene.new()
      local hero = atLadder(scene)
      scene:block(-9, 0, -9, 9, 3, 9, { sensor = true, name = "water" })
      hero:addPolicy(surefoot.policies[name](), { before = "ladder" })
      hero:setLook(1, 0, 0)
      Scene.tap(hero, "dash")
      near(0.2, climb(scene, hero, 0.1, 0, 1))
      assert.equal("ladder", hero:getMode())
      near(4, climb(scene, hero, 3, 0, 1))
    end
  end)

  it(
    "rests at the top while up is held, and can come down again",
    everyWay(function(scene)
      local hero = atLadder(scene)
      scene:call(hero, "setMove", 0, 1, 0)
      near(4, scene:peak(hero, 2.2))
      near(0, scene:drift(hero, 0.3))
      assert.is_true(hero:getPolicyState("ladder").active)
      near(3, climb(scene, hero, 0.5, 0, -1))
    end)
  )

  it(
    "walks on over the top with no hop",
    everyWay(function(scene)
      for _, input in ipairs({ { 1, 0 }, { 0.8, 0.6 } }) do
        local each = Scene.new(scene.options)
        local hero = atLadder(each, { 0, 3.5, 0 })
        each:call(hero, "setMove", input[1], input[2], 0)
        -- The edge of a box is as round as its skin is thick, and slides up over the wall's edge.
        near(4, each:peak(hero, 1.5), each.isBox and Scene.SKIN or nil)
        assert.is_true(hero:isGrounded() and each:position(hero) > 1)
      end
    end)
  )

  it(
    "stops climbing at the top of the wall, if the sensor is taller",
    everyWay(function(scene)
      scene:add("Box", { size = { 0.4, 2, 1 }, position = { 0.12, 5, 0 }, sensor = true, name = "ladder" })
      local hero = atLadder(scene, { 0, 3.5, 0 })
      scene:call(hero, "setMove", 1, 0, 0)
      near(4, scene:peak(hero, 1.5), 2 * scene.dt + 1e-6)
      assert.is_true(hero:isGrounded() and scene:position(hero) > 1)
    end)
  )

  it(
    "descends by pulling away, and walks off at the bottom",
    everyWay(function(scene)
      local hero = atLadder(scene)
      local from = climb(scene, hero, 1, 1, 0)
      climb(scene, hero, 0.5, -1, 0)
      near({ 0, from - 1, 0 }, scene:get(hero, "getPosition"))
      climb(scene, hero, 1, -1, 0)
      near({ -4, 0, 0 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "descends when it looks down and walks forward",
    everyWay(function(scene)
      local hero = atLadder(scene)
      local from = climb(scene, hero, 1, 1, 0)
      near(from - 1, climb(scene, hero, 0.5, 0.8, -0.6))
    end)
  )

  it(
    "catches a body that walks off the top",
    everyWay(function(scene)
      local hero = atLadder(scene, { 1, 4, 0 })
      climb(scene, hero, 1.5, -0.5, 0)
      near({ 0, -1, 0 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "jumps off, away from the wall",
    everyWay(function(scene)
      local hero = atLadder(scene)
      local from = climb(scene, hero, 1, 1, 0)
      Scene.tap(hero, "jump")
      climb(scene, hero, 0.5, 0, 0)
      near({ -2, from + 0.5, 0 }, scene:get(hero, "getPosition"))
    end, { gravity = 4 })
  )

  it(
    "lets a body walk past",
    everyWay(function(scene)
      local hero = atLadder(scene, { -0.1, 0, -2 })
      scene:call(hero, "setMove", 0, 0, 1)
      scene:run(1)
      near({ -0.1, 0, 2 }, scene:get(hero, "getPosition"))
    end)
  )

  for wallHeight, reached in pairs({ [4.005] = 4.005, [4.25] = 4.25, [5] = 4 }) do
    it(
      ("ends %g m up a wall that is %g m high"):format(reached, wallHeight),
      everyWay(function(scene)
        scene:block(Scene.REACH, 4, -5, 20, wallHeight, 5)
        local hero = atLadder(scene)
        near(reached, climb(scene, hero, 3, 1, 0))
        assert.equal(reached == wallHeight, scene:position(hero) > 1)
      end)
    )
  end
end)

describe("a ladder that moves", function()
  local function onMovingLadder(scene)
    local ladder = scene:add("Box", { size = { 6, 9, 1 }, type = "kinematic", sensor = true, name = "ladder" })
    local hero = scene:character({ 2, 0, 0 })
    support.add(hero, "ladder", { speed = 2, jumpHeight = 0.5 })
    scene:ticks(1)
    return hero, ladder, support.height(scene, hero)
  end

  it(
    "carries the body, which climbs relative to it",
    everyWay(function(scene)
      local hero, ladder, from = onMovingLadder(scene)
      scene:call(ladder, "setVelocity", 1, -3, 2)
      scene:call(hero, "setMove", 0, 1, 0)
      scene:run(1)
      near({ 3, from - 3 + 2, 2 }, scene:at(hero))
    end)
  )

  it(
    "takes the body round as it turns",
    everyWay(function(scene)
      local hero, ladder, from = onMovingLadder(scene)
      scene:call(ladder, "setAngularVelocity", 0, math.pi / 2, 0)
      scene:run(1)
      near({ 0, from, -2 }, scene:at(hero))
    end)
  )

  it(
    "gives its velocity to a jump",
    everyWay(function(scene)
      local hero, ladder = onMovingLadder(scene)
      scene:call(ladder, "setVelocity", 0, 3, 2)
      scene:ticks(2)
      Scene.tap(hero, "jump")
      scene:ticks(1)
      near({ 0, 3 + math.sqrt(Scene.GRAVITY) - Scene.GRAVITY * scene.dt, 2 }, scene:get(hero, "getVelocity"))
    end)
  )

  it(
    "lets the body walk on over the top of a rising tower, and not climb past it",
    everyWay(function(scene)
      local tower = scene:block(Scene.REACH, 0, -5, 20, 4, 5, { type = "kinematic" })
      local keys =
        { size = { 0.4, 4, 1 }, position = { 0.12, 2, 0 }, type = "kinematic", sensor = true, name = "ladder" }
      local ladder = scene:add("Box", keys)
      local hero, highest = support.hero(scene, { 0, 3, 0 }, "ladder"), 0
      scene:call(tower, "setVelocity", 0, 1, 0)
      scene:call(ladder, "setVelocity", 0, 1, 0)
      scene:steer(hero, 0)
      scene:run(1.5, function()
        highest = math.max(highest, support.height(scene, hero) - (support.height(scene, tower) + 2) + 4)
      end)
      near(4, highest, scene.dt) -- The tower's corner may lift the body by what it rises in a tick.
      assert.is_true(hero:isGrounded() and scene:position(hero) > 1)
    end)
  )
end)
