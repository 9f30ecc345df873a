-- Visits the stations, in the order of the key N.
local driver, notes = ...
local surefoot = require("surefoot")

local hero = driver.hero

local function walkTo(key, axis, goal)
  local side = driver.foot()[axis] < goal
  return driver.hold(key, 10, function()
    return (driver.foot()[axis] < goal) ~= side
  end)
end

-- Every frame's viewpoint goes through the camera.
local Camera, ball = require("camera"), surefoot.newSphere(0.1)
local update, eye = Camera.update, nil
notes.framesInWalls = 0
function Camera.update(camera, ...)
  update(camera, ...)
  eye = camera.eye.position
  notes.framesInWalls = notes.framesInWalls + #driver.world:overlap(ball, eye[1], eye[2], eye[3], 1)
end

notes.start = driver.describeFrame()
notes.walker = { highest = 0, reach = 0 }
driver.wait(12, function()
  local x, y = driver.characters[1]:getPosition()
  notes.walker = { highest = math.max(notes.walker.highest, y), reach = math.max(notes.walker.reach, x) }
end)

driver.press("n") -- Stairs
driver.press("v")
notes.firstPerson = driver.describeFrame()
local jolts, lastFoot, lastEye = { foot = 0, eye = 0 }, 0, eye[2]
driver.hold("w", 3, function()
  local _, y, z = hero:getPosition()
  jolts.foot, jolts.eye = math.max(jolts.foot, y - lastFoot), math.max(jolts.eye, eye[2] - lastEye)
  lastFoot, lastEye = y, eye[2]
  return z < -2.5
end)
driver.wait(1)
notes.stairs, notes.jolts, notes.eye = driver.foot(), jolts, eye
driver.press("v")

driver.press("n") -- Wedges
walkTo("d", 1, -31)
driver.wait(0.3)
driver.hold("w", 3)
notes.wedge = driver.foot()
driver.press("o")
driver.hold("w", 0.5)
notes.overlay = driver.describeFrame()
driver.press("o")
driver.hold("left", 2.5) -- The camera swings through both walls.

driver.press("n") -- Ramps
walkTo("d", 1, 16.8)
driver.hold("w", 2)
notes.steepRamp = driver.foot()
walkTo("s", 3, 2)
walkTo("a", 1, 15.2)
driver.wait(0.3)
walkTo("w", 3, -3)
notes.gentleRamp = driver.foot()

driver.press("n") -- Crawl space
driver.hold("w", 1)
notes.crawlStanding = driver.foot()
walkTo("w c", 3, -1)
driver.hold("left", 2.5)
notes.crawlHeight = hero:getHeight()
driver.press("1")

driver.press("n") -- Water
notes.heightAfterCrawl = hero:getHeight()
walkTo("w", 3, -14)
driver.wait(5)
notes.floating = driver.foot()
driver.hold("c", 2)
notes.diving = driver.foot()

driver.press("n") -- Turntable
walkTo("w", 3, -13.5)
driver.wait(0.5)
notes.turntable = { from = driver.foot() }
driver.wait(3)
notes.turntable.to = driver.foot()

driver.press("n") -- Crates
driver.hold("w", 1)
notes.crate = { heroZ = driver.foot()[3] }
notes.crate.isAhead = driver.world:raycast(-32, 0.5, notes.crate.heroZ, 0, 0, -2, 1) ~= nil

driver.press("n") -- Conveyors
walkTo("a", 1, 14.5)
walkTo("w", 3, -13)
driver.wait(0.5)
notes.beltVelocity = { hero:getVelocity() }

driver.press("n", 3) -- Lift
driver.wait(9, function()
  local _, _, _, y = driver.world:raycast(-16, 9, -30, 0, -10, 0)
  return y < 0.201
end)
walkTo("w", 3, -29.5)
notes.liftTop = 0
driver.wait(9, function()
  notes.liftTop = math.max(notes.liftTop, driver.foot()[2])
end)

driver.press("n") -- Press
walkTo("w", 3, -32.5)
driver.wait(6, function()
  return driver.foot()[3] > -27
end)
notes.crushed = { foot = driver.foot(), text = driver.describeFrame().text }

driver.press("n") -- Ladder
walkTo("w", 3, -33)
driver.wait(1)
notes.ladder = driver.foot()
