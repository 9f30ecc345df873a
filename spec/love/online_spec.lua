-- The online example: a server and clients in real LÖVE, over ENet on loopback, with a bad link between them.
local Match = require("spec.love.online.match")
local Playfield = require("spec.support.playfield")

local BAD_LINK = { delay = 4, jitter = 3, loss = 0.1 }
local CUT = { delay = 0, jitter = 0, loss = 1 }
local RADIUS, WALK_SPEED, SMOOTHING = 0.4, 5, 12
local WANTED_LEAD, TIMEOUT_TICKS = 4, 300

local function towards(view, x, z)
  local dx, dz = x - view.x, z - view.z
  local scale = 1 / math.max(math.sqrt(dx * dx + dz * dz), 0.5)
  return { x = dx * scale, z = dz * scale }
end

local function goTo(x, z)
  return function(view)
    return towards(view, x, z)
  end
end

-- Runs and jumps between random places within 1.5 m of a point, along each axis.
local function wander(seed, middleX, middleZ)
  local random, frame, x, z = Playfield.random(seed), 0, 0, 0
  return function(view)
    if frame % 20 == 0 then
      x, z = middleX + random(-1.5, 1.5), middleZ + random(-1.5, 1.5)
    end
    frame = frame + 1
    local controls = towards(view, x, z)
    controls.jump = frame % 70 < 5
    return controls
  end
end

-- Runs up and down along Z.
local function patrol(x, reach)
  local goal = reach
  return function(view)
    goal = math.abs(view.z) > reach and (view.z > 0 and -reach or reach) or goal
    return towards(view, x, 2 * goal)
  end
end

local function aimAt(from, to)
  return math.atan2(to.z - from.z, to.x - from.x)
end

