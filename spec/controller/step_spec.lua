local Scene = require("spec.support.scene")

local everyWay, near = Scene.everyWay, Scene.near

-- The foot's height after walking 2 m at a ledge.
local function heightAfterLedge(way, ledge, speed, degrees, keys)
  local scene = Scene.new(way)
  scene:floor()
  scene:block(0.7, 0, -50, 50, ledge, 50)
  local hero = scene:walker({ 0, 0, 0 }, speed, degrees, keys)
  scene:runOnGround(hero, 2 / speed)
  return scene:at(hero)[2]
end

describe("stepping", function()
  it(
    "takes a ledge just under stepHeight, and none just over, at any speed and angle",
    everyWay(function(way)
      for _, approach in ipairs({ { 1, 0 }, { 3, 55 }, { 30, 20 } }) do
        near(0.347, heightAfterLedge(way, 0.347, approach[1], approach[2]))
        near(0, heightAfterLedge(way, 0.353, approach[1], approach[2]))
      end
    end)
  )

  it(
    "holds the limit whether it is above or below the radius, or zero",
    everyWay(function(way)
      for _, keys in ipairs({ { radius = 0.6, stepHeight = 0.1 }, { radius = 0.1, stepHeight = 1 } }) do
        near(keys.stepHeight - 0.005, heightAfterLedge(way, keys.stepHeight - 0.005, 4, 0, keys))
        near(0, heightAfterLedge(way, keys.stepHeight + 0.005, 4, 0, keys))
      end
      near(0, heightAfterLedge(way, 0.02, 4, 0, { stepHeight = 0 }))
    end)
  )

  it(
    "lets a round bottom add to the limit when climbing is easy",
    everyWay(function(way)
      -- A round bottom of 0.32 m meets an edge at 50 degrees when it is 0.32 * (1 - cos 50) = 0.114 m up.
      local limit = way.shape == "box" and 0.35 + 0.02 * 0.357 or 0.464
      near(limit - 0.01, heightAfterLedge(way, limit - 0.01, 4, 0, { climbing = "easy" }))
      near(0, heightAfterLedge(way, limit + 0.01, 4, 0, { climbing = "easy" }))
    end)
  )

  it(
    "walks stairs up and down without leaving them, at any tick rate",
    everyWay(function(way)
      for _, hz in ipairs({ 20, 60, 400 }) do
        local scene = Scene.new(way, { hz = hz })
        scene:floor()
        scene:stairs(0.5, 5, 0.18, 0.25)
        local hero = scene:walker({ 0, 0, 0 }, 4)
        scene:runOnGround(hero, 0.75)
        near({ false, 0.9, 0 }, scene:at(hero), 1e-5)
        assert.is_true(scene:position(hero) <= 3 + 1e-6, "stairs gave it speed")
        scene:steer(hero, 180)
        scene:runOnGround(hero, 1)
        near({ false, 0, 0 }, scene:at(hero), 1e-5)
      end
    end)
  )

  it(
    "takes a bare controller up stairs however hard it presses down",
    everyWay(function(way)
      for _, pressing in ipairs({ 0, 0.01, 5 }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:stairs(0.5, 3, 0.3, 0.35)
        local body = scene:controller({ 0, 0, 0 })
        for _ = 1, 40 do
          scene:call(body, "move", 0.07, -pressing, 0)
          assert(body:isGrounded(), "it left the ground")
        end
        near({ false, 0.9, 0 }, scene:at(body), 1e-5)
      end
    end)
  )

  it(
    "climbs stairs while it slides along their wall",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:stairs(0.5, 4, 0.25, 0.3)
      scene:block(-9, 0, 0.5, 50, 9, 2)
      local hero = scene:walker({ 0, 0, 0 }, 4, 45)
      scene:runOnGround(hero, 1)
      near({ false, 1, 0.5 - Scene.REACH }, scene:at(hero))
    end)
  )

  it(
    "stands still on the edge of a stair, with the tread's normal",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:stairs(0.5, 9, 0.2, 0.25)
      local hero = scene:walker({ 0, 0, 0 }, 4)
      scene:run(0.3)
      hero:setMove(0, 0, 0)
      near(0, scene:drift(hero, 0.5))
      near({ 0, 1, 0 }, scene:get(hero, "getGroundNormal"))
    end)
  )

  it(
    "crosses a threshold under a lintel if it fits, and else stays on the floor",
    everyWay(function(way)
      for _, spare in ipairs({ 0.005, -0.15 }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:block(1, 0, -9, 1.5, 0.33, 9)
        scene:block(spare > 0 and 1 or -9, 0.33 + 1.84 + spare, -9, 1.5, 4, 9)
        local hero = scene:walker({ 0, 0, 0 }, 4)
        scene:runOnGround(hero, 0.7)
        assert.equal(spare > 0, scene:position(hero) > 2)
        near(0, scene:at(hero)[2])
      end
    end)
  )

  it(
    "steps over a thin fence and low round things, but not over high ones",
    everyWay(function(way)
      for _, kind in ipairs({ "Sphere", "Capsule", "fence" }) do
        for _, height in ipairs({ 0.1, 0.3, 0.6 }) do
          local scene = Scene.new(way)
          scene:floor()
          if kind == "fence" then
            scene:block(1, 0, -9, 1.002, height, 9)
          else
            local lying = { radius = height / 2, position = { 1, height / 2, 0 }, rotation = Scene.turn(90, 1, 0, 0) }
            scene:add(kind, Scene.merge(lying, kind == "Capsule" and { height = 6 }))
          end
          local hero = scene:walker({ 0, 0, 0 }, 4)
          scene:runOnGround(hero, 0.5)
          assert.equal(height < 0.35, scene:position(hero) > 1.5, kind .. " " .. height)
        end
      end
    end)
  )

  it("gets a box over edges and a log with strides of a millimetre", function()
    local scene = Scene.new({ shape = "box", tilted = true, mesh = true, hz = 500 })
    scene:floor()
    scene:block(-9, 0, -9, 0.1, 0.3, 9)
    scene:add("Cylinder", { radius = 0.1, height = 9, position = { 1, 0.1, 0 }, rotation = Scene.turn(90, 1, 0, 0) })
    local hero = scene:walker({ 0, 0.3, 0 }, 0.5, 45)
    scene:runOnGround(hero, 5)
    near({ 2.5 * math.sqrt(0.5), 0 }, scene:at(hero), 0.05)
  end)

  it(
    "does not add stepHeight to a jump",
    everyWay(function(way)
      for ledge, landing in pairs({ [0.98] = 0.98, [1.13] = 0 }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:block(Scene.REACH, 0, -9, 9, ledge, 9)
        local hero = scene:walker({ 0, 0, 0 }, 4)
        Scene.tap(hero, "jump")
        scene:run(1)
        near(landing, scene:at(hero)[2])
      end
    end)
  )

  it(
    "follows a drop down as far as snapDistance, and falls from a higher one",
    everyWay(function(way)
      for _, case in ipairs({ { 0.34 }, { 0.37, falls = true }, { 0.55, 0.6 }, { 0.2, 0.1, falls = true } }) do
        local scene = Scene.new(way)
        scene:floor()
        scene:block(-9, 0, -9, 0.5, case[1], 9)
        local hero, fell = scene:walker({ 0, case[1], 0 }, 4, 0, { snapDistance = case[2] }), false
        scene:run(0.6, function()
          fell = fell or not hero:isGrounded()
        end)
        assert.equal(case.falls == true, fell)
        near({ 2.4, 0, 0 }, scene:at(hero), 0.05)
      end
    end)
  )

  it(
    "reports the height that stairs add and take, but not a ramp's",
    everyWay(function(way)
      local function offsetOver(scene, hero)
        local sum = 0
        scene:run(1, function()
          sum = sum + hero:getStepOffset()
        end)
        return sum
      end
      local scene = Scene.new(way)
      scene:floor()
      scene:stairs(0.5, 3, 0.3, 0.5)
      local hero = scene:walker({ 0, 0, 0 }, 4)
      near(0.9, offsetOver(scene, hero), 0.02)
      scene:steer(hero, 180)
      near(-0.9, offsetOver(scene, hero), 0.1)
      scene:ramp(-20, -1)
      near(0, offsetOver(scene, hero))
    end)
  )
end)
