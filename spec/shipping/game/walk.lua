-- What every installed copy must do. `mode` is "levels", or "no-levels" for a copy without the importer.
return function(mode)
  local world = require("surefoot").newWorld()
  local floor, message = world:addLevel("floor.obj")
  if mode == "levels" then
    assert(floor, message)
  else
    assert(not floor and message:find("Assimp"), "a level should be refused, with advice")
    world:addBox({ size = { 20, 2, 20 } })
  end
  world:addBox({ position = { 3.5, 2, 0 }, size = { 1, 4, 20 } })

  local hero = world:newCharacter({ position = { 0, 2, 0 }, radius = 0.3, skin = 0.02 })
  hero:setMove(1, 0, 0)
  for _ = 1, 180 do
    world:step(1 / 60)
  end
  local x, y = hero:getPosition()
  assert(math.abs(x - (3 - 0.3 - 0.02)) < 1e-3, "it should stop at the wall, not at x = " .. x)
  assert(math.abs(y - 1) < 1e-3, "it should stand on the floor, not at y = " .. y)
end
