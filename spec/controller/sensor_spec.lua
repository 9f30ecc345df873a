local Scene = require("spec.support.scene")

describe("a sensor", function()
  local scene, deck, sensor, body, events

  before_each(function()
    scene, events = Scene.new(), {}
    deck, body = scene:kinematic({ 99, 1, 99 }, { 0, -0.5, 0 }), scene:controller({ 0, 0, 0 })
    sensor = scene:kinematic({ 0.1, 4, 4 }, { 2, 0, 0 }, { sensor = true })
    for _, name in ipairs({ "enter", "exit" }) do
      sensor:setCallback(name, function(self, who)
        events[#events + 1] = self == sensor and who == body and name or "a stranger"
      end)
    end
    scene:ticks(1)
  end)

  it("blocks nothing, and tells once when the body enters and once when it leaves", function()
    body:move(1.64, 0, 0)
    assert.same({}, events)
    body:move(0.02, 0, 0)
    assert.same({ "enter" }, events)
    scene:ticks(3)
    body:move(0.68, 0, 0)
    assert.same({ "enter" }, events)
    body:move(0.02, 0, 0)
    assert.same({ "enter", "exit" }, events)
    Scene.near({ 2.36, 0, 0 }, scene:at(body))
  end)

  it("notices a body that crosses it within one move", function()
    body:move(40, 0, 0)
    assert.same({ "enter", "exit" }, events)
  end)

  for _, speed in ipairs({ 10, 900 }) do
    it(("notices a body that is carried through it at %d m/s"):format(speed), function()
      deck:setVelocity(speed, 0, 0)
      scene:run(0.5)
      assert.same({ "enter", "exit" }, events)
    end)

    it(("notices a body that it passes over at %d m/s, and does not push it"):format(speed), function()
      sensor:setVelocity(-speed, 0, 0)
      Scene.near(0, scene:drift(body, 0.5))
      assert.same({ "enter", "exit" }, events)
    end)
  end

  it("notices a teleport in or out, but not one past it", function()
    body:teleport(4, 0, 0)
    scene:ticks(1)
    assert.same({}, events)
    body:teleport(2, 0, 0)
    body:teleport(0, 0, 0)
    assert.same({ "enter", "exit" }, events)
  end)

  it("lets go of those inside when it is disabled", function()
    body:move(2, 0, 0)
    sensor:setEnabled(false)
    scene:ticks(1)
    assert.same({ "enter", "exit" }, events)
  end)

  for _, method in ipairs({ "setMask", "setLayer" }) do
    it("notices that a body at rest has changed by " .. method, function()
      local still, signs = Scene.new(), ""
      still:floor()
      local zone = still:box({ 4, 4, 4 }, { 0, 0, 0 }, { sensor = true, layer = 2, mask = 2 })
      for name, sign in pairs({ enter = "+", exit = "-" }) do
        zone:setCallback(name, function()
          signs = signs .. sign
        end)
      end
      local resting = still:controller({ 0, 0, 0 }, { layer = 3 })
      for _, bits in ipairs({ 3, 1, 3 }) do
        resting[method](resting, bits)
        still:ticks(3)
      end
      assert.equal("+-+", signs)
    end)
  end

  it("heeds layers", function()
    sensor:setMask(2)
    body:move(4, 0, 0)
    assert.same({}, events)
  end)
end)
