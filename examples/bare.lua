-- A bare controller in a plain loop. It has no policies, so gravity and the jump are written here.
local surefoot = require("surefoot")

local DT, GRAVITY, WALK_SPEED, JUMP_SPEED = 1 / 60, -9.81, 3, 5

local world = surefoot.newWorld()
world:addBox({ size = { 40, 1, 10 }, position = { 0, -0.5, 0 } }) -- the floor
world:addBox({ size = { 2, 0.3, 10 }, position = { 3, 0.15, 0 } }) -- a kerb, to step onto
world:addBox({ size = { 4, 1, 10 }, position = { 8, 0.5, 0 } }) -- a ledge, to jump onto
local body = world:newController()
local isBlocked = false

for tick = 1, 180 do
  world:step(DT) -- moves the colliders, and carries whoever stands on them

  local _, vy = body:getRelativeVelocity()
  if body:isGrounded() then
    vy = isBlocked and JUMP_SPEED or 0
  end
  local _, sides = body:advance(DT, WALK_SPEED, vy, 0, 0, GRAVITY, 0)
  isBlocked = sides

  if tick % 20 == 0 then
    local x, y = body:getPosition()
    print(
      ("%.2f s   x = %.2f   y = %.2f   %s"):format(tick * DT, x, y, body:isGrounded() and "grounded" or "in the air")
    )
  end
end
