-- Plays the stations where the ground ends.
local driver, notes = ...

local hero, ROW_Z = driver.hero, -48

local function goTo(x)
  hero:teleport(x, 0, ROW_Z + 6)
  driver.wait(0.3)
end

goTo(-16) -- Kickers
notes.flight = 0
driver.hold("w", 1.6, function()
  notes.flight = math.max(notes.flight, driver.foot()[2])
end)

hero:teleport(16, 0, ROW_Z) -- Shelves
driver.wait(0.3)
driver.hold("space", 1)
driver.wait(0.3)
notes.onShelf = driver.foot()[2]
driver.hold("c", 1)
notes.dropped = driver.foot()[2]

goTo(-32) -- Walkway
driver.hold("w c", 5)
notes.guarded = driver.foot()

driver.press("t")
driver.press("up")
driver.press("right")
notes.stepsInAir = hero:getStepInAir()
