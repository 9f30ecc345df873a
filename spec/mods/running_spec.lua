local Modded = require("spec.support.modded")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

describe("a mod that fails", function()
  it("gives back the press that it consumed, the policies that it skipped, the ground and the body's size", function()
    local scene = Scene.new()
    scene:floor()
    local hero, failures = Modded.join(
      scene,
      assert(surefoot.loadPolicy(Modded.text([[
        if motion:consume("jump") then
          motion:skip("jump") motion:leaveGround() motion:setUpwardSpeed(-5)
          motion:resize(1, 0.2, "center") motion:resize(0.5)
          motion.climbSteep = not motion.climbSteep
          error("oops")
        end
      ]])))
    )
    local mod, before = hero:getPolicy("mod"), scene:character({ 5, 0, 0 })
    hero:removePolicy("mod")
    hero:addPolicy(mod, { before = "jump" })
    scene:ticks(1)
    Scene.tap(hero, "jump")
    Scene.tap(before, "jump")
    scene:run(0.3)
    assert.are.same({ 1, Scene.HEIGHT, Scene.RADIUS }, { #failures, hero:getHeight(), hero:getRadius() })
    assert.is_true(select(2, before:getPosition()) > 0.5)
    Scene.near(select(2, before:getPosition()), (select(2, hero:getPosition())))
  end)

  for _, case in ipairs({ { "stop", "step" }, { "stop", "restart" }, { "restart", "stop" } }) do
    local before, during = case[1], case[2]
    for name, body in pairs({
      instructions = "for _ = 1, 1e6 do end",
      memory = "local s = 'x' for _ = 1, 20 do s = s .. s end",
      ["no string.find"] = "local at = ('x'):find('x')",
    }) do
      it(("is held to %s after the game's %q of the collector"):format(name, during), function()
        finally(function()
          collectgarbage("restart")
        end)
        local scene, _, failures = Modded.new(Modded.text("print() " .. body), {
          print = function()
            collectgarbage(during)
          end,
        })
        collectgarbage(before)
        scene:ticks(1)
        assert.matches(name, failures[1])
      end)
    end
  end

  it("is switched off for that character alone", function()
    local scene = Scene.new()
    scene:floor()
    local mod = assert(surefoot.loadPolicy(Modded.text("motion.vz = 1 assert(motion.x < 1)")))
    local good, bad = Modded.join(scene, mod), Modded.join(scene, mod, { 5, 0, 0 })
    scene:run(1)
    Scene.near({ 1, 0 }, { select(3, good:getPosition()), (select(3, bad:getPosition())) })
  end)

  for _, hook in ipairs(require("surefoot.policy").HOOKS) do
    it("in " .. hook .. " is stopped and reported", function()
      local text = "return { name = 'mod', %s = function(_, motion) motion.vz = 9 while true do end end }"
      local scene, hero, failures = Modded.new(text:format(hook))
      scene:ticks(1)
      Scene.tap(hero, "jump")
      scene:kinematic({ 4, 1, 4 }, { 0, 6, 0 }):setVelocity(0, -3, 0)
      scene:run(1.5)
      hero:removePolicy("mod")
      scene:ticks(1)
      assert.are.equal(1, #failures)
      assert.matches("^mod:1: .*instructions", failures[1])
      Scene.near(0, (select(3, hero:getPosition())))
    end)
  end

  it("is reported once the step is over, to a callback that may do anything, and fail", function()
    local scene, hero = Modded.new(Modded.text("error('oops')"))
    local other, failures = Modded.join(scene, hero:getPolicy("mod"), { 5, 0, 0 })
    hero:setCallback("policyError", function(character, name)
      assert(scene.world:restore(scene.world:save()))
      character:destroy()
      error("told of " .. name, 0)
    end)
    assert.has_error(function()
      scene:ticks(1)
    end, "told of mod")
    scene:ticks(1)
    assert.are.same({ true, 1, true }, { hero:isDestroyed(), #failures, other:isGrounded() })
  end)

  it("is on or off as a restored snapshot had it", function()
    local scene, hero, failures = Modded.new(Modded.text("motion.vz = 1 assert(motion.z < 0.49)"))
    local on = scene.world:save()
    scene:run(1)
    local off = scene.world:save()
    assert(scene.world:restore(on))
    scene:run(0.25)
    Scene.near(0.25, (select(3, hero:getPosition())))
    assert(scene.world:restore(off))
    scene:run(1)
    assert.are.equal(1, #failures)
  end)
end)

describe("a healthy mod", function()
  it("may call its own functions and change its own settings, in each character's copy", function()
    local scene, hero = Modded.new([[
      local mod = { name = "mod", count = 0 }
      function mod:add(step) self.count = self.count + step end
      function mod:tick() self:add(2) end
      return mod
    ]])
    scene:ticks(3)
    local late = Modded.join(scene, hero:getPolicy("mod"), { 5, 0, 0 })
    late:getPolicy("mod").count = 100
    scene:ticks(1)
    assert.are.same({ 8, 102 }, { hero:getPolicy("mod").count, late:getPolicy("mod").count })
  end)

  it("makes no garbage", function()
    local scene, _, failures, floor = Modded.new(Modded.text([[
      state.hit = motion:raycast(motion.x, 1, motion.z, 0, -2, 0)
      motion.vx = motion:held("jump") and self.speed or motion.groundData.grip
      for _ in pairs(math) do state.power = math.sin(motion.x) ^ 3 + #next(string) end
    ]]))
    floor:setUserData({ grip = 1 })
    -- What LuaJIT compiles would count as growth.
    if jit then
      jit.off()
      jit.flush()
      finally(jit.on)
    end
    collectgarbage("stop")
    scene:ticks(10)
    local before = collectgarbage("count")
    scene:ticks(200)
    local grown = collectgarbage("count") - before
    collectgarbage("restart")
    assert.are.same({ 0 }, { grown, failures[1] })
  end)

  it("may make a long string that outlives its call", function()
    local scene, hero = Modded.new(Modded.text("state.long = ('x'):rep(5000)"))
    scene:ticks(3)
    collectgarbage()
    assert.are.equal(("x"):rep(5000), hero:getPolicyState("mod").long)
  end)

  it("leaves the game's own debug hook in place", function()
    local scene = Modded.new(Modded.text(""))
    local function hook() end
    debug.sethook(hook, "", 12345)
    scene:ticks(1)
    local after = { debug.gethook() }
    debug.sethook()
    assert.are.same({ hook, "", 12345 }, after)
  end)

  it("runs in a coroutine, and is stopped there too", function()
    local scene, _, failures = Modded.new(Modded.text("while motion.x == 0 do end"))
    coroutine.wrap(scene.ticks)(scene, 1)
    assert.matches("instructions", failures[1])
  end)

  it("does not confine the game's filter, even one that runs the same mod in another world", function()
    local mod = assert(surefoot.loadPolicy(Modded.text("motion:fits(0, -1, 0) state.x = motion.x")))
    local scene, inner, calls = Scene.new(), Scene.new(), 0
    scene:floor()
    local hero, failures = Modded.join(scene, mod, { 1, 0, 0 })
    local stranger = Modded.join(inner, mod, { 2, 0, 0 })
    hero:setCallback("filter", function()
      calls = calls + #("x"):rep(1e6):match("x")
      inner:ticks(1)
    end)
    scene:ticks(2)
    assert.are.same({ 1, 2 }, { hero:getPolicyState("mod").x, stranger:getPolicyState("mod").x, failures[1] })
    assert.is_true(calls >= 2)
  end)

  -- Plain Lua 5.1 cannot tell that a finaliser is running.
  it("does not confine, or pay for, a finaliser of the game's that runs meanwhile #no51", function()
    -- With the same litter in each tick, the collector can fall into step, and always run outside the loop.
    local scene, hero, failures = Modded.new(Modded.text([[
      state.isInLoop, state.litter = true, (state.litter or 1000) + 1
      for _ = 1, state.litter do local litter = {} end
      state.isInLoop = false
    ]]))
    local state, found = hero:getPolicyState("mod"), nil
    local function finalise()
      found = state.isInLoop and ("x"):rep(1e6):match("x") or found
    end
    local newproxy = _G["newproxy"]
    for _ = 1, 2000 do
      if newproxy then
        getmetatable(newproxy(true)).__gc = finalise
      else
        setmetatable({}, { __gc = finalise })
      end
      scene:ticks(1)
      if found then
        break
      end
    end
    assert.are.same({ "x" }, { found, failures[1] })
  end)
end)

describe("a mod that is switched off", function()
  it("still undoes its changes to the body when it is removed", function()
    local scene, hero, failures = Modded.new([[return {
      name = "mod",
      tick = function(_, motion, state)
        assert(not state.isShort)
        state.isShort = motion:resize(1)
      end,
      onRemove = function(_, motion) motion:resize(1.5) end,
    }]])
    scene:ticks(3)
    assert.are.same({ 1, 1 }, { #failures, hero:getHeight() })
    hero:removePolicy("mod")
    assert.are.equal(1.5, hero:getHeight())
  end)
end)
