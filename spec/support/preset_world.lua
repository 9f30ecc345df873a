-- The world that spec/fixtures/version1_presets.snapshot was saved from, after `play`. Neither may ever change.
local surefoot = require("surefoot")

local fixture = {}

function fixture.build()
  local world, heroes = surefoot.newWorld(), {}
  world:addBox({ position = { 0, -0.5, 0 }, size = { 20, 1, 20 } })
  for i, preset in ipairs({ "default", "platformer", "shooter", "quake" }) do
    heroes[i] = world:newCharacter({ position = { 0, 0, 2 * i - 5 }, policies = surefoot.presets[preset]() })
    heroes[i]:addPolicy(surefoot.policies.ledgeGuard(), { after = "gravity" })
  end
  return world, heroes
end

function fixture.play(world, heroes)
  heroes[1]:getPolicy("walk").speed = 3
  for _, hero in ipairs(heroes) do
    hero:setMove(1, 0, 0)
  end
  for _ = 1, 16 do
    world:step(1 / 64)
  end
end

return fixture
