-- Properties other than those that wander.lua checks on every tick. Each takes a seed and raises on a fault.
local Arena = require("spec.properties.arena")
local wander = require("spec.properties.wander")

local properties = {}

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

local function check(isTrue, seed, format, ...)
  if not isTrue then
    error(("seed %d: " .. format):format(seed, ...), 0)
  end
end

local function footOf(arena, controller)
  return { arena:fromPoint(controller:getPosition()) }
end

local function run(arena, seconds, afterTick)
  for _ = 1, math.floor(seconds * 60) do
    arena.world:step(1 / 60)
    if afterTick then
      afterTick()
    end
  end
end

-- Walkers that have pushed in one direction until the room, or something in it, stopped them.
local function pushedToRest(seed)
  local arena, random = Arena.new(seed, {})
  local walkers = {}
  for i = 1, 6 do
    walkers[i] = wander.newWalker(arena, random, Arena.pick(random, { 2, 4, 10 }), true)
    walkers[i].heading = random(0, 2 * math.pi)
    wander.head(arena, walkers[i], walkers[i].heading)
  end
  run(arena, 12)
  return arena, walkers
end

-- A body may still be creeping along a wall, but it must be getting somewhere.
function properties.comesToRest(seed)
  local arena, walkers = pushedToRest(seed)
  for _, walker in ipairs(walkers) do
    walker.start, walker.path = footOf(arena, walker.character), 0
    walker.last = walker.start
  end
  run(arena, 2, function()
    for _, walker in ipairs(walkers) do
      local foot = footOf(arena, walker.character)
      walker.path, walker.last = walker.path + distance(foot, walker.last), foot
    end
  end)
  for i, walker in ipairs(walkers) do
    local progress = distance(walker.start, walker.last)
    check(walker.path <= 1e-5 + 5 * progress, seed, "walker %d jitters: %g m for %g m", i, walker.path, progress)
  end
end

function properties.getsOutAgain(seed)
  local arena, walkers = pushedToRest(seed)
  for _, walker in ipairs(walkers) do
    walker.start, walker.furthest = footOf(arena, walker.character), 0
  end
  for attempt = 0, 15 do
    for _, walker in ipairs(walkers) do
      wander.head(arena, walker, walker.heading + math.pi + attempt * 3 * math.pi / 4)
      walker.character:setAction("jump", attempt >= 8)
      walker.character:setAction("jump", false)
    end
    run(arena, 0.5, function()
      for _, walker in ipairs(walkers) do
        walker.furthest = math.max(walker.furthest, distance(walker.start, footOf(arena, walker.character)))
      end
    end)
  end
  for i, walker in ipairs(walkers) do
    check(walker.furthest > 0.3, seed, "walker %d is trapped: it got %g m", i, walker.furthest)
  end
end

-- Moves a body in each of two arenas alike, and calls `compare` after each move. Runs are short and start
-- afresh, since a path past round things magnifies any rounding without end.
local function inLockStep(seed, first, second, compare)
  local random = Arena.random(seed + 1)
  for attempt = 1, 25 do
    local body = Arena.randomBody(random)
    local x, y, z = first:freeSpot(random, body)
    local a = first.world:newController(first:settingsFor(body, x, y, z))
    local b = second.world:newController(second:settingsFor(body, x, y, z))
    a:setTracing(true)
    b:setTracing(true)
    local stride = Arena.pick(random, { 0.05, 0.3, 2 })
    local dx, dz = random(-stride, stride), random(-stride, stride)
    for move = 1, 8 do
      local dy = move == 1 and -5 or -0.1
      a:move(first:vector(dx, dy, dz))
      b:move(second:vector(dx, dy, dz))
      compare(a, b, ("run %d, move %d"):format(attempt, move))
    end
    a:destroy()
    b:destroy()
  end
end

local PATH_TOLERANCE = 1e-4

function properties.followsItsFrame(seed)
  local plain = Arena.new(seed, { frame = { unit = 1, origin = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 } } })
  local turned = Arena.new(seed, {})
  inLockStep(seed, plain, turned, function(a, b, where)
    local apart = distance(footOf(plain, a), footOf(turned, b))
    check(apart <= PATH_TOLERANCE, seed, "%s: the paths are %g m apart", where, apart)
    check(a:isGrounded() == b:isGrounded(), seed, "%s: only one is grounded", where)
  end)
end

local function lengthOf(arena, vector)
  return distance({ arena:fromVector(vector[1], vector[2], vector[3]) }, { 0, 0, 0 })
end

-- Which of two pieces that are met at once comes first is a tie, and may lead to another attempt at a step. So
-- sweeps are paired by their start and displacement, and the move as a whole must end alike.
function properties.needsNoShortcuts(seed)
  local fast, slow = Arena.new(seed, { shortcuts = true }), Arena.new(seed, { shortcuts = false })
  local compared = 0
  inLockStep(seed, fast, slow, function(a, b, where)
    local others = b:getTrace()
    for i, sweep in ipairs(a:getTrace()) do
      for _, other in ipairs(others) do
        if distance(sweep.from, other.from) + distance(sweep.displacement, other.displacement) < 1e-9 * fast.unit then
          local apart = math.abs(sweep.fraction - other.fraction) * lengthOf(fast, sweep.displacement)
          check(apart <= PATH_TOLERANCE, seed, "%s: sweep %d ends %g m apart", where, i, apart)
          compared = compared + 1
        end
      end
    end
    local apart = distance(footOf(fast, a), footOf(slow, b))
    check(apart <= PATH_TOLERANCE, seed, "%s: the moves end %g m apart", where, apart)
  end)
  check(compared > 150, seed, "only %d sweeps were compared", compared)
  check(slow.world:getStats().refills == 0, seed, "the cache was used")
end

-- The second world has never been stepped, so its caches are empty, and the third's are from elsewhere.
function properties.replaysExactly(seed)
  local function play(step, from, to)
    for tick = from, to do
      step(tick)
    end
  end
  local arena, _, step = wander.setUp(seed, {})
  play(step, 1, 70)
  local snapshot = arena.world:save()
  play(step, 71, 200)
  local wanted = arena.world:save()
  check(wanted ~= snapshot, seed, "nothing happened")
  local fresh, _, freshStep = wander.setUp(seed, {})
  for world, stepIt in pairs({ [fresh.world] = freshStep, [arena.world] = step }) do
    assert(world:restore(snapshot))
    play(stepIt, 71, 200)
    check(world:save() == wanted, seed, "the replay differs")
  end
end

return properties
