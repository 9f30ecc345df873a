-- Plays yard.glb, and then the other levels that scenes_spec.lua puts in the working folder.
local driver, notes = ...

local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function save(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
  driver.wait(0.5)
end

local function observe(picture)
  if picture then
    driver.photograph(picture)
  end
  return { foot = driver.foot(), text = select(2, driver.look()), height = driver.hero:getHeight() }
end

-- Notes where the hero starts, and where the forward key takes it.
local function walk(seconds)
  local from = driver.foot()
  driver.hold("w", seconds)
  return { from = from, to = driver.foot() }
end

local function countChangedPixels(a, b)
  local count = 0
  for y = 100, a:getHeight() - 1 do -- The panels are above this.
    for x = 0, a:getWidth() - 1 do
      count = count + (math.abs(a:getPixel(x, y) - b:getPixel(x, y)) > 0.1 and 1 or 0)
    end
  end
  return count
end

driver.press("h")
driver.photograph("yard")
notes.yard = walk(2)
notes.goal = observe("yard-goal")

driver.hero:teleport(-10, 3, -9)
driver.wait(8.5) -- The lift is on its second way up.
notes.lift = { before = driver.foot() }
driver.wait(1)
notes.lift.later = driver.foot()
driver.hold("r", 0.5)
notes.lift.rewound = driver.foot()
driver.wait(1)
notes.lift.again = driver.foot()
driver.hold("r", 0.5)
save("yard.glb", read("yard.glb") .. "    ")
driver.wait(0.5)
notes.lift.reloaded = observe("yard-lift")

driver.drop("court.map")
driver.photograph("court")
notes.court = walk(0.5)
driver.hold("left", 0.4)
driver.wait(1)
notes.beforeSave = walk(0.3)
driver.wait(1)
driver.held.c = true
driver.wait(1)
local court = read("court.map")
notes.crouched = observe()
save("court.map", court:sub(1, 1000))
notes.halfWritten = observe("court-half-written")
save("court.map", read("roofed.map"))
notes.roofed = observe()
save("court.map", court)
driver.held.c = nil
driver.wait(1)
notes.afterSave = walk(0.3)

driver.drop("broken.map")
save("broken.map", read("deathmatch.map"))
notes.mended = walk(0.5)

driver.drop("side.gltf")
notes.side = walk(0.3)
save("side.bin", read("lower.bin"))
driver.wait(1)
notes.side.lowered = driver.foot()

-- Each of these has a block in front of the spawn, with the texture or the class in its name.
local function photographBlock(name)
  driver.drop(name .. ".map")
  driver.wait(0.5)
  return (driver.look())
end

driver.press("4")
local empty = photographBlock("nothing")
notes.changedBy = {}
for _, name in ipairs({ "wood", "caulk", "clip", "trigger_once" }) do
  notes.changedBy[name] = countChangedPixels(empty, photographBlock(name))
end
