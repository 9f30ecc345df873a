local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

describe("an input buffer", function()
  it("gives inputs by tick, in whatever order they came, and repeats the last for one that is missing", function()
    local buffer = surefoot.newInputBuffer(4)
    assert.are.same({ nil, true }, { buffer:take(10) })
    assert.are.same({ true, true, false }, { buffer:put(13, "c"), buffer:put(11, "a"), buffer:put(11, "again") })
    assert.are.equal(3, buffer:getLead())
    assert.are.same(
      { { "a", false }, { "a", true }, { "c", false } },
      { { buffer:take(11) }, { buffer:take(12) }, { buffer:take(13) } }
    )
    assert.are.same(
      { { "c", true }, { "c", true }, -2 },
      { { buffer:take(14) }, { buffer:take(15) }, buffer:getLead() }
    )
  end)

  it("says how late the inputs are, though it keeps none of them", function()
    local buffer = surefoot.newInputBuffer(4)
    for tick = 10, 20 do
      buffer:take(tick)
      assert.same({ false, -3 }, { buffer:put(tick - 3, "late"), buffer:getLead() })
    end
  end)

  it("drops an input that is late, too early, or for no tick", function()
    local buffer = surefoot.newInputBuffer(4)
    buffer:take(10)
    for _, tick in ipairs({ 10, 15, 11.5, 0 / 0, math.huge, "11", {} }) do
      assert.is_false(buffer:put(tick, "input"))
    end
    assert.is_true(buffer:put(14, false))
    assert.error_matches(function()
      surefoot.newInputBuffer(0)
    end, "size must be")
  end)
end)

describe("a predictor", function()
  local LAG = 6
  local server, client, predictor, states, jumps

  -- The lift's place is a function of the tick.
  local function liftAt(tick)
    return 0.02 * tick, -0.5 + 0.3 * math.sin(tick / 9), 0
  end

  local function newSide()
    local scene = Scene.new()
    local side = { lift = scene:kinematic({ 30, 1, 30 }, { liftAt(0) }), hero = scene:character({ 0, 0, 0 }) }
    function side.play(input, tick)
      side.hero:setMove(input.x, 0, 0)
      side.hero:setAction("jump", input.jump)
      side.lift:moveTo(liftAt(tick))
      if side == server then
        scene:ticks(1)
      else
        side.lift:step(scene.dt)
        side.hero:step(scene.dt)
      end
    end
    return side
  end

  local function inputAt(tick)
    return { x = math.sin(tick / 20), jump = tick % 80 == 10 }
  end

  -- Returns the sum of the corrections.
  local function playTo(last)
    local total = 0
    for tick = predictor:getTick() + 1, last do
      assert.are.equal(tick, predictor:predict(inputAt(tick)))
      server.play(inputAt(tick), tick)
      states[tick] = server.hero:saveState()
      total = total + (tick > LAG and assert(predictor:reconcile(tick - LAG, states[tick - LAG])) or 0)
    end
    return total
  end

  before_each(function()
    server, client, states, jumps = newSide(), newSide(), {}, 0
    local function goBack(tick)
      client.lift:teleport(liftAt(tick))
    end
    predictor = surefoot.newPredictor(client.hero, { play = client.play, goBack = goBack, size = 16, smoothing = 10 })
    server.play({ x = 0 }, 0)
    assert(predictor:reconcile(0, server.hero:saveState()))
    predictor:update(100)
    client.hero:setCallback("event", function(_, name)
      jumps = jumps + (name == "jump" and 1 or 0)
    end)
  end)

  it("needs no correction on a moving platform, and sends each event once", function()
    assert.are.same({ 0, 3 }, { playTo(200), jumps })
    assert.are.same({ 195, 200 }, { predictor:getPending() })
    assert.are.same({ inputAt(195) }, { predictor:getInput(195), predictor:getInput(194) })
  end)

  it("corrects by what only the server knew, and hides that as exp(-smoothing * t)", function()
    playTo(2)
    server.hero:move(0, 0, 0.5)
    Scene.near(0.5, playTo(9))
    Scene.near({ server.hero:getPosition() }, { client.hero:getPosition() }, 0)
    predictor:update(0.1)
    Scene.near({ 0, 0, -0.5 * math.exp(-1) }, { predictor:getOffset() })
  end)

  it("shows a long correction at once", function()
    playTo(2)
    server.hero:move(0, 0, 3)
    Scene.near(3, playTo(9))
    Scene.near({ 0, 0, 0 }, { predictor:getOffset() })
  end)

  it("ignores an old state, refuses a bad one, and jumps ahead to a newer one", function()
    playTo(30)
    local before = client.hero:saveState()
    assert.are.equal(0, predictor:reconcile(3, states[3]))
    assert.matches("cannot load", (select(2, predictor:reconcile(29, "junk"))))
    assert.matches("whole number", (select(2, predictor:reconcile(0 / 0, states[3]))))
    assert.is_true(client.hero:saveState() == before)
    for _ = 1, 20 do
      predictor:predict(inputAt(1))
    end
    assert.matches("older than", (select(2, predictor:reconcile(30, states[30]))))
    assert(predictor:reconcile(100, states[30]))
    assert.are.same({ 101, 100 }, { predictor:getPending() })
  end)

  it("says when it replays, and is whole again after an error in a replay", function()
    local seen = {}
    predictor = surefoot.newPredictor(client.hero, {
      play = function(input)
        table.insert(seen, predictor:isReplaying())
        assert(not (input == "bad" and predictor:isReplaying()), "on purpose")
      end,
    })
    predictor:predict("bad")
    assert.error_matches(function()
      predictor:reconcile(0, server.hero:saveState())
    end, "on purpose")
    predictor:predict("good")
    assert.are.same({ false, true, false }, seen)
  end)

  it("names a wrong option", function()
    for pattern, options in pairs({ ["play must be"] = {}, ['"goBack"'] = { play = print, goback = print } }) do
      assert.error_matches(function()
        surefoot.newPredictor(client.hero, options)
      end, pattern)
    end
  end)
end)
