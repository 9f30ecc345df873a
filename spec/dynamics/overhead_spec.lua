local Scene = require("spec.support.scene")

local near, G = Scene.near, Scene.GRAVITY
local MASS, HEAD = 70, 1.84

local function addLoad(scene, mass, y)
  return scene:box({ 0.5, 0.2, 0.5 }, { 0, (y or HEAD) + 0.1, 0 }, { type = "dynamic", mass = mass })
end

local function isAsleep(scene, prop)
  return scene:drift(prop, 2 * scene.dt) == 0 and prop:getVelocity() == 0
end

describe("a dynamic collider that sleeps on a controller", function()
  -- stylua: ignore
  local CHANGES = {
    { "walks off", function(scene, c) scene:call(c, "move", 2, 0, 0) end },
    { "crouches", function(_, c) c:resize(0.6) end },
    { "turns over", function(scene, c) scene:call(c, "setUp", 1, 0, 0) end },
    { "teleports", function(scene, c) scene:call(c, "teleport", 5, 0, 0) end },
    { "gets another layer", function(_, c) c:setLayer(4) end },
    { "gets another mask", function(_, c) c:setMask(1) end },
    { "gets a filter", function(_, c) c:setCallback("filter", function(_, o) return o:getType() == "static" end) end },
    { "is destroyed", function(_, c) c:destroy() end },
  }

  for _, change in ipairs(CHANGES) do
    it("falls when that " .. change[1], function()
      for _, way in ipairs({ { shape = "box", hz = 30 }, { shape = "capsule", tilted = true, mesh = true } }) do
        local scene = Scene.new(way)
        scene:floor()
        local controller = scene:controller({ 0, 0, 0 })
        local upper = addLoad(scene, 5, HEAD + 0.2)
        for _, prop in ipairs({ addLoad(scene, 5), upper }) do
          prop:setLayer(2)
          prop:setMask(3)
        end
        scene:run(3)
        assert(isAsleep(scene, upper), "it never slept")
        change[2](scene, controller)
        scene:run(0.3)
        near(HEAD + 0.3 - G * 0.3 ^ 2 / 2, scene:at(upper)[2], 0.05)
      end
    end)
  end

  it("falls over when the controller that it leans against goes", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor({ friction = 2 })
    local controller = scene:controller({ 0, 0, 0 })
    local keys = { type = "dynamic", mass = 5, rotation = Scene.turn(20, 0, 0, 1) }
    local plank = scene:box({ 0.05, 1.5, 0.5 }, { 0.61, 0.72, 0 }, keys)
    scene:run(4)
    assert(isAsleep(scene, plank) and scene:at(plank)[2] > 0.6, "it does not lean")
    controller:teleport(-5, 0, 0)
    scene:run(1.5)
    near(0.025, scene:at(plank)[2], 0.005)
  end)
end)

describe("a jump with something on the head", function()
  local function jumpUnder(way, mass, y, wait)
    local scene = Scene.new(way)
    scene:floor()
    local hero = scene:character({ 0, 0, 0 })
    scene:ticks(1)
    addLoad(scene, mass, y)
    scene:run(wait)
    Scene.tap(hero, "jump")
    return scene:peak(hero, 0.6)
  end

  it(
    "is as high as ever under a carton",
    Scene.everyWay(function(way)
      near(1, jumpUnder(way, 0.1, HEAD, 0.2), 0.01)
    end)
  )

  it("is as high as the shared momentum takes it, at any tick rate", function()
    for _, hz in ipairs({ 30, 60, 1000 }) do
      for _, mass in ipairs({ 0.1, 10, 70, 500 }) do
        local speed = math.sqrt(2 * G) * MASS / (MASS + mass)
        -- The load moves at its end speed in each step, which loses half a step of its rise.
        local tolerance = 0.005 + speed / hz / 2 * mass / (MASS + mass)
        near(speed ^ 2 / (2 * G), jumpUnder({ shape = "box", hz = hz }, mass, HEAD, 0.1), tolerance)
      end
    end
  end)

  it("is as high as ever under a carton that lies off centre on a round head", function()
    for _, hz in ipairs({ 30, 60, 240 }) do
      for _, offset in ipairs({ 0.03, 0.06, 0.1, 0.2, 0.25 }) do
        local scene = Scene.new({ hz = hz })
        scene:floor()
        local hero = scene:character({ 0, 0, 0 })
        scene:ticks(1)
        scene:box({ 0.2, 0.2, 0.2 }, { offset, HEAD + 0.1, offset / 3 }, { type = "dynamic", mass = 0.1 })
        Scene.tap(hero, "jump")
        near(1, scene:peak(hero, 0.6), 0.01)
      end
    end
  end)

  it("wakes a carton that sleeps there", function()
    near(1, jumpUnder({ shape = "box" }, 0.1, HEAD, 3), 0.01)
  end)

  it("goes straight up past a light ball that it only clips", function()
    local scene = Scene.new()
    scene:floor()
    local hero = scene:character({ 0, 0, 0 }, { walk = { airControl = 0 } })
    scene:ticks(1)
    scene:add("Sphere", { radius = 0.2, position = { 0.3, 2.2, 0 }, type = "dynamic", mass = 0.1 })
    Scene.tap(hero, "jump")
    near(1, scene:peak(hero, 0.6), 0.01)
    near(0, scene:at(hero)[1], 0.05)
  end)

  it("ends where the carton meets a ceiling", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor()
    scene:block(-2, HEAD + 0.5, -2, 2, 3, 2)
    local hero = scene:character({ 0, 0, 0 })
    addLoad(scene, 1)
    scene:ticks(5)
    Scene.tap(hero, "jump")
    near(0.3, scene:peak(hero, 0.45), 0.011)
    assert.is_true(hero:isGrounded())
  end)

  it("is still cut short when the button is let go", function()
    local function peak(hasCarton)
      local scene = Scene.new({ shape = "box" })
      scene:floor()
      local hero = scene:character({ 0, 0, 0 }, { jump = { cut = 0.5 } })
      addLoad(scene, 0.1, hasCarton and HEAD or 50)
      scene:ticks(5)
      hero:setAction("jump", true)
      scene:ticks(5)
      hero:setAction("jump", false)
      return scene:peak(hero, 0.6)
    end
    -- The carton costs the first tick's rise, so the cut comes that much lower.
    near(peak(false), peak(true), math.sqrt(2 * G) / 60)
  end)
end)

describe("a walk with a tray on the head", function()
  it("goes uphill", function()
    local scene = Scene.new({ shape = "box" })
    scene:ramp(20)
    local foot = scene:restOnRamp(20)
    local hero = scene:character({ 0, foot, 0 }, { walk = { speed = 0.5 }, slope = { keepSpeed = false } })
    scene:box({ 0.5, 0.05, 0.5 }, { 0, foot + HEAD + 0.025, 0 }, { type = "dynamic", mass = 0.1 })
    scene:run(0.2)
    scene:steer(hero, 0)
    scene:run(0.4)
    assert.is_true(scene:at(hero)[1] > 0.5 * 0.4 / 2, "it has not gone half as far as it asked to")
  end)
end)
