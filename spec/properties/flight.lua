-- Two characters run off a random take-off, side by side. One starts a little later within a tick.
local Arena = require("spec.properties.arena")
local Scene = require("spec.support.scene")

local pick = Arena.pick

local takeOffs = {}

local function ramp(scene, random, backDegrees)
  local climb = pick(random, { 0, random(-0.8, 1), random(0.1, 1) })
  local corners = { { -30, -30 * climb }, { 0, 0 }, { 40 / math.tan(math.rad(backDegrees)), -40 } }
  local points = {}
  for _, corner in ipairs(corners) do
    table.insert(points, { corner[1], corner[2], -60 })
    table.insert(points, { corner[1], corner[2], 60 })
  end
  if scene.options.mesh then
    scene:add("Mesh", { vertices = points, indices = { 1, 2, 4, 1, 4, 3, 3, 4, 6, 3, 6, 5 } })
  else
    scene:add("Hull", { points = points })
  end
  return -3 * climb
end

-- Each builds a take-off at x = 0, and returns the height of its surface at x = -3.
function takeOffs.lip(scene, random)
  return ramp(scene, random, pick(random, { 90, 100 }))
end

function takeOffs.cliff(scene, random)
  return ramp(scene, random, random(60, 85))
end

function takeOffs.barrel(scene, random)
  local radius = random(5, 9)
  local keys = { radius = radius, height = 120, position = { 0, -radius, 0 }, rotation = Scene.turn(90, 1, 0, 0) }
  scene:add(pick(random, { "Cylinder", "Capsule" }), keys)
  return math.sqrt(radius ^ 2 - 9) - radius
end

function takeOffs.kicker(scene, random)
  local run, rise = random(0.5, 2), random(0.4, 0.5)
  scene:block(-30, -rise - 1, -60, 0, -rise, 60)
  local points = {}
  for z = -60, 60, 120 do
    for _, corner in ipairs({ { -run, -rise, z }, { 0, 0, z }, { 0, -rise, z } }) do
      table.insert(points, corner)
    end
  end
  scene:add("Hull", { points = points })
  return -rise
end

local NAMES = { "lip", "lip", "cliff", "barrel", "kicker" }

-- The horizontal velocity is the same on every tick, so that only the take-off differs.
local function steady(x, y, z)
  return {
    name = "steady",
    tick = function(_, m)
      local upward = m:upwardSpeed()
      m.vx, m.vy, m.vz = x + upward * m.upX, y + upward * m.upY, z + upward * m.upZ
      m:skip("walk")
    end,
  }
end

-- The height at `x` of the parabola that a character is on.
local function heightAt(scene, hero, x)
  local at, velocity = scene:at(hero), scene:get(hero, "getVelocity")
  local time = (x - at[1]) / velocity[1]
  return at[2] + velocity[2] * time - Scene.GRAVITY * time ^ 2 / 2, velocity[2] - Scene.GRAVITY * time
end

local function isFlying(scene, hero)
  return scene:position(hero) > 0 and hero:getContactCount() == 0
end

-- Returns whether there was a flight to compare. It raises an error if the two differ by more than a tick's travel.
return function(seed)
  local random = Arena.random(seed)
  local options = { hz = pick(random, { 30, 60, 60, 144, 1000 }), shape = pick(random, { "capsule", "box" }) }
  options.tilted, options.mesh = random() < 0.5, random() < 0.5
  local scene, name = Scene.new(options), pick(random, NAMES)
  local height = takeOffs[name](scene, random)
  local speed, heading = pick(random, { 5, 10, random(5, 40) }), pick(random, { 0, random(-0.8, 0.8) })
  local vx, vz = speed * math.cos(heading), speed * math.sin(heading)
  local slope, keys = { launch = pick(random, { 1, 1, 0, random() }) }, { layer = 2, mask = 1 }
  keys.flatFoot = random() < 0.2
  local heroes = {}
  for i, lateness in ipairs({ 0, random() }) do
    heroes[i] = scene:character({ -3 - lateness * vx * scene.dt, height + 2, 0 }, { slope = slope }, keys)
    scene:call(heroes[i], "move", 0, -5, 0)
    heroes[i]:addPolicy(steady(scene:toWorld(vx, 0, vz)), { before = "walk" })
  end
  for _ = 1, 5 / scene.dt do
    scene:ticks(1)
    if isFlying(scene, heroes[1]) and isFlying(scene, heroes[2]) then
      for _, time in ipairs({ 0, 0.3, 2 }) do
        local x = scene:position(heroes[1]) + vx * time
        local first, fall = heightAt(scene, heroes[1], x)
        local apart = math.abs(first - heightAt(scene, heroes[2], x))
        -- On ground that is as steep as the slope limit, the travel is longer than its horizontal part.
        local travel = math.max(math.sqrt(speed ^ 2 + fall ^ 2), speed / math.cos(math.rad(50))) * scene.dt
        if apart > travel then
          error(
            ("seed %d, off a %s: the flights are %g m apart, for a travel of %g m"):format(seed, name, apart, travel),
            0
          )
        end
      end
      return true
    end
  end
  return false
end
