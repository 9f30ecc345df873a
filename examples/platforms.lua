-- Four characters stand still on a lift, on a turntable, on a conveyor and under a press. It needs no display.
local surefoot = require("surefoot")

local FRAME_TIME, FRAMES_PER_REPORT, REPORTS = 1 / 30, 30, 4

local world = surefoot.newWorld()
world:addBox({ position = { 15, -0.5, 0 }, size = { 50, 1, 30 } })

-- A platform can be steered by its pose, tick by tick...
local lift = world:addBox({ position = { 0, 0.1, 0 }, size = { 3, 0.2, 3 }, type = "kinematic" })
local press = world:addBox({ position = { 30, 3.5, 0 }, size = { 3, 1, 3 }, type = "kinematic", name = "press" })

local time = 0
local function steer(dt)
  time = time + dt
  local stroke = 1 - math.cos(time * math.pi / 2) -- from 0 to 2 and back in four seconds
  lift:moveTo(0, 0.1 + stroke, 0)
  press:moveTo(30, 3.5 - 0.7 * stroke, 0)
end

-- ...or be given a velocity once.
local turntable = world:addCylinder({ position = { 10, 0.1, 0 }, radius = 3, height = 0.2, type = "kinematic" })
turntable:setAngularVelocity(0, math.pi / 2, 0)

-- A conveyor stays where it is, so it may be static.
local conveyor = world:addBox({ position = { 20, 0.1, 0 }, size = { 2, 0.2, 20 } })
conveyor:setSurfaceVelocity(0, 0, 1.5)

local riders = {
  world:newCharacter({ position = { 0, 0.2, 0 }, userData = "on the lift" }),
  world:newCharacter({ position = { 12, 0.2, 0 }, userData = "on the turntable" }),
  world:newCharacter({ position = { 20, 0.2, 0 }, userData = "on the conveyor" }),
  world:newCharacter({ position = { 30, 0, 0 }, userData = "under the press" }),
}

-- "crush" is called on every tick of a squeeze. A game would take health here.
local crushedTicks = 0
riders[4]:setCallback("crush", function()
  crushedTicks = crushedTicks + 1
end)

local function report(rider)
  local x, y, z = rider:getPosition()
  local vx, vy, vz = rider:getAverageVelocity("carry")
  local speed = math.sqrt(vx * vx + vy * vy + vz * vz)
  local row = "  %-17s at %5.2f %5.2f %5.2f, carried at %.2f m/s, %s"
  print(row:format(rider:getUserData(), x, y, z, speed, rider:getStatus()))
end

for _ = 1, REPORTS do
  for _ = 1, FRAMES_PER_REPORT do
    world:update(FRAME_TIME, steer)
  end
  print(("After %.0f s"):format(time))
  for _, rider in ipairs(riders) do
    report(rider)
  end
end
print(("The %s squeezed for %.2f s."):format(press:getName(), crushedTicks / world:getTickRate()))
