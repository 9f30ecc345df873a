-- Random worlds with props in them. A failure names its seed; `scripts/soak --props --seed N` runs from there.
local amongProps = require("spec.properties.among_props")
local oracle = require("spec.properties.oracle")

-- A world at 60 Hz with no movers, whose first walker is a capsule with a skin of 2 cm.
local SEED = 7

-- `spoil(tick, arena, walkers, props)` is called after each step. The checks must then fail with this message.
local function assertCaught(message, spoil)
  assert.error_matches(function()
    amongProps.run(SEED, 4, spoil)
  end, message)
end

-- Puts a prop at rest in a top corner of the room, and makes the oracle forget where it came from.
local function isolate(arena, prop)
  prop.collider:teleport(arena:point(6.5, 8.5, 6.5))
  prop.collider:setVelocity(0, 0, 0)
  prop.collider:setAngularVelocity(0, 0, 0)
  prop.x, prop.y, prop.z, prop.speed, prop.energy = 6.5, 8.5, 6.5, 0, prop.mass * arena.GRAVITY * 8.5
end

describe("the oracle for props", function()
  it("catches a prop that has left the room", function()
    assertCaught("prop 1, .*: it has left the room", function(_, arena, _, props)
      props[1].collider:teleport(arena:point(0, -0.1, 0))
    end)
  end)

  for _, method in ipairs({ "setVelocity", "setAngularVelocity" }) do
    it("catches a prop that gets energy from " .. method, function()
      assertCaught("tick 3, prop 1, .*J from nowhere", function(tick, arena, _, props)
        if tick == 1 then
          isolate(arena, props[1])
          props[1].collider:setVelocity(arena:vector(0, -0.01, 0))
        elseif tick == 3 then
          props[1].collider[method](props[1].collider, 200, 0, 0)
        end
      end)
    end)
  end

  it("catches a prop that sleeps in the air", function()
    assertCaught("prop 1, .*: it sleeps with nothing to hold it up", function(_, arena, _, props)
      isolate(arena, props[1])
      props[1].collider:setEnabled(false)
    end)
  end)

  it("catches two props that sleep in the air on each other", function()
    assertCaught("it sleeps with nothing to hold it up", function(_, arena, _, props)
      props[2].solids, props[2].reach = { oracle.solid({ oracle.round(0.1, 0.2) }) }, 0.1
      props[2].solids[1].offset, props[2].solids[1].ownTurn = { 0, 0, 0 }, { 0, 0, 0, 1 }
      for i = 1, 2 do
        isolate(arena, props[i])
        props[i].collider:setEnabled(false)
      end
    end)
  end)

  -- Puts a prop that touches nothing at this offset from the first walker's centre.
  local function haunt(arena, walkers, prop, x)
    local body = walkers[1].body
    local wx, wy, wz = arena:fromPoint(walkers[1].character:getPosition())
    prop.collider:setMask(0)
    prop.collider:teleport(arena:point(wx + x, wy + body.skin + body.height / 2, wz))
    prop.energy = math.huge
  end

  it("catches a walker that a prop has sunk into", function()
    assertCaught("walker 1: the gap to a .* is", function(_, arena, walkers, props)
      haunt(arena, walkers, props[1], walkers[1].body.radius)
    end)
  end)

  it("catches a walker that a prop has passed through", function()
    assertCaught("tick 3, walker 1: it has crossed a prop", function(tick, arena, walkers, props)
      haunt(arena, walkers, props[1], (tick < 3 and -1 or 1) * (walkers[1].body.radius + props[1].reach + 0.2))
      props[1].collider:setVelocity(0, 0, 0)
      props[1].collider:setAngularVelocity(0, 0, 0)
    end)
  end)

  it("catches a walker whose ground is a prop that it does not touch", function()
    assertCaught("walker 1: it hovers on a prop", function(_, _, walkers, props)
      local character = walkers[1].character
      local liar = {
        getGround = function()
          return props[1].collider
        end,
      }
      walkers[1].character = setmetatable(liar, {
        __index = function(_, method)
          return function(_, ...)
            return character[method](character, ...)
          end
        end,
      })
    end)
  end)

  it("catches a walker that gets more energy from props than they had", function()
    assertCaught("walker 1: it has gained .* J from props that had", function(tick, arena, walkers, props)
      haunt(arena, walkers, props[1], walkers[1].body.radius + 0.2)
      if tick == 3 then
        local function throw(_, m)
          m.vx = m.vx + 100 * arena.unit
        end
        walkers[1].character:addPolicy({ name = "throw", tick = throw }, { before = "speedSpy" })
      end
    end)
  end)

  it("still catches what it catches without props", function()
    assertCaught("walker 1: .* of its motion is in no displacement", function(_, _, walkers)
      walkers[1].x = walkers[1].x + 0.001
    end)
  end)
end)

describe("in random worlds with props", function()
  -- The second world has never been stepped, and the first has run on. Neither may remember anything.
  it("replays from one snapshot agree", function()
    local function play(step, from, to)
      for tick = from, to do
        step(tick)
      end
    end
    for seed = 1, 3 do
      local used, _, _, usedStep = amongProps.setUp(seed)
      local fresh, _, _, freshStep = amongProps.setUp(seed)
      play(usedStep, 1, 120)
      local snapshot = used.world:save()
      play(usedStep, 121, 200)
      for world, step in pairs({ [used.world] = usedStep, [fresh.world] = freshStep }) do
        assert(world:restore(snapshot))
        play(step, 121, 200)
      end
      assert(used.world:save() == fresh.world:save(), "the replays differ for seed " .. seed)
    end
  end)

  it("litter that rattles between a runner and the level does not stop in the air", function()
    amongProps.run(397, 60)
  end)

  it(
    "nothing leaves the room, gains energy from nowhere or sleeps unsupported, and bodies keep their promises",
    function()
      local checked, free = 0, 0
      for seed = 1, 5 do
        local ticks, freeTicks = amongProps.run(seed, 150)
        checked, free = checked + ticks, free + freeTicks
      end
      assert.is_true(free > 0.9 * checked)
    end
  )
end)