describe("the online example #love", function()
  local match

  before_each(function()
    match = Match.new()
    match:start(BAD_LINK)
  end)

  after_each(function()
    match:stop()
  end)

  -- Most states must have had no cause for a correction, or finding none would say little.
  local function assertNoCorrectionWithoutCause(client, first)
    local counts = match:judge(client, first)
    assert.equal(0, counts.uncaused)
    assert.is_true(counts.calm > counts.states / 2)
    return counts
  end

  it("has no correction without a cause, while players with wrong clocks come, collide, shoot and go", function()
    local ann, ben = match:join({ clockRate = 0.98 }), match:join({ clockRate = 1.02 })
    ann.script, ben.script = wander(1, -5, -2), wander(2, -10, 4.5) -- Ben is on the steps.
    match:run(300)
    local late, roam = match:join(), wander(3, -5, 3)
    late.script = function(view)
      local controls = roam(view)
      controls.fire, controls.aim = match.tick % 90 == 0, view.others[ben.id] and aimAt(view, view.others[ben.id])
      return controls
    end
    match:run(300)
    assert.is_truthy(ann.view.others[late.id] and late.view.others[ann.id] and late.view.others[ben.id])
    ann.script, ben.script = wander(4, -8, 0), wander(5, -8, 0)
    match:run(300)
    ben:call("quit")
    ben:kill()
    ann.script = goTo(-8, 20) -- She falls off the island, and starts again.
    assert(match:run(240, function()
      return match.players[ann.id].y < -10
    end))
    match:run(30)
    assert.near(0, match.players[ann.id].y, 1e-6)
    assert.same({}, { match.players[ben.id], ann.view.others[ben.id], late.view.others[ben.id] })

    for _, client in ipairs({ ann, ben, late }) do
      assertNoCorrectionWithoutCause(client)
      assert.is_true(client.link.lost > 20 and client.link.reordered > 20)
    end
    assert.is_true(match:judge(ann, 600, { "guess", "hit" }).uncaused > 0) -- Others did get in her way.
    assert.is_true(match:judge(ben, 300, { "guess", "near" }).uncaused > 0) -- He was hit.
    -- A clock that is 2% slow would lose 20 ticks in this time, and one that is fast would gain as many.
    assert.is_true(match:count(ann, "guess", 100) < 10)
    for _, client in ipairs({ ann, ben }) do
      local sum = 0
      for tick = 601, 900 do
        sum = sum + match.ticks[tick][client.id].lead
      end
      assert.near(WANTED_LEAD, sum / 300, 1.5)
    end
    -- Each way takes the delay and some of the jitter. The server reads a packet in the next frame.
    assert.near((2 * BAD_LINK.delay + BAD_LINK.jitter + 1) / 60, ann.view.ping, 2 / 60)
  end)

  it("corrects a player whose inputs the server had to guess, and hides the jump", function()
    local ann = match:join()
    ann.script = goTo(-5, 5)
    match:run(80)
    local first, corrections, drawnBefore = match.tick, ann.view.corrections, nil
    ann.script, ann.uplink = nil, CUT -- She stops, but the server guesses that she runs on.
    assert(match:run(30, function()
      if ann.view.corrections > corrections then
        return true
      end
      drawnBefore = ann.view.z
    end))
    local correction = 0
    for _, state in ipairs(ann.view.states) do
      correction = correction + state.distance
    end
    assert.is_true(correction > WALK_SPEED / 60)
    assert.near(correction * (1 - math.exp(-SMOOTHING / 60)), ann.view.z - drawnBefore, 1e-3)
    ann.uplink = nil
    match:run(120)
    assert.is_true(assertNoCorrectionWithoutCause(ann, first).caused > 0)
    assert.is_true(match:judge(ann, first, { "near", "hit" }).uncaused > 0)
    assert.near(match.players[ann.id].z, ann.view.z, 1e-6)
  end)

  it("carries a rider on the ferry with no correction, and others see the rider stay on it", function()
    local ann, ben = match:join(), match:join()
    ann.script = goTo(-2.8, 0)
    match:run(430)
    ann.script = function(view)
      return towards(view, view.ferry[1], 0)
    end
    match:run(70)
    ann.script = nil
    match:run(40)
    local first, offset = match.tick, ann.view.x - ann.view.ferry[1]
    match:run(120, function()
      assert.equal("ferry", match.players[ann.id].ground)
      assert.near(offset, ben.view.others[ann.id].x - ben.view.ferry[1], 0.005)
    end)
    ann.script = function()
      return { jump = true }
    end
    match:run(60)
    ann.script = goTo(8, 0)
    match:run(90)
    assert.equal("east island", match.players[ann.id].ground)
    local counts = match:judge(ann, first - 110, {})
    assert.is_true(counts.states > 100)
    assert.equal(0, counts.uncaused)
  end)

  describe("with a target that runs across the line of fire,", function()
    local shooter, target

    before_each(function()
      target, shooter = match:join(), match:join()
      target.script, shooter.script = patrol(-5, 4), goTo(-10, 0)
      match:run(150)
    end)

    local function waitUntilSeenAt(z)
      local before = math.huge
      assert(match:run(400, function()
        local now, wasBefore = shooter.view.others[target.id].z, before < z
        before = now
        return wasBefore and now >= z
      end))
    end

    -- Returns whether it hit, and by how far the ray passed the middle of the target as the server had it then.
    local function shoot(point)
      shooter.script = function(view)
        return { fire = true, aim = aimAt(view, point) }
      end
      match:run(2)
      shooter.script = nil
      assert(match:run(60, function()
        return match.players[shooter.id].fired
      end))
      local from, to = match.players[shooter.id], match.players[target.id]
      return to.hit == true, math.abs((to.z - from.z) * math.cos(from.aim) - (to.x - from.x) * math.sin(from.aim))
    end

    it("draws the target at a steady speed, though states are few, late and lost", function()
      waitUntilSeenAt(-2)
      local before = shooter.view.others[target.id].z
      match:run(45, function()
        local now = shooter.view.others[target.id].z
        assert.near(WALK_SPEED / 60, now - before, 0.25 * WALK_SPEED / 60)
        before = now
      end)
    end)

    it("hits where the shooter saw the target, and not where the target is", function()
      waitUntilSeenAt(-1)
      local seen = shooter.view.others[target.id]
      local isHit, passedBy = shoot(seen)
      assert.is_true(isHit and passedBy > 3 * RADIUS)
      local lead = match.players[target.id].z - seen.z
      match:run(20)
      assert.equal(1, match.players[shooter.id].score)
      assert.equal(target.id, target.view.shots[shooter.id].target)

      match:run(60)
      waitUntilSeenAt(-1)
      seen = shooter.view.others[target.id]
      isHit, passedBy = shoot({ x = seen.x, z = seen.z + lead })
      assert.is_true(not isHit and passedBy < RADIUS)
    end)

    it("does not look back further than half a second", function()
      shooter.uplink = { delay = 30, jitter = 0, loss = 0 }
      match:run(150)
      waitUntilSeenAt(-2)
      assert.is_false((shoot(shooter.view.others[target.id])))
    end)
  end)

  it("drops junk, and plays on", function()
    local ann, ben, random = match:join(), match:join(), Playfield.random(7)
    ann.script = wander(1, -5, 2)
    match:run(60)
    local function noise(length)
      return (("."):rep(length):gsub(".", function()
        return string.char(math.floor(random(0, 256)))
      end))
    end
    -- These are for the next ticks that the server lacks. A good input would move Ben.
    local function inputs(count, body)
      local tick = match.tick + 20
      return "I" .. string.char(tick % 256, math.floor(tick / 256), 0, 0, count) .. body
    end
    local GOOD, start, first = "\100\0\0\0\0\0\0\0", match.players[ben.id], match.tick
    for _ = 1, 40 do
      for _, packet in ipairs({
        "",
        "I",
        "os.exit(1)",
        inputs(2, GOOD),
        inputs(1, GOOD .. "\0"),
        inputs(13, GOOD:rep(13)),
        inputs(1, "\101" .. GOOD:sub(2)),
        inputs(1, "\100\0\0\0\2\0\0\0"),
        "I\0\0\0\100\1" .. GOOD,
        "I" .. noise(math.floor(random(0, 100))),
        "S" .. noise(math.floor(random(0, 300))),
        "F" .. noise(15),
      }) do
        ben:call("inject", packet)
        match.server:call("inject", packet)
      end
      match.server:call("sendDatagram", { port = match.port, bytes = noise(match.tick % 8 == 0 and 5000 or 40) })
      match.server:call("fail", "Error during service") -- Some builds of ENet do this for the long datagram.
      match:run(1)
    end
    match:run(40)
    assert.same({ start.x, start.z }, { match.players[ben.id].x, match.players[ben.id].z })
    assert.is_true(match.players[ben.id].lead < 10)
    assertNoCorrectionWithoutCause(ann, first)
    ben:call("inject", inputs(1, GOOD))
    match.server:call("inject", "S\0\0\1\0\1\0\0\4\0junk\0") -- The state in it is bad.
    match:run(1)
    assert.matches("cannot load", ann.view.states[#ann.view.states].refusal)
    match:run(30)
    assert.near(match.tick, ann.states[#ann.states].tick, 15)
    assert.is_true(match.players[ben.id].x > start.x)
  end)

  it("drops a player who has crashed or cannot be heard, but waits for one whose machine pauses", function()
    local crashed, unheard, paused = match:join(), match:join(), match:join()
    match:run(60)
    crashed:kill()
    unheard.uplink, paused.isFrozen, paused.script = CUT, true, wander(1, -5, 2)
    match:run(120)
    paused.isFrozen, paused.stall = false, 2
    match:run(TIMEOUT_TICKS - 130)
    assert.is_truthy(match.players[crashed.id] and match.players[unheard.id])
    match:run(50)
    assert.same({}, { match.players[crashed.id], match.players[unheard.id], next(paused.view.others) })
    assert.matches("did not hear from you", unheard.view.ending)
    assert.is_true(match:count(paused, "guess", 220) < 3 and match.ticks[240][paused.id].lead < 20)
    assertNoCorrectionWithoutCause(paused, 220)

    match.link, paused.uplink = CUT, BAD_LINK
    match:run(TIMEOUT_TICKS + 10)
    assert.matches("no answer", paused.view.ending)
  end)

  it("turns away another version and a ninth player, and tells the others when it stops", function()
    local stranger, clients = match:join({ version = 99 }), {}
    for index = 1, 9 do
      clients[index] = match:join()
    end
    match:run(15)
    assert.matches("another version", stranger.view.ending)
    assert.matches("full", clients[9].view.ending)
    assert.equal(8, clients[8].id)
    match.server:call("quit")
    match:runClient(clients[1])
    assert.matches("stopped", clients[1].view.ending)
  end)

  it("is played with the keyboard and the mouse, and shows the players and its numbers", function()
    local ann, ben = match:join({ hasWindow = true }), match:join()
    ben.script = goTo(-9, 2)
    match:run(60)
    local start = ann.view
    ann.script = function()
      return { d = match.tick < 80, s = match.tick < 100 }
    end
    match:run(90)
    assert.is_true(ann.view.x > start.x + 1 and ann.view.z > start.z + 1)
    ann.script = function()
      return { fire = true, pointAt = { -9, 1.2, 2 } }
    end
    match:run(36)
    local other = ann.view.others[ben.id]
    local seen = ann:call("look", { { ann.view.x, 0.6, ann.view.z }, { other.x, other.y + 0.6, other.z } })
    assert.is_true(seen[1][1] > 3 * seen[1][3] and seen[2][3] > 3 * seen[2][1]) -- She is orange, and he is blue.
    for _, wanted in ipairs({ "Ping: %d+ ms", "Corrections: %d", "You: 1", "Player 2: 0", "Space: jump" }) do
      assert.matches(wanted, seen.text)
    end
  end)

  it("says what is wrong with its options, and that a port is in use", function()
    for arguments, wanted in pairs({
      ["--server --port 65536"] = "--port takes",
      ["--server --port 0x10"] = "--port takes",
      ["--join --port 0"] = "give the port",
      ["--server --host 127.0.0.1:80"] = "--host takes",
      ["--server --host"] = "--host takes",
      ["--server --fly"] = "there is no option --fly",
      ["--server --join"] = "either",
      ["--server --port " .. match.port] = "in use",
    }) do
      local process = match:launch("server", arguments)
      assert.error_matches(function()
        process:call("load", 0)
      end, wanted, 1, true)
    end
  end)
end)
