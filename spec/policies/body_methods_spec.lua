-- What a policy can do to its body and learn of the world, as trusted code and as a mod.
local Scene = require("spec.support.scene")
local load = require("spec.support.load")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local function source(body, hook)
  local text = "local ball = surefoot.newSphere(1) return { name = 'test', %s = function(self, m, state, dt) %s end }"
  return text:format(hook or "tick", body)
end

local function mod(body, hook)
  return assert(surefoot.loadPolicy(source(body, hook)))
end

local function trusted(body, hook)
  return assert(load(source(body, hook), "=test", "t", { surefoot = surefoot, math = math }))()
end

for kind, new in pairs({ ["a trusted policy"] = trusted, ["a mod"] = mod }) do
  describe(kind, function()
    local scene, hero

    local function add(body, hook)
      hero:addPolicy(new(body, hook), { before = "slope" })
      hero:setCallback("policyError", error)
      return hero:getPolicyState("test")
    end

    before_each(function()
      scene = Scene.new()
    end)

    it("turns up about the foot, the centre or the head", function()
      for anchor, lift in pairs({ foot = 0, center = 0.92, head = 1.84 }) do
        scene = Scene.new({ gravity = 0 })
        hero = support.hero(scene, { 0, 0, 0 })
        add(("m:setUp(1, 0, 0, %q)"):format(anchor))
        scene:ticks(1)
        Scene.near({ -lift, lift, 0 }, scene:at(hero), nil, anchor)
      end
    end)

    it("reads the pose and the velocity of the nearest sensor with a name", function()
      local keys = { radius = 9, sensor = true, name = "field", type = "kinematic" }
      scene:add("Sphere", Scene.merge(keys, { position = { 5, 0, 0 } }))
      local nearer =
        scene:add("Sphere", Scene.merge(keys, { position = { 0, 2, 0 }, rotation = Scene.turn(90, 1, 0, 0) }))
      hero = support.hero(scene, { 0, 0, 0 })
      nearer:setVelocity(0, 0, 60)
      local state = add("state.pose, state.v = { m:sensorPose('field') }, { m:sensorVelocity('field') }")
      scene:ticks(1)
      Scene.near({ 0, 2, 1, 0, 0, 1 }, state.pose)
      Scene.near({ 0, 0, 60 }, state.v)
    end)

    it("finds a ledge only between two heights", function()
      scene:floor()
      scene:block(1, 0, -5, 3, 2, 5)
      hero = support.hero(scene, { 0, 0, 0.5 })
      local state = add([[
        local function find(low, high) return { m:findLedge(m.x, m.y, m.z, 2, 0, 0, low, high) } end
        state.found, state.tooLow, state.tooHigh = find(1, 2.1), find(1, 1.9), find(2.1, 3)]])
      scene:ticks(1)
      Scene.near({ 1, 2, 0.5, -1, 0, 0, Scene.REACH }, state.found)
      assert.same({ {}, {} }, { state.tooLow, state.tooHigh })
    end)

    it("turns up, and so walks round a ball", function()
      scene:add("Sphere", { radius = 5 })
      hero = support.hero(scene, { 0, 5, 0 })
      add("m:setUp(m.x, m.y, m.z) m.moveX, m.moveY = m.upY, -m.upX")
      scene:runOnGround(hero, math.pi * 5 / Scene.SPEED)
      Scene.near(-5, support.height(scene, hero), 0.1)
    end)

    it("is refused a turn for which there is no room", function()
      scene:block(-9, -9, -9, -0.4, 9, 9)
      scene:block(0.4, -9, -9, 9, 9, 9)
      hero = support.onFloor(scene)
      local state = add("state.hasTurned, state.upY = m:setUp(1, 0, 0), m.upY")
      scene:ticks(1)
      assert.are.same({ hasTurned = false, upY = 1 }, state)
    end)

    for _, hook in ipairs({ "tick", "afterMove" }) do
      it("teleports, keeps its velocity if it wants to, and sets sensors off, in " .. hook, function()
        scene:floor()
        hero = scene:walker({ 0, 0, 0 }, 6)
        local entered = {}
        for name, x in pairs({ between = 10, goal = 20 }) do
          scene:box({ 2, 9, 2 }, { x, 0, 0 }, { sensor = true }):setCallback("enter", function()
            entered[#entered + 1] = name
          end)
        end
        scene:ticks(1)
        add("if m:held('go') then local vx = m.vx m:teleport(20, 3, 0) state.vx, m.vx = m.vx, vx end", hook)
        hero:setMove(0, 0, 0)
        hero:getPolicy("walk").braking = 0
        hero:setAction("go", true)
        scene:ticks(1)
        Scene.near({ hook == "tick" and 20.1 or 20, 3, 0 }, scene:at(hero), Scene.GRAVITY * scene.dt ^ 2)
        Scene.near({ 6, 0 }, { (hero:getVelocity()), hero:getPolicyState("test").vx })
        assert.are.same({ "goal" }, entered)
      end)
    end

    it("sets the look", function()
      hero = support.onFloor(scene)
      local state = add("m:setLook(3, 0, 4) state.x = m.lookX")
      scene:ticks(1)
      Scene.near({ 0.6, 0.6, 0, 0.8 }, { state.x, hero:getLook() })
    end)

    it("finds what a shape overlaps, but for itself", function()
      hero = support.onFloor(scene)
      local zone = scene:box({ 1, 1, 1 }, { 1, 1.5, 0 }, { sensor = true, name = "zone" })
      local state = add([[
        state.list = state.list or { 1, 2, 3 }
        m:overlap(ball, 0, 1.5, 0, nil, state.list)
        state.withFloor, state.masked = #m:overlap(ball, 0, 0.9, 0), #m:overlap(ball, 0, 0.9, 0, 2)
      ]])
      scene:ticks(1)
      assert.are.same({ list = { new == mod and "zone" or zone }, withFloor = 2, masked = 0 }, state)
    end)

    it("holds an anchor on what turns, through a restore, until that is gone", function()
      hero = support.onFloor(scene)
      local wheel = scene:kinematic({ 10, 1, 10 }, { 2, 5, 0 })
      local state = add([[
        state.isStale = m:anchor(0, 0, 0) ~= nil
        local _, x, y, z = m:raycast(0, 0, 0, 0, 9, 0)
        if not state.key then state.key, state.x, state.y, state.z = m:anchor(x, y, z) end
        state.now = { m:anchorPosition(state.key, state.x, state.y, state.z) }
      ]])
      scene:ticks(1)
      wheel:setAngularVelocity(0, math.pi / 2, 0)
      local snapshot = scene.world:save()
      for _ = 1, 2 do
        assert(scene.world:restore(snapshot))
        scene:run(1)
        Scene.near({ 2, 4.5, 2, math.pi, 0, 0 }, state.now)
      end
      assert.is_false(state.isStale)
      wheel:destroy()
      scene:kinematic({ 10, 1, 10 }, { 2, 6, 0 })
      scene:ticks(1)
      assert.are.same({}, state.now)
      scene:kinematic({ 10, 1, 10 }, { 2, 5, 0 }) -- The same object, made again.
      scene:ticks(1)
      Scene.near({ 0, 4.5, 0, 0, 0, 0 }, state.now)
    end)

    it("finds no object for a key that it made up", function()
      hero = support.onFloor(scene)
      local state = add([[
        state.found = m:anchorPosition(-1, 0, 0, 0) or m:anchorPosition(0.5, 0, 0, 0)
          or m:anchorPosition(0 / 0, 0, 0, 0) or m:anchorPosition(1e300, 0, 0, 0)
          or m:anchorPosition(1000, 0, 0, 0) or "nothing"
      ]])
      scene:ticks(1)
      assert.are.equal("nothing", state.found)
    end)
  end)
end

describe("a mod that fails", function()
  local function play(body)
    local scene, log = Scene.new(), {}
    scene:call(scene:kinematic({ 20, 1, 20 }, { 0, -0.5, 0 }), "setAngularVelocity", 0, 1, 0)
    local hero = scene:character({ 3, 0, 0 }, nil, { shape = "box", ride = "carry" })
    local rider = scene:character({ 3, 1.9, 0 })
    scene:box({ 2, 9, 2 }, { 50, 0, 0 }, { sensor = true }):setCallback("enter", error)
    scene:run(0.5)
    hero:addPolicy(mod(body .. " error('late')"), { before = "slope" })
    hero:setCallback("policyError", function(_, _, message)
      assert.matches("late", message)
    end)
    hero:setCallback("event", function(_, name)
      log[#log + 1] = name
    end)
    scene:ticks(3, function()
      for _, getter in ipairs({ "getPosition", "getUp", "getLook", "getVelocity", "getDisplacement" }) do
        log[#log + 1] = { hero[getter](hero) }
      end
      log[#log + 1] = { hero:getMode(), hero:getHeight(), rider:getGround() == hero }
    end)
    return log
  end

  it("leaves no trace of its turn, teleport, look, claim and events", function()
    local expected = play("")
    assert.are.same({ "ground", Scene.HEIGHT, true }, expected[#expected])
    for _, body in ipairs({
      "m:teleport(50, 0, 0)",
      "m:setLook(1, 0, 0) m:claim('x') m:emit('y')",
      "m:teleport(50, 0, 0) m:setUp(1, 0, 0) m:setUp(0, 0, 1) m:resize(1, 0.2, 'head')",
    }) do
      assert.are.same(expected, play(body), body)
    end
  end)
end)
