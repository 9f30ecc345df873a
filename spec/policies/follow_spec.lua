local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local surefoot = require("surefoot")

local EASED = { walk = { acceleration = 40, braking = 40 } }

local function follower(scene, points, settings)
  local waypoints = {}
  for i, point in ipairs(points) do
    waypoints[i] = settings and settings.frame == "ground" and point or { scene:toWorld(point[1], point[2], point[3]) }
  end
  local hero = support.hero(scene, { 0, 0, 0 }, "follow", Scene.merge({ waypoints = waypoints }, settings), EASED)
  return hero, hero:getPolicyState("follow")
end

local function timeUntil(scene, state, key, value)
  return support.runUntil(scene, function()
    return state[key] == value
  end)
end

describe("follow", function()
  it(
    "brakes to a stop on its last waypoint, without overshooting",
    everyWay(function(scene)
      scene:floor()
      local hero, state = follower(scene, { { 8, 0, 0 } }, { braking = 8 })
      local time = support.runUntil(scene, function()
        assert(scene:position(hero) <= 8.001)
        return state.status == "arrived"
      end)
      -- 2 s at full speed, and half of the 0.1 s and 0.5 s that it takes to gain and lose it.
      near(2.3, time, 0.05 + scene.dt)
      near({ 8, 0, 0 }, scene:get(hero, "getPosition"), 0.02)
      near(0, scene:drift(hero, 0.2), 1e-4)
    end)
  )

  it(
    "passes each waypoint in turn, and loops",
    everyWay(function(scene)
      scene:floor()
      local corners = { { 2, 0, 0 }, { 2, 0, 2 }, { 0, 0, 2 } }
      local hero, state = follower(scene, corners, { loop = true, radius = 0.3 })
      for lap = 0, 4 do
        timeUntil(scene, state, "index", (lap + 1) % 3 + 1)
        near(corners[lap % 3 + 1], scene:get(hero, "getPosition"), 0.3)
      end
    end)
  )

  it(
    "stops on a point of a platform that travels and turns",
    everyWay(function(scene)
      local deck = scene:kinematic({ 12, 1, 12 }, { 0, -0.5, 0 })
      scene:call(deck, "setVelocity", 6, 1, 0)
      scene:call(deck, "setAngularVelocity", 0, 0.5, 0)
      local hero, state = follower(scene, { { 3, 0.5, 0 } }, { frame = "ground" })
      local time = scene.dt + timeUntil(scene, state, "status", "arrived")
      near({ 6 * time + 3 * math.cos(time / 2), time, -3 * math.sin(time / 2) }, scene:get(hero, "getPosition"), 0.02)
      near({ 0, 0, 0 }, scene:get(hero, "getRelativeVelocity"), 0.004)
    end)
  )

  it(
    "walks a straight line across a conveyor",
    everyWay(function(scene)
      scene:call(scene:floor(), "setSurfaceVelocity", 0, 0, 1)
      local hero, state = follower(scene, { { 4, 0, 0 } }, { pace = 0.5 })
      scene:run(1)
      near(0, select(3, scene:position(hero)), 0.05)
      timeUntil(scene, state, "index", 2)
      near({ 4, 0, 0 }, scene:get(hero, "getPosition"), 0.02 + scene.dt)
      timeUntil(scene, state, "status", "arrived")
      near({ 0, 0, 1 }, scene:get(hero, "getVelocity"), 0.004)
    end)
  )

  it(
    "reports being blocked, though its ground moves, and goes on when the path clears",
    everyWay(function(scene)
      local deck = scene:kinematic({ 12, 1, 12 }, { 0, -0.5, 0 })
      local door = scene:kinematic({ 1, 4, 12 }, { 0.5 + Scene.REACH, 2, 0 })
      scene:call(deck, "setVelocity", 0, 0, 2)
      scene:call(door, "setVelocity", 0, 0, 2)
      local _, state = follower(scene, { { 3, 0.5, 0 } }, { frame = "ground", blockedTime = 0.5 })
      near(0.5, timeUntil(scene, state, "status", "blocked"), 2 * scene.dt)
      door:destroy()
      scene:run(0.1)
      assert.equal("walking", state.status)
      timeUntil(scene, state, "status", "arrived")
    end)
  )

  it(
    "waits under a waypoint for a lift to take it there",
    everyWay(function(scene)
      scene:call(scene:kinematic({ 12, 1, 12 }, { 0, -0.5, 0 }), "setVelocity", 0, 2, 0)
      local _, state = follower(scene, { { 1, 5.8, 0 }, { 3, 5.8, 0 } })
      near((5.8 - Scene.HEIGHT) / 2, timeUntil(scene, state, "index", 2), scene.dt + 1e-6)
    end)
  )

  it("leaves the input direction to the game when it has no waypoints", function()
    local scene = Scene.new()
    local hero = support.onFloor(scene, "follow")
    hero:setMove(1, 0, 0)
    scene:run(1)
    near(4, (scene:position(hero)))
    assert.equal("idle", hero:getPolicyState("follow").status)
  end)

  it("takes either kind of vector, and names a bad one", function()
    local waypoints = { { 1, 2, 3 }, { x = 4, y = 5, z = 6 } }
    assert.same({ { 1, 2, 3 }, { 4, 5, 6 } }, surefoot.policies.follow({ waypoints = waypoints }).waypoints)
    assert.error_matches(function()
      surefoot.policies.follow({ waypoints = { { 1, 2, 3 }, { 4, 5 } } })
    end, "follow.waypoints[2][3]", 1, true)
  end)
end)
