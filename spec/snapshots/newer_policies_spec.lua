-- A snapshot from before a policy gained a key. Taking the key away before the save makes one.
local Scene = require("spec.support.scene")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

describe("a restore", function()
  local scene, hero

  before_each(function()
    scene = Scene.new()
    hero = support.onFloor(scene)
  end)

  it("leaves a built-in policy its new setting, and starts its new state key afresh", function()
    local wrapped = surefoot.policies.airJump()
    local tick = wrapped.tick
    wrapped.name, wrapped.tick = "mine", function(...)
      tick(...)
    end
    wrapped.onLand = nil
    hero:addPolicy(wrapped)
    local policy = hero:getPolicy("mine")
    policy.count, policy.state.used = nil, nil
    local snapshot = scene.world:save()
    policy.count, policy.height, policy.extra, policy.state.used, policy.state.extra = 3, 9, 1, 2, 1
    assert(scene.world:restore(snapshot))
    assert.are.same({ 3, 1, { used = 0 } }, { policy.count, policy.height, policy.state, policy.extra })
  end)

  it("leaves a game's own policy its new role and phase, and nothing else", function()
    local function tick() end
    hero:addPolicy({ name = "ladder", tick = tick })
    local snapshot = scene.world:save()
    hero:removePolicy("ladder")
    hero:addPolicy({
      name = "ladder",
      role = "climb",
      phase = "mode",
      speed = 1,
      state = { active = true },
      tick = tick,
    })
    assert(scene.world:restore(snapshot))
    assert.are.same(
      { name = "ladder", role = "climb", phase = "mode", state = {}, tick = tick },
      hero:getPolicy("ladder")
    )
  end)
end)
