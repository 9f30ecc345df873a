-- Wins the gem of each station for the adventure preset's moves, going backwards with the key B.
local driver, notes = ...

local hero = driver.hero
local origin, station, lastUp

-- The stations do not need the walkers, who take most of a tick's time.
for _, character in ipairs(driver.characters) do
  if character ~= hero then
    character:setPolicies({})
    character:setVelocity(0, 0, 0)
  end
end

-- The game is local to main.lua, so it is taken from its own calls.
local Game, game = require("game"), nil
local update = Game.update
function Game.update(self, ...)
  game = self
  update(self, ...)
  if station then
    station.modes[hero:getMode()] = true
    local eye = self.camera.eye
    local up = lastUp or eye.up
    local cosine = up[1] * eye.up[1] + up[2] * eye.up[2] + up[3] * eye.up[3]
    station.sharpestTurn, lastUp = math.max(station.sharpestTurn, math.acos(math.min(cosine, 1))), eye.up
  end
end

local function foot()
  local x, y, z = hero:getPosition()
  return { x - origin[1], y, z - origin[3] }
end

local function countProps(shape)
  local props, count = {}, 0
  game.stage.figures[#game.stage.figures]:addProps(props, 1)
  for _, prop in ipairs(props) do
    count = count + (prop.shape == shape and 1 or 0)
  end
  return count
end

local function isIn(mode)
  return function()
    return hero:getMode() == mode
  end
end

local function passes(axis, goal)
  local side = foot()[axis] < goal
  return function()
    return (foot()[axis] < goal) ~= side
  end
end

local function hasGem()
  return game.stage:countTakenGems() > station.gemsBefore
end

-- Waits until a mover is `seconds` into its period.
local function waitForPhase(period, seconds)
  driver.wait((seconds - game.stage.time) % period)
end

local function goTo(name)
  station, lastUp = nil, nil
  for _ = 1, #game.stage.stations do
    driver.press("b", game.station.name == name and 0 or 1)
  end
  driver.wait(0.2)
  origin = game.station.centre
end

local function play(name, script)
  goTo(name)
  station = { modes = {}, sharpestTurn = 0, gemsBefore = game.stage:countTakenGems() }
  driver.photograph(name)
  script()
  station.hasGem, station.foot, notes[name] = hasGem(), foot(), station
end

driver.wait(0.1)
notes.preset = game.loadout.preset

play("Flight", function()
  driver.hold("g", 0.1)
  driver.hold("space", 0.2)
  driver.hold("w space", 3, passes(2, 7))
  driver.hold("w", 0.2)
  driver.photograph("fly")
  driver.hold("w", 2, hasGem)
  driver.wait(1)
  station.hovering = { hero:getVelocity() }
  driver.hold("g", 3, isIn("ground"))
end)

play("Crane", function()
  waitForPhase(10, 9.5)
  driver.photograph("aim")
  station.target = require("aim").findTarget(game)
  driver.hold("f q", 3, function()
    return hero:getPolicyState("grapple").length < 2.5 and hero:getMode() == "swing"
  end)
  local rope = hero:getPolicyState("grapple")
  station.hook = { rope.x, rope.y, rope.z }
  driver.hold("f", 3)
  driver.photograph("crane")
  driver.hold("f", 2)
  station.hookTravel = rope.x - station.hook[1]
  driver.hold("f", 2, hasGem)
end)

play("Gravity field", function()
  driver.hold("w", 3, passes(3, 1.3))
  driver.hold("w", 0.15)
  driver.photograph("into the field")
  driver.hold("w", 3, passes(2, 5))
  driver.photograph("on the wall")
  station.up, station.velocity = { hero:getUp() }, { hero:getVelocity() }
  driver.hold("w", 3, hasGem)
  driver.photograph("over the top")
  driver.wait(1)
end)

play("Grapple", function()
  driver.hold("f", 0.1)
  driver.photograph("rope")
  station.ropePieces = countProps("cylinder") - 1
  driver.hold("f w", 3, passes(3, 2))
  driver.photograph("swing")
  driver.hold("f w", 3, passes(3, -3.5))
  driver.photograph("swing up")
  driver.wait(1)
end)

play("Planet", function()
  driver.hold("w", 3, passes(3, 0.5))
  driver.wait(0.3)
  driver.hold("space", 0.35)
  driver.photograph("turning over")
  driver.wait(2, isIn("ground"))
  driver.wait(1)
  driver.photograph("underside")
  station.underside = foot()
  driver.hold("w", 0.8)
  driver.photograph("equator")
  driver.hold("r", 0.2)
  station.rewound = { foot = foot(), up = { hero:getUp() } }
  driver.hold("w", 3, hasGem)
  driver.photograph("top")
  driver.hold("w", 3, passes(2, 5.03))
  driver.wait(0.3)
  driver.hold("space", 0.35)
  driver.wait(0.02)
  driver.hold("space", 0.5)
  driver.wait(1)
  station.up = { hero:getUp() }
end)

play("Slide", function()
  driver.hold("w", 3, passes(3, 1))
  driver.hold("w c", 0.4)
  driver.photograph("slide")
  driver.hold("w c", 3, hasGem)
  station.modeAtGem = hero:getMode()
end)

play("Wall run", function()
  driver.hold("w", 3, passes(3, 5.5))
  driver.hold("w d space", 0.25)
  driver.hold("w space", 1, isIn("wallRun"))
  driver.hold("w", 0.3)
  driver.photograph("wall run")
  driver.hold("w", 1, passes(3, 0))
  driver.hold("w a space", 0.1)
  driver.hold("w a space", 1, isIn("wallRun"))
  station.secondWall = hero:getPolicyState("wallRun").x
  driver.hold("w", 0.15)
  driver.photograph("second wall")
  driver.hold("w", 1, hasGem)
end)

play("Moving ladder", function()
  waitForPhase(10, 9.25)
  driver.hold("w", 3, isIn("ladder"))
  driver.hold("w", 0.5)
  station.from = foot()
  driver.wait(0.5)
  station.to, station.time = foot(), game.stage.time
  driver.photograph("ladder")
  driver.hold("w", 3, passes(3, 0.5))
  driver.wait(10, hasGem)
end)

play("Moving ledge", function()
  waitForPhase(8, 7)
  driver.hold("w", 3, passes(3, 2.5))
  driver.hold("w space", 1, isIn("hang"))
  driver.wait(3)
  driver.photograph("moving ledge")
  station.hanging = foot()
  driver.hold("space", 2, isIn("ground"))
  driver.hold("w", 1, hasGem)
end)

play("Ledges", function()
  driver.hold("w", 3, passes(3, 2.5))
  driver.hold("w space", 1, isIn("hang"))
  driver.wait(0.2)
  driver.hold("space", 0.3)
  station.hanging = foot()
  driver.photograph("hang")
  driver.hold("d", 4, passes(1, 3.2))
  driver.hold("space", 0.3)
  driver.photograph("mantle")
  driver.wait(2, isIn("ground"))
  driver.hold("w", 1, hasGem)
end)

play("Footsteps", function()
  driver.hold("w", 3, passes(3, -3.5))
  station.prints, station.surfaces = countProps("cylinder") - 1, {}
  for _, event in ipairs(game.stage.figures[#game.stage.figures].events) do
    station.surfaces[event.name == "footstep" and event.value or ""] = true
  end
  driver.photograph("footsteps")
  driver.hold("r", 0.8)
  station.printsAfterRewind = countProps("cylinder") - 1
  driver.hold("w", 3, hasGem)
end)

play("Knockback", function()
  driver.hold("w", 3, isIn("stun"))
  station.thrown = { hero:getVelocity() }
  driver.hold("w", 0.2)
  driver.photograph("stun")
  driver.wait(1)
  driver.hold("d", 1, passes(1, 1.4))
  driver.wait(0.2)
  driver.hold("w", 3, passes(3, 0.3))
  waitForPhase(math.pi, 1.8)
  driver.hold("w", 1, passes(3, -4))
  driver.hold("a", 1, hasGem)
end)

play("Facing", function()
  driver.hold("d", 0.4)
  station.outside = hero:getPolicyState("face").x
  driver.hold("a", 1, passes(1, 0))
  driver.hold("w", 3, passes(3, 0.4))
  driver.wait(0.2)
  driver.hold("d", 0.25)
  station.inside = hero:getPolicyState("face").z
  driver.photograph("strafe")
  driver.hold("d", 1, hasGem)
end)

play("Roll", function()
  driver.hold("x", 0.15)
  driver.photograph("roll")
  driver.hold("x", 1) -- Holding the key does not roll again.
  station.afterOne = foot()
  for _ = 1, 2 do
    driver.wait(0.1)
    driver.hold("x", 0.6)
  end
end)

play("Ground pound", function()
  driver.hold("w", 3, passes(3, 0.5))
  driver.wait(0.3)
  driver.hold("space", 0.35)
  driver.hold("c", 0.1)
  driver.photograph("windup")
  driver.wait(1, passes(2, 0.01))
  driver.wait(0.15)
  driver.photograph("shock wave")
  station.rings = countProps("ring")
  station.isCrateInAir = not driver.world:raycast(origin[1] + 2, 0.1, origin[3] + 1, 2, 0, 0)
  driver.wait(0.5)
  station.pit = foot()
  driver.hold("r", 0.75)
  driver.wait(1)
  station.rewound = foot()
  driver.hold("space", 0.35)
  driver.hold("c", 1)
end)

play("River", function()
  driver.hold("w", 3, isIn("swim"))
  driver.wait(1.5)
  station.drift = hero:getVelocity()
  driver.hold("a", 1)
  driver.photograph("swim")
  driver.hold("w a", 4, passes(3, -1.8))
  driver.hold("a", 8, hasGem)
end)

play("Shelves", function()
  driver.hold("w", 3, passes(3, 0.5))
  for _ = 1, 2 do
    driver.wait(0.3)
    driver.hold("space", 0.6)
  end
  driver.wait(0.3)
  station.onShelf = foot()
  driver.hold("c", 1)
end)

do
  goTo("Flight")
  local axes = { triggerleft = 1 }
  driver.plugInGamepad(axes)
  driver.wait(0.1)
  notes.gamepad = { afterLeftTrigger = hero:getMode() }
  axes.triggerleft = 0
  driver.hold("pad:dpright", 0.6)
  notes.gamepad.afterRight = hero:getMode()
  driver.wait(0.1)
  driver.hold("pad:dpright", 0.1)
  axes.righty = 1
  driver.wait(0.3)
  axes.righty, axes.triggerright = 0, 1
  driver.wait(0.1)
  local length = hero:getPolicyState("grapple").length
  driver.hold("pad:dpdown", 0.5)
  notes.gamepad.letOut = hero:getPolicyState("grapple").length - length
  driver.gamepads[1] = nil
end

-- It leaves the planet by a change of preset, and then by a change of station.
do
  goTo("Planet")
  local function jumpOnto()
    driver.hold("w", 3, passes(3, 0.5))
    driver.hold("space", 1.5)
    return { hero:getUp() }
  end
  local leaving = { from = jumpOnto() }
  driver.press("1")
  driver.wait(1.5)
  leaving.byPreset = { up = { hero:getUp() }, foot = foot(), text = driver.describeFrame().text }
  driver.press("5")
  driver.hold("s", 0.5)
  leaving.again = jumpOnto()
  driver.press("n")
  driver.wait(0.2)
  leaving.byStation, notes.leaving = { up = { hero:getUp() }, foot = foot() }, leaving
end

driver.drop("floor.obj")
driver.hold("w", 0.5)
driver.hold("w c", 0.1)
notes.level = { mode = hero ~= driver.hero and driver.hero:getMode(), frame = driver.describeFrame() }
