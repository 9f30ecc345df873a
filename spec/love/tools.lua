-- Plays on a level that is one wide floor, with mods/drift.lua switched off.
local driver, notes = ...

local function topSpeed()
  driver.hold("w", 1.5)
  local speed = driver.speed()
  driver.wait(1)
  return speed
end

local function saveMod(text)
  local file = assert(io.open("mods/drift.lua", "wb"))
  file:write(text)
  file:close()
  driver.wait(1)
end

local function modThatRuns(code)
  return "return {\n name = 'drift',\n tick = function(self, motion) " .. code .. " end,\n}"
end

driver.wait(1)
notes.named = { foot = driver.foot(), frame = driver.describeFrame() }

notes.speeds = { topSpeed() }
driver.press("p")
notes.speeds[2] = topSpeed()
driver.press("1")
notes.speeds[3] = topSpeed()

driver.press("t")
driver.press("down", 5) -- past the mod, and walk's acceleration, airBraking, airControl and braking
driver.press("right", 2)
notes.tuned = { speed = topSpeed(), text = driver.describeFrame().text }

-- Two seconds of play are undone in one.
notes.rewind = { before = driver.foot() }
driver.hold("w d space", 2 - 1 / 60)
notes.rewind.away = driver.foot()
driver.press("right") -- This takes a frame.
driver.hold("r", 1)
notes.rewind.after = driver.foot()
notes.rewind.speed = topSpeed()
driver.press("t")

driver.press("1")
saveMod(modThatRuns("motion.vx, motion.ax, motion.dvx = 2, 0, 0"))
notes.mod = { saved = driver.hero:getVelocity() }
saveMod("return {\n name = = 1 }")
notes.mod.broken = { speed = driver.hero:getVelocity(), text = driver.describeFrame().text }
saveMod(modThatRuns("while true do end"))
notes.mod.endless = { speed = driver.hero:getVelocity(), text = driver.describeFrame().text }
saveMod(modThatRuns("motion.vx, motion.ax, motion.dvx = -3, 0, 0"))
notes.mod.mended = { speed = driver.hero:getVelocity(), text = driver.describeFrame().text }
driver.press("t")
driver.press("up", 5)
driver.press("right")
driver.wait(1)
notes.mod.off = driver.hero:getVelocity()

local function travel(seconds)
  local from = driver.foot()
  driver.wait(seconds)
  return { driver.foot()[1] - from[1], driver.foot()[3] - from[3] }
end

love.handlers.mousepressed(0, 0, 1)
love.handlers.mousemoved(0, 0, math.pi / 2 / 0.0025, 0) -- a quarter turn to the right
driver.held.w = true
notes.afterMouse = travel(1)
driver.held.w = nil

local axes = { leftx = 1 }
driver.plugInGamepad(axes)
driver.wait(1)
notes.gamepad = { travel = travel(1), highest = 0 }
axes.leftx = 0
driver.hold("pad:a", 1, function()
  notes.gamepad.highest = math.max(notes.gamepad.highest, driver.foot()[2])
end)
love.handlers.gamepadpressed(driver.gamepads[1], "rightshoulder")
notes.gamepad.text = driver.describeFrame().text

driver.drop("empty.obj")
notes.badDrop = { foot = driver.foot(), text = driver.describeFrame().text }
driver.drop("high.obj")
driver.wait(1)
notes.dropped = driver.foot()
driver.press("backspace")
notes.restarted = driver.foot()
