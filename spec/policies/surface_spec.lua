local Scene = require("spec.support.scene")
local support = require("spec.support.policies")

local everyWay, near = support.everyWay, Scene.near

local surefoot = require("surefoot")

local TUNING = { traction = { ice = 0.1, oil = 0 }, speedScale = { mud = 0.25 } }

local function on(scene, userData)
  scene:floor({ userData = userData })
  return support.hero(scene, { 0, 0, 0 }, "surface", TUNING, { walk = { acceleration = 40, braking = 40 } })
end

describe("surface", function()
  it(
    "skids ten times as far with a tenth of the traction",
    everyWay(function(scene)
      local hero = on(scene, { surface = "ice" })
      scene:call(hero, "setVelocity", 4, 0, 0)
      scene:run(1.5)
      near(4 ^ 2 / (2 * 4), (scene:position(hero)))
      assert.equal("ice", hero:getPolicyState("surface").name)
    end)
  )

  it(
    "never stops without traction, even if it brakes at once",
    everyWay(function(scene)
      local hero = on(scene, "oil")
      hero:getPolicy("walk").braking = math.huge
      scene:call(hero, "setVelocity", 4, 0, 0)
      scene:run(0.5)
      near(2, (scene:position(hero)))
    end)
  )

  it(
    "is slow in mud",
    everyWay(function(scene)
      local hero = on(scene, "mud")
      scene:call(hero, "setMove", 1, 0, 0)
      scene:run(1)
      near(1 - 1 / 80, (scene:position(hero)))
    end)
  )

  it("leaves other ground alone, whatever its userData", function()
    for _, userData in ipairs({ "grass", 7, print, { surface = {} } }) do
      local scene = Scene.new()
      local hero = on(scene, userData)
      hero:setMove(1, 0, 0)
      scene:run(1)
      near(4 - 16 / 80, (scene:position(hero)))
    end
  end)

  it("knows a level's ground by its material", function()
    local scene = Scene.new()
    local data = "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nusemtl mud\nf 1 2 3\n"
    assert(scene.world:addLevel("bog.obj", { data = data, userData = "the bog" }))
    local hero = support.hero(scene, { 0, 0, 0 }, "surface", TUNING)
    hero:setMove(1, 0, 0)
    scene:run(1)
    near(1, (scene:position(hero)))
  end)

  it("refuses a table that is not of numbers by name", function()
    assert.error_matches(function()
      surefoot.policies.surface({ traction = { ice = "low" } })
    end, "surface.traction.ice")
  end)
end)
