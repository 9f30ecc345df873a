-- Checks that props get energy only from movers and walkers, and walkers no more from props than those had.
--
-- Props and walkers that may have touched in a tick form a group, and each group is checked alone. A mover can
-- do any amount of work, so a group that one may have touched is not checked. Energies are in joules.
local Arena = require("spec.properties.arena")
local wander = require("spec.properties.wander")

local G, check, max, min = Arena.GRAVITY, wander.check, math.max, math.min

local energy = {}

energy.WALKER_MASS, energy.PUSH_FORCE = 70, 500

-- A solver lifts a body out of what it has sunk into. So a group of props may win back energy that it has lost:
-- as much as lifts it this many metres, and this fraction of its kinetic energy. It cannot do so twice.
local SPARE_HEIGHT, SPARE_FRACTION = 0.03, 0.05
-- A walker may be lifted this many metres in a tick for nothing, by a prop that it has to get clear of.
local WALKER_SPARE_HEIGHT = 0.03

local function length(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

-- ---- Walkers ----

-- The first policy. It sees the velocity that the props have left the walker with.
function energy.newSpy(arena, walker)
  return {
    name = "speedSpy",
    tick = function(_, m)
      local x, y, z = arena:fromVector(m.vx, m.vy, m.vz)
      -- On the ground, the climb goes with the horizontal speed.
      walker.givenSpeed, walker.startsInAir = length(x, m.grounded and 0 or y, z), not m.grounded
    end,
  }
end

-- A body that is pushed or carried along the ground climbs steps by itself.
local function hasStepped(walker)
  for _, sweep in ipairs(walker.character:getTrace()) do
    if sweep.phase == "step" then
      return true
    end
  end
  return false
end

-- Works out the most that the walker can have given to props in this tick, and the least that it has got.
local function readWalker(arena, walker)
  local c, unit, mass = walker.character, arena.unit, energy.WALKER_MASS
  local vx, vy, vz = c:getVelocity()
  local rx, ry, rz = c:getRelativeVelocity()
  local speed, groundSpeed = length(vx, vy, vz) / unit, length(vx - rx, vy - ry, vz - rz) / unit
  local _, carried = arena:fromVector(c:getDisplacement("carry"))
  local _, recovered = arena:fromVector(c:getDisplacement("recovery"))
  local lastSpeed, ownSpeed = walker.lastSpeed or 0, walker.ownSpeed or 0
  local lastGroundSpeed = walker.lastGroundSpeed or 0

  local fastest = max(lastSpeed, ownSpeed + lastGroundSpeed) + G * arena.dt
  walker.supply = (energy.PUSH_FORCE + mass * G) * fastest * arena.dt + mass * fastest * fastest / 2

  local inherited = walker.wasGrounded and walker.startsInAir and lastGroundSpeed or 0
  local knock = max(walker.givenSpeed - ownSpeed - inherited, 0)
  local ride = walker.standsOnProp and max(groundSpeed * groundSpeed - lastGroundSpeed * lastGroundSpeed, 0) or 0
  -- What it has dropped in this tick or the last may have become speed.
  local rise = carried + recovered + min(walker.lastRise or 0, 0)
  -- A step is measured between contacts, and the foot may start up to a radius below the first.
  if rise > WALKER_SPARE_HEIGHT and hasStepped(walker) then
    rise = rise - walker.body.stepHeight - walker.body.radius
  end
  walker.gain = mass * ((knock * knock + ride) / 2 + G * (rise - WALKER_SPARE_HEIGHT))

  walker.lastSpeed, walker.lastRise = speed, carried + recovered
  local requestedSpeed = length(walker.requestX, walker.requestY, walker.requestZ) / arena.dt
  walker.ownSpeed = max(walker.speed, requestedSpeed, length(rx, ry, rz)) / unit
  walker.lastGroundSpeed = c:isGrounded() and groundSpeed or speed
end

-- ---- Groups ----

local function leaderOf(member)
  while member.leader ~= member do
    member = member.leader
  end
  return member
end

local function mayTouch(a, b)
  local x, y, z, reach = a.x - b.x, a.y - b.y, a.z - b.z, a.reach + a.travel + b.reach + b.travel
  return x * x + y * y + z * z <= reach * reach
end

local function isNearMover(arena, member)
  for _, solid in ipairs(arena.movingSolids) do
    local p, before = solid.position, solid.before.position
    local travel = length(p[1] - before[1], p[2] - before[2], p[3] - before[3])
    if
      length(member.x - p[1], member.y - p[2], member.z - p[3]) <= member.reach + member.travel + solid.reach + travel
    then
      return true
    end
  end
  return false
end

local function beginGroup(member)
  member.leader, member.hasMover = member, false
  member.groupMass, member.groupGain, member.groupSpare, member.groupSupply = 0, 0, 0, 0
  member.groupKineticEnergy, member.groupDrop = 0, 0
end

-- A walker takes part through its `ball`, which has `x`, `y`, `z`, `reach` and `travel`, as a prop does.
local function formGroups(all, walkers)
  for i, prop in ipairs(all) do
    beginGroup(prop)
    for j = 1, i - 1 do
      if mayTouch(prop, all[j]) then
        leaderOf(all[j]).leader = leaderOf(prop)
      end
    end
  end
  for _, walker in ipairs(walkers) do
    beginGroup(walker.ball)
    for _, prop in ipairs(walker.nearProps) do
      leaderOf(walker.ball).leader = leaderOf(prop)
    end
  end
end

local function addUpGroups(arena, all, walkers)
  for _, prop in ipairs(all) do
    local leader = leaderOf(prop)
    prop.spare = prop.spare or prop.mass * G * SPARE_HEIGHT + SPARE_FRACTION * prop.lastKineticEnergy
    leader.hasMover = leader.hasMover or isNearMover(arena, prop)
    leader.groupMass, leader.groupSpare = leader.groupMass + prop.mass, leader.groupSpare + prop.spare
    leader.groupGain = leader.groupGain + prop.energy - prop.lastEnergy
    leader.groupKineticEnergy = leader.groupKineticEnergy + prop.lastKineticEnergy
    leader.groupDrop = leader.groupDrop + prop.mass * G * max(prop.lastY - prop.y, 0)
  end
  for _, walker in ipairs(walkers) do
    local leader = leaderOf(walker.ball)
    readWalker(arena, walker)
    leader.hasMover = leader.hasMover or (#walker.nearProps > 0 and isNearMover(arena, walker.ball))
    leader.groupSupply = leader.groupSupply + walker.supply
  end
end

-- ---- The checks ----

-- What a group has not won back is shared among its props, in proportion to the most that each may keep.
local function checkProps(all, progress)
  for i, prop in ipairs(all) do
    local group = leaderOf(prop)
    local left = group.groupSpare + group.groupSupply - group.groupGain
    local most = prop.mass * G * SPARE_HEIGHT + SPARE_FRACTION * prop.lastKineticEnergy
    local groupMost = group.groupMass * G * SPARE_HEIGHT + SPARE_FRACTION * group.groupKineticEnergy
    if group.hasMover then
      -- A mover may have pressed it into the floor.
      prop.spare = most + prop.mass * G * prop.reach
    else
      progress.prop = i
      check(left >= 0 or prop.energy <= prop.lastEnergy, "it and its neighbours have %.3g J from nowhere", -left)
      prop.spare = most * min(left / groupMost, 1)
    end
  end
  progress.prop = nil
end

local function checkWalkers(walkers, progress)
  for i, walker in ipairs(walkers) do
    local group = leaderOf(walker.ball)
    -- A walker may also be moved by other walkers, or by getting free, and is not judged then.
    if #walker.nearProps > 0 and not group.hasMover and walker.wasFree and not walker.isInCrowd then
      local had = group.groupKineticEnergy + group.groupDrop + group.groupSupply - walker.supply
      progress.walker = i
      check(walker.gain <= had, "it has gained %.4g J from props that had %.4g J", walker.gain, had)
    end
  end
end

-- `progress` is told which prop or walker is being checked.
function energy.check(arena, all, walkers, progress)
  formGroups(all, walkers)
  addUpGroups(arena, all, walkers)
  checkProps(all, progress)
  checkWalkers(walkers, progress)
end

energy.mayTouch, energy.hasStepped = mayTouch, hasStepped

return energy
