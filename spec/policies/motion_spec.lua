local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local near = Scene.near

-- What `ask(motion)` returns in the next tick, as a list. It runs first, or at a place in the list of policies.
local function asked(scene, hero, ask, place)
  local answer
  hero:addPolicy({
    name = "probe",
    tick = function(_, m)
      answer = { ask(m) }
    end,
  }, place or { before = "slope" })
  scene:ticks(1)
  hero:removePolicy("probe")
  return answer
end

describe("motion", function()
  local scene, hero

  before_each(function()
    scene = Scene.new({ tilted = true })
    hero = support.onFloor(scene, nil, nil, { gravity = { rise = 2 } })
  end)

  it("splits a vector by up, and gives its heading", function()
    local answer = asked(scene, hero, function(m)
      local x, y, z, upward = m:split(scene:toWorld(3, 7, 4))
      local wayX, wayY, wayZ, length = m:heading(scene:toWorld(3, 7, 4))
      return { upward, scene:toLocal(x, y, z) }, { length, scene:toLocal(wayX, wayY, wayZ) }, {
        m:heading(m.upX, m.upY, m.upZ),
      }
    end)
    near({ 7, 3, 0, 4 }, answer[1])
    near({ 5, 0.6, 0, 0.8 }, answer[2])
    assert.same({ 0, 0, 0, 0 }, answer[3])
  end)

  it("sets the upward speed for a height, and keeps the horizontal velocity", function()
    scene:call(hero, "setVelocity", 3, 0, 4)
    local speed = math.sqrt(2 * 2 * Scene.GRAVITY * 5)
    near(
      { speed, 3, speed, 4 },
      asked(scene, hero, function(m)
        m:setUpwardSpeed(m:speedToRise(5))
        return m:upwardSpeed(), scene:toLocal(m.vx, m.vy, m.vz)
      end)
    )
  end)

  it("shows plain settings and state of other policies, and of the body", function()
    assert.same(
      { 4, false, 0.35 },
      asked(scene, hero, function(m)
        assert.is_nil(m:setting("walk", "tick") or m:setting("walk", "state") or m:state("fly", "active"))
        return m:setting("walk", "speed"), m:state("gravity", "hasRisen"), m:body("stepHeight")
      end)
    )
    assert.error_matches(function()
      asked(scene, hero, function(m)
        m:body("hieght")
      end)
    end, "height")
  end)

  it("lets a policy take over from those that steer and pull, for one tick", function()
    scene:call(hero, "setMove", 1, 0, 0)
    assert.same(
      { true, false },
      asked(scene, hero, function(m)
        m:takeOver()
        m:setUpwardSpeed(6)
        return m:skipped("gravity"), m:skipped("jump")
      end)
    )
    near({ 0, 6, 0 }, scene:get(hero, "getVelocity"))
    scene:ticks(1)
    near({ 4, 6 - 2 * Scene.GRAVITY / 60, 0 }, scene:get(hero, "getVelocity"))
  end)

  it("measures immersion by the deepest sensor of that name", function()
    for top, name in pairs({ [0.45] = "water", [0.9] = "water", [5] = "fog" }) do
      scene:add("Box", { size = { 4, 8, 4 }, position = { 0, top - 4, 0 }, sensor = true, name = name })
    end
    scene:add("Box", { size = { 1, 8, 1 }, position = { 0.7, 0, 0 }, sensor = true, name = "beside" })
    near(
      { 0.5, 1, 0, 0 },
      asked(scene, hero, function(m)
        assert.is_true(m:inSensor("beside"))
        return m:immersion("water"), m:immersion("fog"), m:immersion("beside"), m:immersion("lava")
      end)
    )
  end)

  it("places a point of the ground in the world, once it has had ground", function()
    local function ask(m)
      return m:groundToWorld(1, 2, 3)
    end
    near({ scene:toWorld(1, 1.5, 3) }, asked(scene, hero, ask))
    assert.same({}, asked(scene, scene:character({ 9, 9, 9 }), ask))
  end)
end)

describe("a policy's queries", function()
  -- Runs `ask(motion)` in one tick of a character at the origin, and returns its results as a list.
  local function answers(scene, ask, filter)
    local results
    local function tick(_, m)
      results = ask(m)
    end
    scene:character({ 0, 0, 0 }, nil, { policies = { { name = "ask", tick = tick } } }):setCallback("filter", filter)
    scene:ticks(1)
    return results
  end

  it("see what the body would meet, unless they are given a mask", function()
    local scene, ball = Scene.new(), require("surefoot").newSphere(0.5)
    local filtered = scene:block(2, -9, -9, 3, 9, 9)
    scene:block(4, -9, -9, 5, 9, 9, { mask = 2 })
    scene:block(6, -9, -9, 7, 9, 9)
    local distances = answers(scene, function(m)
      local ray, shape, body =
        m:raycast(0, 0, 0, 10, 0, 0), m:sweep(ball, 0, 0, 0, 10, 0, 0), m:sweep(0, 0, 0, 10, 0, 0)
      return { 10 * ray, 10 * shape, 10 * body, 10 * m:raycast(0, 0, 0, 10, 0, 0, 1) }
    end, function(_, other)
      return other ~= filtered
    end)
    Scene.near({ 6, 5.5, 6 - Scene.REACH, 2 }, distances)
  end)

  it("raise the error of a filter", function()
    local scene = Scene.new()
    scene:block(2, -9, -9, 3, 9, 9)
    assert.error_matches(function()
      answers(scene, function(m)
        return m:raycast(0, 0, 0, 10, 0, 0)
      end, function()
        error("no answer")
      end)
    end, "no answer")
  end)

  it("find the top of a sensor over the body's square", function()
    local scene = Scene.new({ tilted = true })
    for name, top in pairs({ low = -0.2, waist = 1, tall = 5, deep = -0.4 }) do
      scene:add("Box", { size = { 1, 8, 1 }, position = { 0.8, top - 4, 0 }, sensor = true, name = name })
    end
    local tops = answers(scene, function(m)
      return { m:sensorTop("low"), m:sensorTop("waist"), tall = m:sensorTop("tall"), deep = m:sensorTop("deep") }
    end)
    Scene.near({ -0.2, 1 }, tops)
    assert.same({ math.huge }, { tops.tall, tops.deep })
  end)
end)
