-- The world that spec/fixtures/version1.snapshot was saved from. Neither it nor the file may ever change.
-- Its policies are its own, so that the library's are free to.
local surefoot = require("surefoot")

local function drift(self, motion, state, dt)
  motion.vx, state.time = motion.moveX * self.speed, state.time + dt
end

local fixture = {}

function fixture.build()
  local world = surefoot.newWorld()
  local made = { world = world }
  made.floor = world:addMesh({ vertices = { -64, 0, -64, 0, 0, 64, 64, 0, -64 } })
  made.door = world:addBox({ size = { 1, 2, 1 }, position = { 0, 1, -8 } })
  made.lift = world:addCylinder({ radius = 2, height = 1, position = { 8, 0.5, 0 }, type = "kinematic" })
  made.ball = world:addSphere({ radius = 1, position = { 0, 32, 8 }, type = "dynamic" })
  made.zone = world:addCapsule({ radius = 2, height = 6, sensor = true, name = "zone" })
  world:addHull({ points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 }, position = { -8, 0, 0 } })
  world:addHeightfield({ heights = { 0, 1, 1, 0 }, columns = 2, rows = 2, cellSize = 1, position = { -16, 0, 0 } })
  world:addCompound({ parts = { { shape = "sphere", radius = 1, position = { -24, 0, 0 } } } })
  made.rider = world:newController({ shape = "box", position = { 8, 1, 0 } })
  made.hero = world:newCharacter({ policies = { { name = "drift", speed = 1, state = { time = 0 }, tick = drift } } })
  return made
end

-- What was done to it before the save: half a second, in ticks of 1/64.
function fixture.play(made)
  local hero, shared = made.hero, { 0.5, "text", [true] = false, [0.25] = -1.5 }
  made.world:setGravity(0, -8, 0)
  made.door:setEnabled(false)
  made.lift:setVelocity(0, 1, 0)
  made.rider:setMass(50)
  hero:setMove(1, 0, 0)
  hero:setAxis("lean", 0.25)
  hero:setAction("run", true)
  hero:getPolicy("drift").speed = 2.5
  hero:getPolicyState("drift").first, hero:getPolicyState("drift").second = shared, shared
  for _ = 1, 32 do
    made.world:step(1 / 64)
  end
  hero:setAction("wave", true)
  made.lift:moveTo(8, 1.25, 0)
end

return fixture
