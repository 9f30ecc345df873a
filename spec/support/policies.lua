-- What the specs of the policies have in common.
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local support = {}

local WAYS = {
  { hz = 30 },
  { hz = 60, tilted = true, mesh = true },
  { hz = 144, shape = "box" },
  { hz = 240, tilted = true, shape = "box" },
  { hz = 1000, tilted = true },
}

-- The body of a spec that runs `case(scene)` from 30 to 1000 Hz, upright and tilted, with both shapes of body.
function support.everyWay(case, options)
  return function()
    for _, way in ipairs(WAYS) do
      local ok, failure = pcall(case, Scene.new(way, options))
      if not ok then
        local where = ("%d Hz, %s, a %s"):format(way.hz, way.tilted and "tilted" or "upright", way.shape or "capsule")
        error(("%s (%s)"):format(type(failure) == "table" and failure.message or failure, where), 0)
      end
    end
  end
end

function support.add(hero, name, settings)
  hero:addPolicy(surefoot.policies[name](settings), "auto")
end

-- A character with the scene's plain policies and one more, after a tick in which it finds its ground.
function support.hero(scene, position, name, settings, changes)
  local hero = scene:character(position, changes)
  if name then
    support.add(hero, name, settings)
  end
  scene:ticks(1)
  return hero
end

-- The same, at the origin of a new floor.
function support.onFloor(scene, name, settings, changes)
  scene:floor()
  return support.hero(scene, { 0, 0, 0 }, name, settings, changes)
end

-- Runs until `isDone()`, and returns how long that took.
function support.runUntil(scene, isDone)
  for tick = 1, 20 / scene.dt do
    scene:ticks(1)
    if isDone() then
      return tick * scene.dt
    end
  end
  error("it did not happen within 20 s", 2)
end

function support.land(scene, hero)
  return support.runUntil(scene, function()
    return hero:isGrounded()
  end)
end

function support.runUntilMode(scene, hero, mode)
  return support.runUntil(scene, function()
    return hero:getMode() == mode
  end)
end

-- Returns a list that gathers the value of each event with that name, or `true` for one with no value.
function support.listenFor(hero, wanted)
  local values = {}
  hero:setCallback("event", function(_, name, value)
    values[#values + 1] = name == wanted and (value or true) or nil
  end)
  return values
end

-- The x, y and z of a policy's state, in the scene's frame.
function support.stateVector(scene, hero, name)
  local state = hero:getPolicyState(name)
  return { scene:toLocal(state.x, state.y, state.z) }
end

function support.height(scene, hero)
  return (select(2, scene:position(hero)))
end

-- How far below an apex the highest tick may be.
function support.apexTolerance(scene, pull)
  return (pull or Scene.GRAVITY) * scene.dt ^ 2 / 8 + 1e-6
end

return support
