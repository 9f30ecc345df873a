-- The manual's table of how each preset feels was worked out from the settings. This checks it against a run.
local Scene = require("spec.support.scene")
local pages = require("spec.docs.pages")
local support = require("spec.support.policies")
local surefoot = require("surefoot")

local ROW = "| `(%a+)` | (%d%.%d%d) | (%d%.%d%d) | (%d%.%d%d) | (%d%.%d) |"

local function measure(name)
  local scene = Scene.new({ hz = 1000 })
  scene:floor()
  local hero = scene:character({ 0, 0, 0 }, nil, { policies = surefoot.presets[name]() })
  local topSpeed = (hero:getPolicy("walk") or hero:getPolicy("quake")).speed
  scene:ticks(1)
  hero:setMove(1, 0, 0)
  local runUp = support.runUntil(scene, function()
    return hero:getVelocity() > topSpeed - 1e-6
  end)
  local takeOff = hero:getPosition()
  hero:setAction("jump", true)
  local jumpTime = support.land(scene, hero)
  local jumpLength = hero:getPosition() - takeOff
  scene:run(0.5)
  hero:setMove(0, 0, 0)
  return runUp, scene:drift(hero, 2), jumpTime, jumpLength
end

describe("the table of how presets feel", function()
  local rows = {}
  for name, runUp, stop, jumpTime, jumpLength in pages.read("docs/policies.md"):gmatch(ROW) do
    rows[name] = { tonumber(runUp), tonumber(stop), tonumber(jumpTime), tonumber(jumpLength) }
  end

  for name in pairs(surefoot.presets) do
    it("is right about " .. name, function()
      local runUp, stop, jumpTime, jumpLength = measure(name)
      -- Half of the last digit, and a tick.
      Scene.near({ rows[name][1], rows[name][2], rows[name][3] }, { runUp, stop, jumpTime }, 0.006)
      Scene.near(rows[name][4], jumpLength, 0.06)
    end)
  end
end)
