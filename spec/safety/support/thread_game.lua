-- Returns a function that plays a game with a level, rigid bodies and characters, and gives its last snapshot.
local surefoot = require("surefoot")

local LEVEL = "v -30 0 -30\nv -30 0 30\nv 30 1 30\nv 30 1 -30\nf 1 2 3 4\n"

return function(variant)
  local world, heroes = surefoot.newWorld(), {}
  for i = 1, 8 do
    assert(not surefoot.readLevel("damaged.gltf", { data = ("{"):rep(i) }))
    assert(world:addLevel("yard.obj", { data = LEVEL, position = { 0, 1 - i, 0 } }))
    world:addBox({ type = "dynamic", position = { variant + 0.2 * i, 1.2 * i, 0 }, size = { 1, 1, 1 } })
    world:addHull({ type = "dynamic", position = { i, 2, 2 }, points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 } })
    heroes[i] = world:newCharacter({ position = { i, 1, -3 }, shape = i % 2 == 0 and "box" or "capsule" })
    heroes[i]:setMove(0, 0, 1)
  end
  for _ = 1, 120 do
    world:step(1 / 60)
  end
  local snapshot = world:save()
  world:destroy()
  return (snapshot:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end
