-- Watches the crowd's station, and then walks through its door.
local driver, notes = ...

local WALL_Z = -49.5

local walkers = {}
for _, character in ipairs(driver.characters) do
  walkers[#walkers + 1] = character:getPushable() and character or nil
end

notes.passes = {}
local lastZ = {}
driver.wait(20, function()
  for i, walker in ipairs(walkers) do
    local x, _, z = walker:getPosition()
    local hasPassed = math.abs(x) < 0.6 and z < WALL_Z and (lastZ[i] or z) >= WALL_Z
    notes.passes[i], lastZ[i] = (notes.passes[i] or 0) + (hasPassed and 1 or 0), z
  end
end)

driver.hero:teleport(0, 0, WALL_Z + 7)
driver.wait(0.5)
notes.text = driver.describeFrame().text
notes.hasCrossed = driver.hold("w", 10, function()
  return driver.foot()[3] < WALL_Z - 1
end)
