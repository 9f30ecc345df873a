-- Characters wander through a random arena, and the oracle checks each of their ticks.
local Arena = require("spec.properties.arena")
local crossing = require("spec.properties.crossing")
local jumps = require("spec.properties.jumps")
local oracle = require("spec.properties.oracle")
local surefoot = require("surefoot")

local pick, sqrt = Arena.pick, math.sqrt

local wander = {}

-- In metres, whatever the arena's unit.
local GAP_TOLERANCE, SUM_TOLERANCE = 1e-4, 1e-8
-- No mover travels further than this in a tick, in metres.
local MOVER_TRAVEL = 2

local function length(x, y, z)
  return sqrt(x * x + y * y + z * z)
end

local function check(isTrue, format, ...)
  if not isTrue then
    error(format:format(...), 0)
  end
end

-- The last policy, to note the displacement and the speed that the others request.
local function spy(walker)
  return {
    name = "spy",
    tick = function(_, m, _, dt)
      walker.requestX, walker.requestY, walker.requestZ =
        (m.vx + m.ax * dt / 2) * dt, (m.vy + m.ay * dt / 2) * dt, (m.vz + m.az * dt / 2) * dt
      walker.speed = length(m.vx + m.ax * dt + m.dvx, m.vy + m.ay * dt + m.dvy, m.vz + m.az * dt + m.dvz)
    end,
  }
end

-- These have dice of their own, so that they do not change the rest of a seed's world.
local function switchOnExtras(walker)
  local c, dice = walker.character, Arena.random(math.floor(1e6 * walker.y))
  c:setFlatFoot(dice() < 0.15)
  c:setStepInAir(dice() < 0.15)
  c:getPolicy("slope").launch = pick(dice, { 1, 1, 0, dice() })
  c:getPolicy("slope").deflect = dice() < 0.25
end

function wander.newWalker(arena, random, speed, isAlone)
  local body, unit = Arena.randomBody(random), arena.unit
  local walker = { body = body }
  walker.x, walker.y, walker.z = arena:freeSpot(random, body)
  local settings = arena:settingsFor(body, walker.x, walker.y, walker.z)
  local acceleration = pick(random, { math.huge, 10 * speed * unit })
  settings.policies = surefoot.presets.default({
    walk = {
      speed = speed * unit,
      acceleration = acceleration,
      braking = acceleration,
      airControl = pick(random, { 1, 0.3 }),
    },
    slope = { steep = pick(random, { "slide", "slide", "block" }), keepSpeed = random() < 0.8 },
    jump = { height = unit, cut = 1 },
    gravity = { rise = 1, fall = 1, maxFallSpeed = 50 * unit },
  })
  table.insert(settings.policies, spy(walker))
  settings.layer, settings.mask = 2, isAlone and 1 or 3
  walker.character = arena.world:newCharacter(settings)
  walker.character:setTracing(true)
  switchOnExtras(walker)
  return walker
end

function wander.head(arena, walker, heading)
  walker.character:setMove(arena:direction(math.cos(heading), 0, math.sin(heading)))
end

-- The static pieces near a walker are listed again when it has gone this far.
local NEIGHBOURHOOD = 0.4

