local Scene = require("spec.support.scene")
local newRandom = require("bench.random")
local surefoot = require("surefoot")

-- Returns a function of the tick, which makes each kind of change in turn to a static collider at `x`.
local function editor(scene, x)
  local block
  local edits = {
    function()
      block = scene:box({ 1, 1, 1 }, { x, 0.5, 0 })
    end,
    function()
      block:teleport(x, 0.5, 1)
    end,
    function()
      block:setEnabled(false)
    end,
    function()
      block:setEnabled(true)
    end,
    function()
      block:setLayer(2)
    end,
    function()
      block:setMask(2)
    end,
    function()
      block:destroy()
    end,
  }
  return function(tick)
    edits[(tick - 1) % #edits + 1]()
  end
end

describe("a change to a static collider", function()
  it("costs nothing to bodies that are far from it", function()
    local counts = {}
    for _, x in ipairs({ false, 5000, -6 }) do
      local scene = Scene.new()
      scene:floor()
      scene:walker({ 0, 0, 5 }, 4)
      scene:character({ 0, 0, 0 })
      scene:ticks(5)
      scene.world:getStats()
      scene:ticks(70, x and editor(scene, x) or nil)
      counts[#counts + 1] = scene.world:getStats()
    end
    assert.same(counts[1], counts[2])
    assert.same(counts[1], counts[3])
  end)

  it("refills the cache of a body beside it, and of no other", function()
    local scene = Scene.new()
    scene:floor()
    for i = 0, 9 do
      scene:character({ 10 * i, 0, 0.5 })
    end
    scene:ticks(5)
    scene.world:getStats()
    local edit = editor(scene, 30.9)
    for tick = 1, 70 do
      edit(tick)
      scene:ticks(1)
      assert.equal(1, scene.world:getStats().refills)
    end
  end)

  it("does not cost a body that is between the parts of a compound", function()
    local scene = Scene.new()
    scene:floor()
    scene:character({ 0, 0, 0 })
    scene:ticks(5)
    scene.world:getStats()
    local function ball(x)
      return { shape = "sphere", radius = 1, position = { x, 1, 0 } }
    end
    scene:add("Compound", { parts = { ball(-9), ball(9) } })
    scene:ticks(1)
    assert.equal(0, scene.world:getStats().refills)
  end)

  it("reaches the cache that a body left behind", function()
    local scene = Scene.new()
    scene:floor()
    local wall, body = scene:block(0.5, 0, -1, 1, 2, 1), scene:controller({ 0, 0, 0 })
    body:move(0.3, 0, 0)
    local checkpoint = scene.world:checkpoint()
    body:destroy()
    wall:teleport(50, 0, 0)
    scene.world:rewind(checkpoint)
    body:move(0.3, 0, 0)
    Scene.near(0.5 - Scene.REACH, (body:getPosition()))
    body:teleport(90, 0, 0)
    wall:destroy()
    body:teleport(0.18, 0, 0)
    body:move(0.1, 0, 0)
    Scene.near(0.28, (body:getPosition()))
  end)

  it("is still to be felt after a snapshot, a checkpoint or a state brings it back", function()
    local scene = Scene.new()
    scene:floor()
    local world, hero = scene.world, scene:character({ 0, 0, 0 })
    scene:ticks(5)
    scene:block(0.2, 0, -1, 2, 3, 1)
    local snapshot, checkpoint, state = world:save(), world:checkpoint(), hero:saveState()
    for _, goBack in ipairs({
      { world, "restore", snapshot },
      { world, "rewind", checkpoint },
      { hero, "loadState", state },
    }) do
      scene:ticks(3)
      goBack[1][goBack[2]](goBack[1], goBack[3])
      Scene.near(0, (hero:getPosition()))
      scene:ticks(1)
      Scene.near(0.2 - Scene.REACH, (hero:getPosition()))
    end
  end)
end)

describe("a world of blocks that is dug and built on every tick", function()
  local SIDE, TICKS = 12, 240

  local function newGame(seed, shortcuts)
    local game = { world = surefoot.newWorld({ shortcuts = shortcuts }), blocks = {}, heroes = {}, seed = seed }
    game.world:addBox({ size = { 99, 1, 99 }, position = { 0, -2, 0 } })
    for i = 0, SIDE * SIDE - 1 do
      game.blocks[i] = game.world:addBox({ size = { 1, 1, 1 }, position = { i % SIDE, -0.5, math.floor(i / SIDE) } })
    end
    for i = 1, 8 do
      local keys = { position = { 1.3 * i, 0, i % 3 * 4.4 + 1 }, shape = i % 4 == 0 and "box" or "capsule" }
      game.heroes[i] = game.world:newCharacter(Scene.merge(keys, { flatFoot = i % 4 == 1 }))
    end
    return game
  end

  -- Returns where everyone is afterwards. `isShaken` makes each body look for overlap and ground, needed or not.
  local function play(game, tick, isShaken)
    local draw, places = newRandom(1000 * game.seed + tick), {}
    draw()
    local block = game.blocks[math.floor(draw() * SIDE * SIDE)]
    local x, _, z = block:getPosition()
    if draw() < 0.3 then
      block:setEnabled(not block:isEnabled())
    else
      block:teleport(x, -0.5 + 0.25 * math.floor(5 * draw() - 2), z)
    end
    for i, hero in ipairs(game.heroes) do
      local pace = math.floor(tick / 20 + i) % 3 - 1
      hero:setMove(pace, 0, pace * (i % 3 - 1))
      if isShaken then
        hero:setCallback("filter", nil)
      end
    end
    game.world:step(1 / 60)
    for _, hero in ipairs(game.heroes) do
      for _, coordinate in ipairs({ hero:getPosition() }) do
        places[#places + 1] = coordinate
      end
    end
    return places
  end

  it("gives the same paths without shortcuts, and when every body is disturbed on every tick", function()
    for seed = 1, 4 do
      local game, slow, shaken = newGame(seed), newGame(seed, false), newGame(seed)
      for tick = 1, TICKS do
        local places = play(game, tick)
        Scene.near(play(slow, tick), places)
        Scene.near(play(shaken, tick, true), places)
      end
    end
  end)

  it("goes on exactly from a snapshot in a world with another history", function()
    local game, other = newGame(1), newGame(1)
    for tick = 1, TICKS do
      if tick % 10 == 1 then
        play(other, tick + 500)
        assert(other.world:restore(game.world:save()))
      end
      assert.same(play(game, tick), play(other, tick))
      assert.equal(game.world:save(), other.world:save())
    end
  end)
end)
