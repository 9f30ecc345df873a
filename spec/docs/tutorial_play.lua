-- Plays the tutorial's finished game inside LÖVE, through spec/love/driver.lua. tutorial_spec.lua judges the notes.
local driver, notes = ...

-- The ferry is back at the floor after 4π seconds, and at the island 2π seconds later.
driver.wait(4 * math.pi - 1.5)
driver.hold("w", 1.5)
driver.wait(2 * math.pi)
driver.hold("w", 0.7)
driver.hold("left", 1.5)
driver.wait(1)
notes.foot, notes.frame = driver.foot(), driver.describeFrame()
