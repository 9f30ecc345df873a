-- Characters wander through a random arena that has props in it. The oracle checks both on every tick.
local Arena = require("spec.properties.arena")
local energy = require("spec.properties.energy")
local oracle = require("spec.properties.oracle")
local props = require("spec.properties.props")
local support = require("spec.properties.support")
local wander = require("spec.properties.wander")

local check, GAP_TOLERANCE = wander.check, wander.GAP_TOLERANCE

local amongProps = {}

local PROP_COUNT = 12
-- In metres per second. A walker kicks litter along at its own speed.
local TOP_WALKER_SPEED = 30
-- A straight line in the frame of a prop says nothing if the prop turned more radians than this in the tick.
local MAX_CROSSING_TURN = 0.1

local function length(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

-- ---- Walkers ----

-- A ball around the walker, and how far that ball has gone in this tick and the last.
local function placeBall(arena, walker)
  local ball, body = walker.ball, walker.body
  local x, y, z = arena:fromPoint(walker.character:getPosition())
  local distance = length(x - walker.x, y - walker.y, z - walker.z)
  ball.x, ball.y, ball.z = x, y + body.skin + body.height / 2, z
  ball.reach = length(body.radius, body.height / 2, body.radius) + body.skin + GAP_TOLERANCE
  -- A step goes up, along and down again. The walker pushes what it meets up there.
  distance = distance + (energy.hasStepped(walker) and body.stepHeight or 0)
  ball.travel = distance + (walker.lastDistance or 0) + (walker.speed or 0) / arena.unit * arena.dt
  walker.lastDistance = distance
end

local function findNearProps(walker, all)
  local near, ground, count = walker.nearProps, walker.character:getGround(), 0
  walker.standsOnProp = false
  for _, prop in ipairs(all) do
    if energy.mayTouch(walker.ball, prop) then
      count = count + 1
      near[count] = prop
    end
    walker.standsOnProp = walker.standsOnProp or prop.collider == ground
  end
  for i = #near, count + 1, -1 do
    near[i] = nil
  end
  walker.isAmongProps = count > 0
end

-- For jumps.lua, props are movers. A rider also has momentum of its own, which energy.lua checks.
local function findPropTravel(arena, walker)
  local speed = walker.standsOnProp and length(walker.character:getGroundVelocity()) / arena.unit or 0
  walker.propTravel = (walker.rideSpeed or 0) * arena.dt
  walker.rideSpeed = walker.standsOnProp and speed + Arena.GRAVITY * arena.dt or 0
  for _, prop in ipairs(walker.nearProps) do
    walker.propTravel = walker.propTravel + prop.travel + prop.turn * (prop.reach + 2 * walker.ball.reach)
  end
end

local function isInCrowd(walker, walkers)
  for _, other in ipairs(walkers) do
    if other ~= walker and energy.mayTouch(walker.ball, other.ball) then
      return true
    end
  end
  return false
end

-- The manual lets a prop sink halfway into the skin, or a hundredth of the radius deep if that is more.
local function checkAgainstProps(arena, walker)
  local body, ball = walker.body, walker.ball
  local least = body.skin - math.max(body.skin / 2, body.radius / 100) - GAP_TOLERANCE
  local isOnProp = walker.standsOnProp and body.shape ~= "box"
  -- A flat foot may be a radius from where the capsule would touch its ground, which may be sloped.
  local rimRadii = walker.character:getFlatFoot() and math.sqrt(2 + 2 * math.sin(body.maxSlope)) - 1 or 0
  local rim = rimRadii * (body.radius + body.skin)
  local most = body.skin + rim + GAP_TOLERANCE
  local gap, lift = isOnProp and most or least, body.skin + body.height / 2
  for _, prop in ipairs(walker.nearProps) do
    for _, solid in ipairs(props.solidsOf(arena, prop)) do
      gap = oracle.gap(solid, body, gap, ball.x, ball.y, ball.z)
      check(gap >= least, "the gap to %s is %.9g, for a skin of %.9g", prop.name, gap, body.skin)
      local hasTurned = math.max(prop.turn, prop.poseTurn) >= MAX_CROSSING_TURN
      if walker.wasFree and not hasTurned and ball.travel + prop.travel > body.radius then
        check(not wander.hasCrossed(arena, walker, solid, lift, ball.x, ball.y - lift, ball.z), "it has crossed a prop")
      end
    end
  end
  local isHeld = not isOnProp or gap < most or arena:gap(body, most, ball.x, ball.y - lift, ball.z) < most
  check(isHeld, "it hovers on a prop")
end

-- ---- The whole tick ----

local function checkAll(arena, all, walkers, progress)
  for i, prop in ipairs(all) do
    progress.prop = i
    props.read(arena, prop)
    local isInside = math.max(math.abs(prop.x), math.abs(prop.z)) < Arena.HALF and prop.y > 0 and prop.y < Arena.HEIGHT
    check(isInside, "it has left the room")
  end
  progress.prop = support.findFloating(arena, all, walkers)
  check(not progress.prop, "it sleeps with nothing to hold it up")
  for _, walker in ipairs(walkers) do
    placeBall(arena, walker)
    findNearProps(walker, all)
    findPropTravel(arena, walker)
  end
  for i, walker in ipairs(walkers) do
    progress.walker, walker.isInCrowd = i, arena.isCrowded and isInCrowd(walker, walkers)
    if walker.character:getStatus() == "free" then
      checkAgainstProps(arena, walker)
    end
  end
  energy.check(arena, all, walkers, progress)
  wander.checkAll(arena, walkers, progress)
end

local function prepareWalker(arena, walker)
  walker.character:setMass(energy.WALKER_MASS)
  walker.character:setPushForce(energy.PUSH_FORCE * arena.unit)
  walker.character:addPolicy(energy.newSpy(arena, walker), { before = "slope" })
  walker.ball, walker.nearProps = {}, {}
  placeBall(arena, walker)
end

-- Two of the walkers stand still for long enough that props fall asleep on them.
local function holdStill(walkers, seconds)
  for i = 1, 2 do
    if seconds % 8 < 2 + 2 * i then
      walkers[i].character:setMove(0, 0, 0)
      walkers[i].character:setAction("jump", false)
    end
  end
end

-- Returns an arena, its walkers, its props, and `step(tick)`.
function amongProps.setUp(seed)
  local options = { topSpeed = TOP_WALKER_SPEED }
  local arena, walkers, step = wander.setUp(seed, options)
  local random, all, taken = Arena.random(seed + 1000003), {}, {}
  for i, walker in ipairs(walkers) do
    prepareWalker(arena, walker)
    taken[i] = walker.ball
  end
  while #all < PROP_COUNT do
    local prop = props.new(arena, random, taken)
    all[#all + 1], taken[#taken + 1] = prop, prop
  end
  function options.afterInput(tick)
    holdStill(walkers, tick * arena.dt)
  end
  return arena, walkers, all, step
end

-- As wander.run. `onTick(tick, arena, walkers, props)` is called after each step, before the checks.
function amongProps.run(seed, ticks, onTick)
  local arena, walkers, all, step = amongProps.setUp(seed)
  local progress, free = {}, 0
  for tick = 1, ticks do
    step(tick)
    if onTick then
      onTick(tick, arena, walkers, all)
    end
    local ok, message = pcall(checkAll, arena, all, walkers, progress)
    if not ok then
      local prop = all[progress.prop]
      local subject = prop and ("prop %d, %s"):format(progress.prop, prop.name) or ("walker %d"):format(progress.walker)
      arena.world:destroy()
      error(("seed %d, tick %d, %s: %s"):format(seed, tick, subject, message), 0)
    end
    for _, walker in ipairs(walkers) do
      free = free + (walker.wasFree and 1 or 0)
    end
  end
  arena.world:destroy()
  return ticks * #walkers, free
end

return amongProps
