local Scene = require("spec.support.scene")

describe("a sensor that detects dynamic colliders", function()
  local scene, log

  local function watch(sensor, name)
    for _, event in ipairs({ "enter", "exit" }) do
      sensor:setCallback(event, function(_, visitor)
        log[#log + 1] = ("%s %s %s"):format(visitor:getUserData(), event, name)
      end)
    end
    return sensor
  end

  local function addSensor(name, size, position, keys)
    return watch(scene:box(size, position, Scene.merge({ sensor = true, detectDynamic = true }, keys)), name)
  end

  local function addPlate(name, x, keys)
    return addSensor(name, { 1, 0.1, 1 }, { x or 0, 0, 0 }, keys)
  end

  local function addCrate(name, x, y, keys)
    local settings = Scene.merge({ type = "dynamic", userData = name }, keys)
    return scene:box({ 0.4, 0.4, 0.4 }, { x or 0, y or 0.2, 0 }, settings)
  end

  local function expect(events)
    assert.are.equal(events, table.concat(log, ", "))
    log = {}
  end

  local function start(...)
    scene, log = Scene.new(...), {}
    scene:floor()
  end

  before_each(function()
    start()
  end)

  it("is held by a crate that lands on it and sleeps, until that is pushed off", function()
    addPlate("plate")
    local crate = addCrate("crate", 0, 1)
    scene:run(0.3)
    expect("")
    scene:run(3)
    expect("crate enter plate")
    crate:setVelocity(3, 0, 0)
    scene:run(1)
    expect("crate exit plate")
  end)

  it("must ask, and must be a sensor", function()
    local plain, asking = addPlate("plain", 0, { detectDynamic = false }), addPlate("asking", 5)
    addCrate("crate")
    scene:ticks(2)
    expect("")
    assert.are.same({ false, true }, { plain:detectsDynamic(), asking:detectsDynamic() })
    assert.error_matches(function()
      addPlate("solid", 0, { sensor = false })
    end, "detectDynamic needs a collider made with sensor = true")
  end)

  it("still detects controllers, and no kinematic or static colliders", function()
    addPlate("plate")
    addCrate("lift", 0, 0.2, { type = "kinematic" }):setVelocity(0.1, 0, 0)
    scene:controller({ 0, 0, 0.45 }, { userData = "hero", mask = 1, layer = 1 })
    scene:ticks(2)
    expect("hero enter plate")
  end)

  it("does not flicker when it is flush with the floor", function()
    start({ tilted = true })
    addSensor("plate", { 9, 0.1, 9 }, { 0, -0.05, 0 })
    scene:call(addCrate("crate"), "setVelocity", 2, 0, 0)
    scene:run(2)
    expect("crate enter plate")
  end)

  it("goes by the true shapes, and not by their bounds", function()
    -- Each is 0.5 m from its centre to its side, in the direction of the sensor.
    local SHAPES = {
      Sphere = { radius = 0.5 },
      Capsule = { radius = 0.5, height = 2 },
      Cylinder = { radius = 0.5, height = 1 },
      Hull = { points = Scene.corners({ 1, 1, 1 }), rotation = Scene.turn(45, 0, 1, 0) },
      Compound = { parts = { { shape = "sphere", radius = 0.5 }, { shape = "sphere", radius = 0.499 } } },
    }
    for kind, keys in pairs(SHAPES) do
      for sensorKind, sensorKeys in pairs(SHAPES) do
        start({ gravity = 0, tilted = true })
        local settings = { sensor = true, detectDynamic = true, position = { 0, 5, 0 } }
        watch(scene:add(sensorKind, Scene.merge(sensorKeys, settings)), "it")
        for name, distance in pairs({ near = 0.99, far = 1.01 }) do
          local offset = (name == "near" and 1 or -1) * distance / math.sqrt(2)
          scene:add(kind, Scene.merge(keys, { type = "dynamic", userData = name, position = { offset, 5, offset } }))
        end
        scene:ticks(1)
        expect("near enter it")
      end
    end
  end)

  it(
    "sees a fast pebble cross it in one tick, but not one that just misses",
    Scene.everyWay(function(way)
      start(way, { gravity = 0 })
      addSensor("gate", { 0.001, 1, 1 }, { 0, 5, 0 })
      for name, y in pairs({ hit = 5.505, miss = 4.485 }) do
        local pebble =
          scene:add("Sphere", { radius = 0.01, position = { -2.5, y, 0 }, type = "dynamic", userData = name })
        scene:call(pebble, "setVelocity", 100, 0, 0)
      end
      scene:ticks(5)
      expect("hit enter gate, hit exit gate")
    end)
  )

  it("sees the end of a spinning plank swing through it", function()
    start({ gravity = 0 })
    addSensor("spot", { 0.02, 0.02, 0.02 }, { 0.9 * math.cos(0.25), 5 + 0.9 * math.sin(0.25), 0 })
    scene:box({ 2, 0.02, 0.2 }, { 0, 5, 0 }, { type = "dynamic", userData = "plank" }):setAngularVelocity(0, 0, 30)
    scene:ticks(3)
    expect("plank enter spot, plank exit spot")
  end)

  it("sweeps over a sleeping crate, along a line or round an axis", function()
    addCrate("crate", 2)
    local beam = addSensor("beam", { 0.01, 1, 1 }, { -5, 0, 0 }, { type = "kinematic" })
    local arm = addSensor(
      "arm",
      { 6, 1, 0.01 },
      { 0, 0, 0 },
      { type = "kinematic", rotation = Scene.turn(-40, 0, 1, 0) }
    )
    scene:run(2.5)
    beam:moveTo(9, 0, 0)
    scene:moveTo(arm, { 0, 0, 0 }, Scene.turn(40, 0, 1, 0))
    scene:ticks(2)
    expect("crate enter beam, crate exit beam, crate enter arm, crate exit arm")
  end)

  it("is left and entered by a teleport, but not crossed", function()
    addPlate("c", 4)
    addPlate("b", 2)
    addPlate("a", 0)
    local crate = addCrate("crate")
    scene:ticks(1)
    expect("crate enter a")
    crate:teleport(4, 0.2, 0)
    scene:ticks(1)
    expect("crate exit a, crate enter c")
  end)

  it("is left when either is disabled or masked out, and entered again after", function()
    local plate, crate = addPlate("plate", 0, { layer = 2 }), addCrate("crate")
    scene:run(2.5)
    expect("crate enter plate")
    for _, change in ipairs({
      { crate, "setEnabled", false, true },
      { plate, "setEnabled", false, true },
      { crate, "setMask", 1, 3 },
      { plate, "setMask", 2, 1 },
    }) do
      for i, event in ipairs({ "exit", "enter" }) do
        change[1][change[2]](change[1], change[2 + i])
        scene:ticks(2)
        expect("crate " .. event .. " plate")
      end
    end
  end)

  it("gives exits, then passages, then entries, each by the age of the sensor and then of the collider", function()
    start({ gravity = 0 })
    addSensor("end", { 1, 9, 9 }, { 2, 5, 0 })
    addSensor("gate", { 0.01, 9, 9 }, { 1, 5, 0 })
    addSensor("start", { 1, 9, 9 }, { 0, 5, 0 })
    addSensor("home", { 1, 9, 9 }, { 0, 5, 0 })
    local old, new = addCrate("old", 0, 7), addCrate("new", 0, 3)
    scene:ticks(1)
    expect("old enter start, new enter start, old enter home, new enter home")
    new:setVelocity(120, 0, 0)
    old:setVelocity(120, 0, 0)
    scene:ticks(1)
    expect(
      "old exit start, new exit start, old exit home, new exit home, "
        .. "old enter gate, old exit gate, new enter gate, new exit gate, old enter end, new enter end"
    )
  end)

  it("is left by a collider as that is destroyed, and says nothing when it is destroyed itself", function()
    local plate, first = addPlate("plate"), addCrate("first", -0.25)
    addCrate("second", 0.25)
    scene:ticks(1)
    log = {}
    first:destroy()
    expect("first exit plate")
    assert.is_true(first:isDestroyed())
    plate:destroy()
    scene:ticks(1)
    expect("")
  end)

  it("gives every entry its exit when a callback destroys the collider", function()
    local pit = addPlate("pit")
    addPlate("plate")
    local crate = addCrate("crate")
    pit:setCallback("enter", function(_, visitor)
      visitor:destroy()
    end)
    scene:ticks(2)
    expect("crate enter plate, crate exit pit, crate exit plate")
    assert.is_true(crate:isDestroyed())
  end)

  it("lets that last exit destroy the collider or the world", function()
    for _, victim in ipairs({ "crate", "world" }) do
      start()
      local plate, crate = addPlate("plate"), addCrate("crate")
      scene:ticks(1)
      plate:setCallback("exit", function()
        (victim == "crate" and crate or scene.world):destroy()
        collectgarbage()
      end)
      crate:destroy()
      assert.is_true(crate:isDestroyed())
    end
  end)

  it("neither repeats nor loses an event after a restore", function()
    addPlate("plate")
    local crate = addCrate("crate")
    local before = scene.world:save()
    scene:ticks(1)
    expect("crate enter plate")
    local inside = scene.world:save()
    crate:teleport(5, 0.2, 0)
    local leaving = scene.world:save()
    scene:ticks(1)
    expect("crate exit plate")
    for _, case in ipairs({ { inside, "" }, { before, "crate enter plate" }, { leaving, "crate exit plate" } }) do
      assert(scene.world:restore(case[1]))
      scene:ticks(2)
      expect(case[2])
    end
  end)

  it("refuses a snapshot in which a collider is in a sensor that cannot detect it", function()
    addPlate("plate")
    addCrate("crate")
    scene:ticks(1)
    local snapshot = scene.world:save()
    start()
    addPlate("plate", 0, { detectDynamic = false })
    addCrate("crate")
    assert.matches("dynamic colliders in sensors", select(2, scene.world:restore(snapshot)))
  end)
end)
