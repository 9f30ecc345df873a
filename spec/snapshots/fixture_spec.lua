local Scene = require("spec.support.scene")
local bytes = require("spec.support.snapshot_bytes")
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

  it("loses nothing: what it has of the colliders and the characters saves as the same bytes", function()
    local saved = made.world:save()
    -- From the description of the format: a kinematic collider with a target, and then a dynamic one.
    local MOTION, FIRST_MOVER = 90 + 56 + 72, bytes.HEADER_SIZE + 8 + 32 + 4 + (4 + 90) + 1
    local movers = snapshot:sub(FIRST_MOVER, FIRST_MOVER + (MOTION + 50 + 56) + MOTION - 1)
    assert.is_truthy(saved:find(movers, 1, true))
    local policies = snapshot:match("drift\n.*")
    assert.is_true(saved:sub(-#policies) == policies)
  end)

  it("loses nothing of the controllers, which play on as in a world that got there by itself", function()
    local other = fixture.build()
    fixture.play(other)
    for _ = 1, 2 do
      for _, name in ipairs({ "hero", "rider" }) do
        for _, getter in ipairs({ "getPosition", "getGroundVelocity", "getDisplacement", "getRadius", "getUp" }) do
          Scene.near({ other[name][getter](other[name]) }, { made[name][getter](made[name]) }, nil, getter)
        end
      end
      made.world:step(1 / 64)
      other.world:step(1 / 64)
    end
  end)

  it("cannot be compared with another, and is restored as it is with byId", function()
    assert.matches("version 1", (select(2, require("surefoot").compareSnapshots(snapshot, snapshot))))
    assert.are.same({ true, { missing = {}, extra = {} } }, { made.world:restore(snapshot, { byId = true }) })
  end)

  it("leaves a controller the settings that came later", function()
    made.rider:setFlatFoot(true)
    assert(made.world:restore(snapshot))
    assert.are.same({ true, false }, { made.rider:getFlatFoot(), made.rider:getStepInAir() })
  end)
end)

describe("a snapshot of version 1 with the built-in policies", function()
  local world, heroes

  before_each(function()
    local file = assert(io.open("spec/fixtures/version1_presets.snapshot", "rb"))
    world, heroes = require("spec.support.preset_world").build()
    heroes[1]:getPolicy("walk").airBraking, heroes[1]:getPolicy("walk").braking = 7, 1
    assert(world:restore(file:read("*a")))
    file:close()
  end)

  it("restores the settings that it has, and leaves those that came later", function()
    local walk = heroes[1]:getPolicy("walk")
    assert.are.same({ 3, 50, 7 }, { walk.speed, walk.braking, walk.airBraking })
    assert.are.same({ 1, 0 }, { heroes[2]:getPolicy("slope").launch, heroes[4]:getPolicy("ledgeGuard").overhang })
  end)

  it("plays on", function()
    for _ = 1, 5 * 64 do
      world:step(1 / 64)
    end
    for i, hero in ipairs(heroes) do
      Scene.near({ 10, 0, 2 * i - 5 }, { hero:getPosition() }, 0.001)
    end
  end)
end)
