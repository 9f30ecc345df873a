local processes = require("spec.safety.support.processes")
local surefoot = require("surefoot")

describe("allocations: #unix", function()
  local harness
  setup(function()
    harness = processes.buildHarness()
  end)
  teardown(function()
    os.remove(harness)
  end)

  local FOR_GOOD = 1000000000

  local function failuresSurvived(kind, inARow)
    return tonumber(processes.program(("starve.lua %s %s %d"):format(harness, kind, inARow)))
  end

  it("Lua running out of memory at any point gives an error and leaves the world sound", function()
    assert.is_true(failuresSurvived("starveLua", FOR_GOOD) > 100)
  end)

  it("so does malloc running out #checkout", function()
    assert.is_true(failuresSurvived("starveModules", FOR_GOOD) > 50)
  end)

  it("so does any one malloc failing #checkout", function()
    assert.is_true(failuresSurvived("starveModules", 1) > 50)
  end)

  it("a warm tick calls no malloc of ours, and no qsort #checkout", function()
    local world = surefoot.newWorld()
    world:addMesh({ vertices = { -50, 0, -50, -50, 0, 50, 50, 0, 0 } })
    world:addBox({ position = { 2, 0, 0 }, size = { 1, 0.4, 9 } })
    world:addBox({ type = "kinematic", size = { 2, 0.2, 2 } }):setAngularVelocity(0, 1, 0)
    world:addBox({ sensor = true, position = { 1, 1, 0 }, size = { 1, 1, 1 } }):setCallback("enter", function() end)
    local tent = { -9, -1, -9, 9, -1, -9, 0, -1, 9, 0, 9, 0 }
    world:addMesh({
      sensor = true,
      detectDynamic = true,
      vertices = tent,
      indices = { 1, 2, 3, 1, 2, 4, 2, 3, 4, 3, 1, 4 },
    })
    local crate = world:addBox({ type = "dynamic", size = { 1, 1, 1 } })
    local heroes = { world:newCharacter(), world:newCharacter({ shape = "box" }) }
    heroes[1]:setCallback("hit", function() end)
    local function lap()
      crate:setVelocity(-1, 0, 0)
      for tick = 1, 120 do
        for i, hero in ipairs(heroes) do
          hero:setMove(tick <= 60 and 1 or -1, 0, 0)
          hero:setAction("jump", tick == 30 * i)
        end
        world:step(1 / 60)
      end
    end
    local countMallocs = processes.loadHarness(harness).starveModules
    assert.is_true(countMallocs(lap) > 0)
    for _ = 1, 5 do
      lap()
    end
    assert.same({ 0, true }, { countMallocs(lap) })
  end)
end)
