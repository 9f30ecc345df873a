-- Plays the levels in examples/levels. The expected values are the sizes in yard.py and in court.map.
local surefoot = require("surefoot")

local MILLIMETRE, TICK_RATE = 1e-3, 60
local world, scene, hero, time

local function open(name)
  world, time = surefoot.newWorld({ tickRate = TICK_RATE }), 0
  scene = assert(world:addScene("examples/levels/" .. name, { loop = true }))
  hero = world:newCharacter({ policies = surefoot.presets.adventure() })
end

local function moveLifts(dt)
  time = time + dt
  scene:animate(time)
end

-- Moves along (x, z), or stands still. It stops early once `isDone()`.
local function play(seconds, x, z, isDone)
  hero:setMove(x or 0, 0, z or 0)
  for _ = 1, seconds * TICK_RATE do
    world:update(1 / TICK_RATE, moveLifts)
    if isDone and isDone() then
      return true
    end
  end
  return false
end

local function height()
  return (select(2, hero:getPosition()))
end

local function isOnTower()
  return hero:getMode() == "ground" and math.abs(height() - 4) < MILLIMETRE
end

-- Returns whether it gets there.
local function walkToGoal(spawnName, x, z)
  local position, hasArrived = scene:find(spawnName).position, false
  scene:find("Goal").collider:setCallback("enter", function()
    hasArrived = true
  end)
  hero:teleport(position[1], position[2], position[3])
  return play(6, x, z, function()
    return hasArrived
  end)
end

describe("the example level yard.glb", function()
  before_each(function()
    open("yard.glb")
  end)

  it("has stairs from the spawn to the goal", function()
    assert.is_true(walkToGoal("Spawn", 0, -1))
    assert.near(1.5, height(), MILLIMETRE)
  end)

  it("has a pool", function()
    hero:teleport(8, 1, 0)
    play(3)
    assert.equal("swim", hero:getMode())
  end)

  it("has a ladder up the tower", function()
    hero:teleport(-7, 0, -5)
    assert.is_true(play(4, 0, -1, isOnTower))
  end)

  it("has a shelf to jump up through", function()
    hero:teleport(5.5, 0, -8.5)
    play(0.5)
    assert.near(0, height(), MILLIMETRE)
    hero:setAction("jump", true)
    play(2)
    assert.near(1, height(), MILLIMETRE)
  end)

  it("has a crate to push", function()
    hero:teleport(3, 0, -2)
    play(1.5, 0, 1)
    assert.is_true(select(3, scene:find("Crate").collider:getPosition()) > 1)
  end)

  it("has bushes that block nothing", function()
    assert.truthy(scene:readNode(scene:find("Bush")))
    assert.is_nil(world:raycast(-3, 2, -3, 0, -1.9, 0))
  end)

  it("has a lift that goes up to the tower again and again", function()
    hero:teleport(-10, 0.1, -9)
    for _ = 1, 2 do
      play(4.5)
      assert.near(4, height(), MILLIMETRE)
      play(3.5)
      assert.near(0.1, height(), MILLIMETRE)
    end
  end)

  it("has a platform that turns once in 8 s, with no jump when it loops", function()
    hero:teleport(-5, 0.2, 0)
    play(1)
    local x, _, z = hero:getPosition()
    play(10)
    local laterX, _, laterZ = hero:getPosition()
    assert.near(z, laterX + 7, MILLIMETRE)
    assert.near(-(x + 7), laterZ, MILLIMETRE)
  end)
end)

describe("the example level court.map", function()
  before_each(function()
    open("court.map")
  end)

  it("has stairs from the spawn to the goal", function()
    assert.is_true(walkToGoal("info_player_start", 1, 0))
    assert.near(1, height(), MILLIMETRE)
  end)

  it("has a ramp to the same terrace", function()
    hero:teleport(0, 0, -3.75)
    assert.is_true(play(3, 1, 0, function()
      return hero:getPosition() > 6
    end))
    assert.near(1, height(), MILLIMETRE)
  end)

  it("has a pool", function()
    hero:teleport(0, 1, 6.5)
    play(3)
    assert.equal("swim", hero:getMode())
  end)

  it("has a ladder up the tower", function()
    hero:teleport(5, 0, -8)
    assert.is_true(play(4, 1, 0, isOnTower))
  end)

  it("has a clip brush along one edge", function()
    hero:teleport(-5, 0, 0)
    play(2, -1, 0)
    assert.near(-7.5 + hero:getRadius() + hero:getSkin(), hero:getPosition(), MILLIMETRE)
  end)
end)
