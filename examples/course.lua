-- A character crosses a row of obstacles, steered by a few lines of input. It needs no display.
local surefoot = require("surefoot")

local DT = 1 / 60
local STATION_LENGTH = 12

local world = surefoot.newWorld()
local hero = world:newCharacter({
  policies = surefoot.presets.default({ walk = { speed = 4 }, jump = { height = 1 } }),
})

-- A block that stands on the floor from x to x + length.
local function addBlock(x, length, height)
  world:addBox({ position = { x + length / 2, height / 2, 0 }, size = { length, height, 3 } })
end

local function addStairs(x, count, riser)
  for step = 1, count do
    addBlock(x + 0.4 * (step - 1), 0.4, step * riser)
  end
  addBlock(x + 0.4 * count, 1.5, count * riser)
end

local function addRamp(x, degrees, height)
  local top = x + height / math.tan(math.rad(degrees))
  local points = {}
  for z = -1.5, 1.5, 3 do
    table.insert(points, { x, 0, z })
    table.insert(points, { top, 0, z })
    table.insert(points, { top, height, z })
  end
  world:addHull({ points = points })
  addBlock(top, 1.5, height)
end

-- Two walls that meet straight ahead of the character.
local function addWedge(x, degrees)
  local half, length = math.rad(degrees) / 2, 4
  for side = -1, 1, 2 do
    world:addBox({
      position = { x + length * (1 - math.cos(half) / 2), 1.5, side * length * math.sin(half) / 2 },
      size = { length, 3, 0.1 },
      rotation = { surefoot.angleAxis(side * half, 0, 1, 0) },
    })
  end
end

-- `build` is given the x where the obstacle starts; `jumpAt` is measured from there.
local stations = {
  { name = "six 0.2 m stairs", build = addStairs, 6, 0.2 },
  { name = "0.3 m ledge", build = addBlock, 2, 0.3 },
  { name = "0.6 m ledge", build = addBlock, 2, 0.6 },
  { name = "0.6 m ledge, jumping", build = addBlock, 4, 0.6, jumpAt = -1.5 },
  { name = "30 degree ramp", build = addRamp, 30, 1.5 },
  { name = "60 degree ramp", build = addRamp, 60, 1.5 },
  { name = "20 degree wedge", build = addWedge, 20 },
}

-- Walks along +X for at most four seconds. Returns whether it reached `goal`, and its highest foot.
local function walk(goal, jumpAt)
  local highest = 0
  hero:setMove(1, 0, 0)
  for _ = 1, 4 / DT do
    local x, y = hero:getPosition()
    highest = math.max(highest, y)
    if x >= goal and hero:isGrounded() then
      return true, highest
    end
    hero:setAction("jump", x >= jumpAt)
    world:step(DT)
  end
  return false, highest
end

local courseLength = (#stations + 1) * STATION_LENGTH
world:addBox({ position = { courseLength / 2, -0.5, 0 }, size = { courseLength, 1, 10 } })
for index, station in ipairs(stations) do
  station.x = index * STATION_LENGTH - 6
  station.build(station.x, station[1], station[2])
end

print(
  ("The character steps up %.2f m and stands on slopes of up to %.0f degrees.\n"):format(
    hero:getStepHeight(),
    math.deg(hero:getMaxSlope())
  )
)
print(("%-22s %-8s %9s %14s %10s"):format("obstacle", "outcome", "walked", "highest foot", "end speed"))
for _, station in ipairs(stations) do
  local start = station.x - 3
  hero:teleport(start, 0, 0)
  local crossed, highest = walk(station.x + 5, station.x + (station.jumpAt or math.huge))
  local vx, vy, vz = hero:getVelocity()
  print(
    ("%-22s %-8s %7.2f m %12.2f m %6.2f m/s"):format(
      station.name,
      crossed and "crossed" or "stopped",
      hero:getPosition() - start,
      highest,
      math.sqrt(vx * vx + vy * vy + vz * vz)
    )
  )
end
