-- Edges that a character clips in the air.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local near, GRAVITY, REACH = Scene.near, Scene.GRAVITY, Scene.REACH

local function forRates(case)
  return function()
    for _, options in ipairs({ { hz = 30 }, { tilted = true, mesh = true }, { hz = 1000, tilted = true } }) do
      case(Scene.new(options))
    end
  end
end

local LEDGES = {
  ["a ledge"] = function(scene)
    scene:block(-9, -1, -9, 0, 0, 9)
  end,
  ["a hull's edge"] = function(scene)
    scene:add("Hull", { points = Scene.corners({ 2, 2, 9 }), position = { -1, -1, 0 } })
  end,
  ["a bevelled edge"] = function(scene)
    local points = {}
    for _, corner in ipairs({ { 0, -1 }, { 0, -0.06 }, { -0.03, 0 }, { -9, 0 }, { -9, -1 } }) do
      table.insert(points, { corner[1], corner[2], -9 })
      table.insert(points, { corner[1], corner[2], 9 })
    end
    if scene.options.mesh then
      scene:add("Mesh", { vertices = points, indices = { 1, 3, 2, 2, 3, 4, 3, 5, 4, 4, 5, 6, 5, 7, 6, 6, 7, 8 } })
    else
      scene:add("Hull", { points = points })
    end
  end,
  ["a thin rail"] = function(scene)
    local turn = Scene.turn(90, 1, 0, 0)
    scene:add("Capsule", { radius = 0.02, height = 9, position = { -0.02, 0, 0 }, rotation = turn })
  end,
}

LEDGES["a bevelled edge beside a wall"] = function(scene)
  LEDGES["a bevelled edge"](scene)
  scene:block(-9, -9, REACH, 9, 9, 1)
end

describe("a character that clips an edge", function()
  for name, build in pairs(LEDGES) do
    it(
      "as it falls past " .. name .. " goes just far enough aside, and falls on as fast",
      forRates(function(scene)
        build(scene)
        local hero = scene:character({ 0.27, 3, 0 })
        scene:run(1.2)
        near(REACH, (scene:position(hero)), 0.001)
        near({ 0, -GRAVITY * 1.2, 0 }, scene:get(hero, "getVelocity"))
      end)
    )
  end

  it(
    "with its head goes just far enough aside, and jumps nearly as high",
    forRates(function(scene)
      scene:block(0.25, 2.3, -1, 2, 3.3, 1)
      local hero = support.onFloor(scene)
      Scene.tap(hero, "jump")
      near(1, scene:peak(hero, 1.5), 0.05)
      near({ 0.25 - REACH, 0, 0 }, scene:at(hero), 0.001)
    end)
  )

  it(
    "squarely with its head is stopped, and not thrown",
    forRates(function(scene)
      scene:block(0.05, 2.3, -1, 2, 3.3, 1)
      local hero = support.onFloor(scene)
      Scene.tap(hero, "jump")
      near(2.3 - 1.84, scene:peak(hero, 1.5), 0.02)
      near({ 0, 0, 0 }, scene:at(hero), 0.02)
    end)
  )

  it(
    "on both sides of its head is stopped",
    forRates(function(scene)
      scene:block(0.25, 2.3, -1, 2, 3.3, 1)
      scene:block(-2, 2.3, -1, -0.25, 3.3, 1)
      local hero = support.onFloor(scene)
      Scene.tap(hero, "jump")
      support.runUntil(scene, function()
        return support.height(scene, hero) > 2.3 - 1.52 - math.sqrt(REACH ^ 2 - 0.25 ^ 2) - 1e-6
      end)
      scene:ticks(1)
      assert.is_true(scene:get(hero, "getVelocity")[2] <= 0)
    end)
  )

  -- With no friction, the speed along the edge's tangent is kept.
  it("is thrown sideways if a policy asks for that, and so is a bare controller", function()
    local scene, sine = Scene.new({ gravity = 0 }), 0.27 / REACH
    LEDGES["a ledge"](scene)
    local hero, body =
      scene:character({ 0.27, 1, 3 }, { slope = { deflect = true } }), scene:controller({ 0.27, 1, -3 })
    hero:setVelocity(0, -10, 0)
    scene:run(0.5)
    body:advance(0.5, 0, -10, 0)
    for _, each in ipairs({ hero, body }) do
      near({ 10 * sine * math.sqrt(1 - sine ^ 2), -10 * sine ^ 2, 0 }, { each:getVelocity() })
    end
  end)
end)

describe("a character that falls on a steep face", function()
  for _, kind in ipairs({ "Hull", "Sphere" }) do
    it("slides down it, on a " .. kind:lower(), function()
      local scene, sine = Scene.new({ gravity = 0 }), math.sin(math.rad(60))
      if kind == "Hull" then
        scene:add("Hull", { points = Scene.corners({ 20, 2, 20 }), rotation = Scene.turn(-60, 0, 0, 1) })
      else
        scene:add("Sphere", { radius = 1 })
      end
      local hero = scene:character({ (1 + REACH) * sine, 2, 0 })
      hero:setVelocity(0, -10, 0)
      scene:run(0.3)
      near({ 10 * sine / 2, -10 * sine ^ 2, 0 }, { hero:getVelocity() })
    end)
  end
end)
