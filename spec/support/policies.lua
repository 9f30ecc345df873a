-- What the specs of the rules share.
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local rules = {}

local WAYS = {
  { hz = 30 },
  { hz = 60, tilted = true, mesh = true },
  { hz = 144, shape = "box" },
  { hz = 240, tilted = true, shape = "box" },
  { hz = 1000, tilted = true },
}

-- The body of a spec that runs `case(scene)` from 30 to 1000 Hz, upright and tilted, with both shapes of body.
function rules.everyWay(case, options)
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

local PLACES = { airJump = { after = "jump" }, ledgeGuard = { after = "gravity" }, wallJump = { before = "walk" } }

function rules.add(hero, name, settings)
  hero:addPolicy(surefoot.policies[name](settings), PLACES[name] or { before = "slope" })
end

-- A character with the scene's plain rules and one more, after a tick in which it finds its ground.
function rules.hero(scene, position, name, settings, changes)
  local hero = scene:character(position, changes)
  if name then
    rules.add(hero, name, settings)
  end
  scene:ticks(1)
  return hero
end

-- The same, at the origin of a new floor.
function rules.onFloor(scene, name, settings, changes)
  scene:floor()
  return rules.hero(scene, { 0, 0, 0 }, name, settings, changes)
end

-- Runs until `isDone()`, and returns how long that took.
function rules.runUntil(scene, isDone)
  for tick = 1, 20 / scene.dt do
    scene:ticks(1)
    if isDone() then
      return tick * scene.dt
    end
  end
  error("it did not happen within 20 s", 2)
end

function rules.land(scene, hero)
  return rules.runUntil(scene, function()
    return hero:isGrounded()
  end)
end

function rules.height(scene, hero)
  return (select(2, scene:position(hero)))
end

-- How far below an apex the highest tick may be.
function rules.apexTolerance(scene, pull)
  return (pull or Scene.GRAVITY) * scene.dt ^ 2 / 8 + 1e-6
end

return rules