local function refreshNeighbours(arena, walker, x, y, z)
  local body, anchor = walker.body, walker.anchor
  if anchor and length(x - anchor[1], y - anchor[2], z - anchor[3]) < NEIGHBOURHOOD then
    return
  end
  walker.anchor, walker.solids, walker.pieces = { x, y, z }, {}, {}
  local rim = walker.character:getFlatFoot() and body.radius + body.skin or 0
  local reach = NEIGHBOURHOOD + body.skin + rim + GAP_TOLERANCE
  for _, solid in ipairs(arena.solids) do
    local p = solid.position
    local isNear = length(x - p[1], y - p[2], z - p[3]) < solid.reach + body.height + 1.5 * body.radius + reach
    local pieces = isNear and not solid.entry.swing and oracle.piecesNear(solid, body, reach, x, y, z)
    if solid.entry.swing or (pieces and #pieces > 0) then
      walker.solids[#walker.solids + 1], walker.pieces[#walker.solids + 1] = solid, pieces
    end
  end
end

local function gapUpTo(walker, limit, only, x, y, z)
  for i, solid in ipairs(walker.solids) do
    if not only or solid.entry.collider == only then
      limit = oracle.gap(solid, walker.body, limit, x, y, z, walker.pieces[i])
    end
  end
  return limit
end

local function checkGap(arena, walker, x, y, z)
  local skin, ground = walker.body.skin, walker.character:getGround()
  y = y + skin + walker.body.height / 2
  refreshNeighbours(arena, walker, x, y, z)
  local gap = gapUpTo(walker, skin - GAP_TOLERANCE, nil, x, y, z)
  check(gap >= skin - GAP_TOLERANCE, "the gap is %.9g, for a skin of %.9g", gap, skin)
  -- The oracle's distance from a box to a cylinder is only an upper bound.
  if ground and walker.body.shape ~= "box" and not walker.standsOnProp then
    -- A flat foot may be a radius from where the capsule would touch its ground, which may be sloped.
    local rimRadii = walker.character:getFlatFoot() and sqrt(2 + 2 * math.sin(walker.body.maxSlope)) - 1 or 0
    local rim = rimRadii * (walker.body.radius + skin)
    local most = skin + rim + GAP_TOLERANCE
    check(gapUpTo(walker, most, ground, x, y, z) < most or gapUpTo(walker, most, nil, x, y, z) < most, "it hovers")
  end
end

-- The sweeps in a walker's trace, as lines that its centre, `lift` above the foot, may have followed.
local function listSweeps(arena, walker, lift)
  local sweeps = {}
  for i, sweep in ipairs(walker.character:getTrace()) do
    local x, y, z = arena:fromPoint(sweep.from[1], sweep.from[2], sweep.from[3])
    local dx, dy, dz = arena:fromVector(sweep.displacement[1], sweep.displacement[2], sweep.displacement[3])
    local fraction = sweep.fraction
    sweeps[i] = { from = { x, y + lift, z }, to = { x + dx * fraction, y + lift + dy * fraction, z + dz * fraction } }
  end
  return sweeps
end

local function passiveDistance(arena, walker)
  local carry = length(arena:fromVector(walker.character:getDisplacement("carry")))
  return carry + length(arena:fromVector(walker.character:getDisplacement("recovery")))
end

local function hasCrossed(arena, walker, solid, lift, x, y, z)
  local start, finish = { walker.x, walker.y + lift, walker.z }, { x, y + lift, z }
  if not crossing.cutsStraightLine(solid, start, finish) then
    return false
  end
  local sweeps, longestGap = listSweeps(arena, walker, lift), passiveDistance(arena, walker)
  -- The path round one static solid must not lead through another. Each mover has a frame of its own.
  local solids = solid.before and { solid } or arena.staticSolids
  return not crossing.hasClearPath(solids, { start = start, finish = finish, sweeps = sweeps, longestGap = longestGap })
end

-- A body that keeps its gap cannot cross a static solid in less than its own width.
local function checkNothingCrossed(arena, walker, x, y, z)
  local body = walker.body
  local lift, distance = body.skin + body.height / 2, length(x - walker.x, y - walker.y, z - walker.z)
  check(math.max(math.abs(x), math.abs(z)) < Arena.HALF and y > -lift and y < Arena.HEIGHT, "it has left the room")
  for _, solid in ipairs(distance > body.radius and arena.solids or arena.movingSolids) do
    local p = solid.position
    if length(x - p[1], y + lift - p[2], z - p[3]) < solid.reach + distance + MOVER_TRAVEL then
      check(not hasCrossed(arena, walker, solid, lift, x, y, z), "it has crossed a collider")
    end
  end
end

-- Whether a later slide goes on horizontally from where the sweep at `index` ended.
local function walksOnFrom(arena, trace, index)
  local from, along, fraction = trace[index].from, trace[index].displacement, trace[index].fraction
  local x, y, z = from[1] + along[1] * fraction, from[2] + along[2] * fraction, from[3] + along[3] * fraction
  for i = index + 1, #trace do
    local start, displacement = trace[i].from, trace[i].displacement
    local apart = length(arena:fromVector(start[1] - x, start[2] - y, start[3] - z))
    local dx, _, dz = arena:fromVector(displacement[1], displacement[2], displacement[3])
    if trace[i].phase == "slide" and apart <= SUM_TOLERANCE and length(dx, 0, dz) > SUM_TOLERANCE then
      return true
    end
  end
  return false
end

local function hasMetGround(arena, walker)
  local c = walker.character
  for i = 1, c:getContactCount() do
    local _, upward = arena:fromVector(select(5, c:getContact(i)))
    if upward * arena.unit >= math.cos(walker.body.maxSlope) then
      return true
    end
  end
  -- A body may land on an edge, walk and leave the ground in one move. Only its snap then touches a gentle face.
  -- A step from the air snaps on trial. So with those, the body must also have walked on from the snap.
  local trace = c:getTrace()
  for i, sweep in ipairs(trace) do
    local normal = sweep.phase == "snap" and sweep.normal
    local upward = normal and select(2, arena:fromVector(normal[1], normal[2], normal[3]))
    local isGentle = upward and upward * arena.unit >= math.cos(walker.body.maxSlope)
    if isGentle and (not c:getStepInAir() or walksOnFrom(arena, trace, i)) then
      return true
    end
  end
  return c:isGrounded()
end

local function checkReport(arena, walker, x, y, z)
  local c = walker.character
  local ax, ay, az = arena:fromVector(c:getDisplacement("active"))
  local bx, by, bz = arena:fromVector(c:getDisplacement("carry"))
  local cx, cy, cz = arena:fromVector(c:getDisplacement("recovery"))
  local unexplained = length(x - walker.x - ax - bx - cx, y - walker.y - ay - by - cy, z - walker.z - az - bz - cz)
  check(unexplained <= SUM_TOLERANCE, "%g m of its motion is in no displacement", unexplained)

  local requested = length(arena:fromVector(walker.requestX, walker.requestY, walker.requestZ))
  check(
    length(ax, 0, az) <= requested + SUM_TOLERANCE,
    "it went %.9g m horizontally, for a requested displacement of %.9g m",
    length(ax, 0, az),
    requested
  )
  if #arena.movers == 0 and not arena.isCrowded and not walker.isAmongProps then
    local vx, vy, vz = arena:fromVector(c:getRelativeVelocity())
    -- Ground keeps the horizontal speed and adds the climb that goes with it.
    local speed = length(vx, (walker.wasGrounded or hasMetGround(arena, walker)) and 0 or vy, vz)
    check(speed <= walker.speed / arena.unit + SUM_TOLERANCE, "contacts raised its speed to %.9g", speed)
    check(length(cx, cy, cz) == 0, "it needed a recovery of %g m in a world that stands still", length(cx, cy, cz))
  end
end

local function checkApart(walker, other)
  local a, b = walker.body, other.body
  if a.shape == "capsule" and other.character:getStatus() == "free" then
    local solid = walker.solid or oracle.solid({ oracle.round(a.radius, a.height) })
    walker.solid, solid.position = solid, { walker.x, walker.y + a.skin + a.height / 2, walker.z }
    local gap = oracle.gap(solid, b, 1, other.x, other.y + b.skin + b.height / 2, other.z)
    check(gap >= a.skin + b.skin - GAP_TOLERANCE, "two bodies are %.9g apart, for skins of %.9g", gap, a.skin + b.skin)
  end
end

local function checkTick(arena, walker)
  local c = walker.character
  local x, y, z = arena:fromPoint(c:getPosition())
  local status = c:getStatus()
  local mayBeTrapped = #arena.movers > 0 or arena.isCrowded or walker.isAmongProps
  check(status == "free" or mayBeTrapped, "it is %s in a world that stands still", status)
  if status == "free" then
    checkGap(arena, walker, x, y, z)
    if walker.wasFree then
      checkNothingCrossed(arena, walker, x, y, z)
    end
  end
  checkReport(arena, walker, x, y, z)
  walker.x, walker.y, walker.z, walker.wasGrounded, walker.wasFree = x, y, z, c:isGrounded(), status == "free"
end

local function checkAll(arena, walkers, progress)
  for _, walker in ipairs(walkers) do
    jumps.note(arena, walker)
  end
  for i, walker in ipairs(walkers) do
    progress.walker = i
    checkTick(arena, walker)
  end
  for i, walker in ipairs(walkers) do
    progress.walker = i
    jumps.check(arena, walker, walkers)
  end
  for i, walker in ipairs(arena.isCrowded and walkers or {}) do
    progress.walker = i
    for j, other in ipairs(walker.wasFree and walkers or {}) do
      if i ~= j then
        checkApart(walker, other)
      end
    end
  end
end

wander.check, wander.checkAll, wander.hasCrossed, wander.GAP_TOLERANCE = check, checkAll, hasCrossed, GAP_TOLERANCE

-- Returns an arena, its walkers, and `step(tick)`, which gives them random input and steps the world.
function wander.setUp(seed, options)
  local dice = Arena.random(-seed)
  options.movers = pick(dice, { 0, 0, 0, 2, 5 })
  local arena, random = Arena.new(seed, options)
  local rate, walkers = pick(dice, { 60, 60, 30, 144, 1000 }), {}
  arena.isCrowded, arena.dt = dice() < 0.25, 1 / rate
  for i = 1, 8 do
    local speed = pick(random, { 0.3, 2, 4, 4, 10, options.topSpeed or 200 })
    walkers[i] = wander.newWalker(arena, random, speed, not arena.isCrowded)
    if arena.isCrowded and dice() < 0.5 then
      walkers[i].character:setPushable(true)
      walkers[i].character:setMass(pick(dice, { 80, 80, 1, 1000 }))
      walkers[i].isPushable = true
    end
  end
  return arena,
    walkers,
    function(tick)
      if tick % 30 == 1 then
        local input = Arena.random(seed + 1009 * tick)
        for _, walker in ipairs(walkers) do
          wander.head(arena, walker, input(0, 2 * math.pi))
          walker.character:setAction("jump", input() < 0.25)
        end
        if options.afterInput then
          options.afterInput(tick)
        end
      end
      arena:steer(tick / rate)
      arena.world:step(1 / rate)
    end
end

-- Returns the character-ticks checked, and how many of them were free. A violation is an error with its seed.
function wander.run(seed, ticks, onTick)
  local arena, walkers, step = wander.setUp(seed, {})
  local progress, free = {}, 0
  for tick = 1, ticks do
    step(tick)
    if onTick then
      onTick(tick, arena, walkers)
    end
    local ok, message = pcall(checkAll, arena, walkers, progress)
    if not ok then
      error(("seed %d, tick %d, walker %d: %s"):format(seed, tick, progress.walker, message), 0)
    end
    for _, walker in ipairs(walkers) do
      free = free + (walker.wasFree and 1 or 0)
    end
  end
  arena.world:destroy()
  return ticks * #walkers, free
end

return wander
