local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

describe("a character's first look", function()
  local HALF = math.sqrt(0.5)
  for name, case in pairs({
    ["+Y"] = { { 0, 1, 0 }, { 0, 0, -1 } },
    ["-Y"] = { { 0, -1, 0 }, { 0, 0, -1 } },
    ["+Z"] = { { 0, 0, 1 }, { 0, 1, 0 } },
    ["-Z"] = { { 0, 0, -1 }, { 0, -1, 0 } },
    ["between +X and +Z"] = { { 1, 0, 1 }, { HALF, 0, -HALF } },
  }) do
    it("is horizontal when up is " .. name, function()
      Scene.near(case[2], { surefoot.newWorld():newCharacter({ up = case[1] }):getLook() }, 1e-12)
    end)
  end
end)

describe("a controller's switches", function()
  for key, name in pairs({ stepInAir = "StepInAir", flatFoot = "FlatFoot", pushable = "Pushable" }) do
    it(key .. " is off at first, can be set, and is saved", function()
      local world = surefoot.newWorld()
      local plain, special = world:newController(), world:newController({ [key] = true, position = { 5, 0, 0 } })
      local get, set, snapshot = plain["get" .. name], plain["set" .. name], world:save()
      assert.same({ false, true }, { get(plain), get(special) })
      set(plain, true)
      set(special, false)
      assert.same({ true, false }, { get(plain), get(special) })
      assert(world:restore(snapshot))
      assert.same({ false, true }, { get(plain), get(special) })
      assert.error_matches(function()
        set(plain, 1)
      end, key .. " must be")
    end)
  end
end)
