local Scene = require("spec.support.scene")

local everyWay, near = Scene.everyWay, Scene.near

local function onRamp(way, degrees, changes, keys)
  local scene = Scene.new(way)
  scene:ramp(degrees)
  return scene, scene:character({ 0, scene:restOnRamp(degrees), 0 }, changes, keys)
end

local function sinCos(degrees)
  return math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
end

describe("a slope", function()
  it(
    "is ground up to maxSlope, and nothing creeps on it",
    everyWay(function(way)
      for _, limit in ipairs({ 20, 50, 75 }) do
        local keys = { maxSlope = math.rad(limit) }
        local scene, hero = onRamp(way, limit - 0.1, nil, keys)
        local sine, cosine = sinCos(limit - 0.1)
        near(0, scene:drift(hero, 0.5))
        near({ -sine, cosine, 0 }, scene:get(hero, "getGroundNormal"))
        scene, hero = onRamp(way, limit + 0.1, nil, keys)
        scene:ticks(2)
        assert.is_false(hero:isGrounded())
      end
    end)
  )

  it(
    "keeps a walker's heading, and its speed along the surface",
    everyWay(function(way)
      for _, heading in ipairs({ 0, 40, 90, 200 }) do
        local scene, hero = onRamp(way, 35)
        scene:steer(hero, heading)
        scene:runOnGround(hero, 0.5)
        local z, x = sinCos(heading)
        local rise = x * math.tan(math.rad(35))
        local horizontal = 2 / math.sqrt(1 + rise * rise)
        near({ x * horizontal, scene:restOnRamp(35) + rise * horizontal, z * horizontal }, scene:at(hero), 1e-5)
      end
    end)
  )

  it(
    "projects the speed when keepSpeed is off",
    everyWay(function(way)
      local scene, hero = onRamp(way, 35, { slope = { keepSpeed = false } })
      scene:steer(hero, 0)
      scene:runOnGround(hero, 0.5)
      near(2 * math.cos(math.rad(35)) ^ 2, scene:at(hero)[1], 1e-5)
    end)
  )

  it(
    "holds a runner to the ground over a crest",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:box({ 2, 2, 9 }, { 2, 0, 0 }, { rotation = Scene.turn(45, 0, 0, 1) })
      local hero = scene:walker({ 0, 0, 0 }, 8)
      scene:runOnGround(hero, 1)
      assert.is_true(scene:position(hero) > 6)
    end)
  )
end)

describe("a steep face", function()
  it(
    "is slid down at g sin(angle)",
    everyWay(function(way)
      local scene, hero = onRamp(way, 65)
      local sine, cosine = sinCos(65)
      scene:run(1)
      local distance = Scene.GRAVITY * sine / 2
      near({ -distance * cosine, scene:restOnRamp(65) - distance * sine, 0 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "holds a character whose slope policy is set to block, who can still walk across it",
    everyWay(function(way)
      local scene, hero = onRamp(way, 65, { slope = { steep = "block" } })
      scene:ticks(2)
      scene:steer(hero, 0)
      near(0, scene:drift(hero, 0.5))
      local from = scene:at(hero)
      scene:steer(hero, 90)
      scene:run(0.5)
      near({ from[1], from[2], 2 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "is a wall to a walker, and no jumping gains height on it",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:ramp(55, 1)
      local hero = scene:walker({ 0, 0, 0 }, 6, 30)
      scene:runOnGround(hero, 1)
      near({ 1 - scene:restOnRamp(55) / math.tan(math.rad(55)), 0, 3 }, scene:at(hero), 1e-5)
      scene:run(3, function()
        Scene.tap(hero, "jump")
        assert(scene:at(hero)[2] < 1.001, "it climbed")
      end)
    end)
  )

  it(
    "gives no footing at the seams of a wall",
    everyWay(function(way)
      local scene = Scene.new(way)
      for i = -8, 8 do
        scene:block(Scene.REACH, i / 4, -1, 1, (i + 1) / 4, 1)
      end
      local hero = scene:character({ 0, 0, 0 })
      scene:steer(hero, 0)
      scene:run(0.5)
      near({ 0, -Scene.GRAVITY / 8, 0 }, scene:at(hero), 1e-4)
    end)
  )

  it(
    "is ground to a body that is wedged against another, so that it can jump out",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:ramp(70)
      scene:ramp(-70)
      local hero, rest = scene:character({ 0, 1.5, 0 }), scene:restOnRamp(70)
      scene:run(0.6)
      near({ 0, rest, 0 }, scene:at(hero), 1e-5)
      near({ 0, 1, 0 }, scene:get(hero, "getGroundNormal"))
      Scene.tap(hero, "jump")
      near(rest + 1, scene:peak(hero, 0.6), 1e-3)
    end)
  )
end)
