local Scene = require("spec.support.scene")
local fixture = require("spec.support.fixture_world")

describe("a snapshot of version 1", function()
  local made, snapshot

  before_each(function()
    local file = assert(io.open("spec/fixtures/version1.snapshot", "rb"))
    made, snapshot = fixture.build(), file:read("*a")
    file:close()
    assert(made.world:restore(snapshot))
  end)

  it("restores the colliders and controllers", function()
    assert.are.same({ 0, -8, 0 }, { made.world:getGravity() })
    assert.is_false(made.door:isEnabled())
    Scene.near({ 0, -4, 0 }, { made.ball:getVelocity() })
    Scene.near({ 8, 1.5, 0 }, { made.rider:getPosition() })
    Scene.near({ 1.25, 0, 0 }, { made.hero:getPosition() })
    assert.are.same({ made.lift, 50 }, { made.rider:getGround(), made.rider:getMass() })
    assert.are.same({ made.floor, 1 }, { made.hero:getGround() })
    assert.are.equal(made.floor, (made.hero:getContact(1)))
  end)

  it("restores the policies, the input and the move that was pending", function()
    local state, seen = made.hero:getPolicyState("drift"), nil
    assert.are.same({ 0.5, "text", [true] = false, [0.25] = -1.5 }, state.first)
    assert.is_true(state.first == state.second and state.time == 0.5)
    made.hero:addPolicy({
      name = "watch",
      tick = function(_, m)
        seen = { m.vx, m:axis("lean"), m:held("run"), m:pressed("run"), m:pressed("wave"), m:inSensor("zone") }
      end,
    })
    made.world:step(1 / 64)
    assert.are.same({ 2.5, 0.25, true, false, true, true }, seen)
    Scene.near({ 8, 1.75, 0 }, { made.rider:getPosition() })
  end)

  it("loses nothing: while version 1 is the one written, it saves as the same bytes", function()
    assert.is_true(made.world:save() == snapshot)
  end)
end)
