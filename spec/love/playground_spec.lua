-- The example games, played in real LÖVE by the scripts in spec/love/.
local files = require("spec.support.level_files")
local run = require("spec.love.run")
local surefoot = require("surefoot")

local MILLIMETRE = 1e-3

local function assertAt(expected, foot)
  for axis = 1, 3 do
    assert.near(expected[axis], foot[axis], MILLIMETRE)
  end
end

local function assertShows(wanted, text)
  assert.matches(wanted, text, 1, true)
end

local function settingOf(preset, name, key)
  for _, policy in ipairs(surefoot.presets[preset]()) do
    if policy.name == name then
      return policy[key]
    end
  end
end

describe("the smallest game #love", function()
  it("takes the hero up its stairs, and draws the hero there", function()
    local notes = run.notes("smallest", "smallest")
    local x, y, z = notes.foot[1], notes.foot[2], notes.foot[3]
    assert.near(6 * 0.3, y, MILLIMETRE)
    assert.is_true(notes.frame.orange > 100)
    local pixelsPerMetre = 500 / (14 - z)
    assert.near(400 + x * pixelsPerMetre, notes.frame.x * 800, 3)
    assert.near(100 + (6 - y - 0.9) * pixelsPerMetre, notes.frame.y * 600, 8)
  end)
end)

describe("the playground's course #love", function()
  local REACH = 0.36 + 0.02 -- the hero's radius and skin
  local notes

  lazy_setup(function()
    notes = run.notes("playground", "course", "--preset platformer")
  end)

  it("shows the hero just below the middle of the frame, and the keys", function()
    assert.is_true(notes.start.orange > 2000)
    assert.near(0.5, notes.start.x, 0.01)
    assert.near(0.6, notes.start.y, 0.1)
    assertShows("Space\njump", notes.start.text)
  end)

  it("does not show the hero in first person, which looks from the eyes", function()
    assert.equal(0, notes.firstPerson.orange)
    assertAt({ notes.stairs[1], notes.stairs[2] + 1.6, notes.stairs[3] }, notes.eye)
  end)

  it("climbs the stairs, with a camera that is smoother than the feet", function()
    assert.near(1.8, notes.stairs[2], MILLIMETRE)
    assert.is_true(notes.jolts.eye < notes.jolts.foot / 2)
  end)

  it("never puts the camera in a wall", function()
    assert.equal(0, notes.framesInWalls)
  end)

  it("rests where the wedge is as wide as the hero", function()
    local HALF_WALL = 0.15
    assertAt({ -30.5, 0, -4.5 + (REACH + HALF_WALL) / math.sin(math.rad(30)) }, notes.wedge)
  end)

  it("reports the status, a refused step and the three displacements in the overlay", function()
    for _, wanted in ipairs({ "status\nfree", "step refused\ntoo high", "recovery, mm", "carry, mm", "active, mm" }) do
      assertShows(wanted, notes.overlay.text)
    end
  end)

  it("draws the contacts only in the overlay", function()
    assert.equal(0, notes.start.red)
    assert.is_true(notes.overlay.red > 100)
  end)

  it("climbs the ramp below the slope limit and not the one above", function()
    assert.near(2.5, notes.gentleRamp[2], MILLIMETRE)
    assert.near(0, notes.steepRamp[2], MILLIMETRE)
  end)

  it("enters the crawl space only by crouching, and stays low in it", function()
    assert.near(2.5 + REACH, notes.crawlStanding[3], MILLIMETRE)
    assert.equal(settingOf("platformer", "crouch", "height"), notes.crawlHeight)
  end)

  it("stands up again, though the preset was chosen anew in the crawl space", function()
    assert.equal(1.8, notes.heightAfterCrawl)
  end)

  it("floats in the water, and dives to its floor", function()
    assert.near(-0.2 - 1.8 * settingOf("platformer", "swim", "floatDepth"), notes.floating[2], 0.05)
    assert.near(-3, notes.diving[2], MILLIMETRE)
  end)

  it("goes round with the turntable", function()
    local from, angle = notes.turntable.from, 3 * 0.7
    local x, z, cos, sin = from[1] + 16, from[3] + 16.5, math.cos(angle), math.sin(angle)
    assertAt({ x * cos + z * sin - 16, 0.25, z * cos - x * sin - 16.5 }, notes.turntable.to)
  end)

  it("pushes a crate ahead", function()
    assert.is_true(notes.crate.isAhead)
    assert.is_true(notes.crate.heroZ < -14.5) -- where its far side was
  end)

  it("rides the conveyor and the lift, and climbs the ladder", function()
    assertAt({ 0, 0, -3 }, notes.beltVelocity)
    assert.near(6, notes.liftTop, MILLIMETRE)
    assert.near(6, notes.ladder[2], MILLIMETRE)
  end)

  it("starts the station again after the press crushes the hero", function()
    assertAt({ -32, 0, -26 }, notes.crushed.foot)
    assertShows("Crushed!", notes.crushed.text)
  end)

  it("has walkers that cross their bridge", function()
    assert.near(0.6, notes.walker.highest, MILLIMETRE)
    assert.near(4, notes.walker.reach, 0.3)
  end)
end)

describe("the playground's shadows #love", function()
  it("stay in place when LÖVE flips canvases as version 12 does", function()
    local notes = run.notes("playground", "shadows")
    assert.is_true(notes.changedWithoutCorrection > 1000)
    assert.is_true(notes.changed < notes.changedWithoutCorrection / 100)
  end)
end)

describe("the playground's tools #love", function()
  local WALK = settingOf("platformer", "walk", "speed")
  local notes

  lazy_setup(function()
    notes = run.notes("playground", "tools", "--preset quake --scale 2 floor.obj", {
      ["floor.obj"] = files.polygon({ 0, 0, 0, 200, 200, 200, 200, 0 }),
      ["high.obj"] = "v -8 14 -8\nv -8 14 8\nv 8 14 8\nv 8 14 -8\nf 1 2 3 4\n",
      ["empty.obj"] = "",
      ["mods/drift.lua"] = "return { name = 'drift', tick = function(_, motion) motion.speedScale = 0 end }",
    })
  end)

  it("start in the middle of a level named on the command line", function()
    assertAt({ 200, 0, 200 }, notes.named.foot)
    assertShows("floor.obj", notes.named.frame.text)
    assert.is_true(notes.named.frame.orange > 2000)
  end)

  it("switch presets", function()
    assertAt({ settingOf("quake", "quake", "speed"), settingOf("default", "walk", "speed"), WALK }, notes.speeds)
  end)

  it("tune a number while the game runs", function()
    assert.near(WALK + 1, notes.tuned.speed, MILLIMETRE)
    assertShows(("walk.speed\n%g"):format(WALK + 1), notes.tuned.text)
  end)

  it("rewind time, and keep what was tuned meanwhile", function()
    assert.is_true(notes.rewind.away[1] > notes.rewind.before[1] + 5)
    assert.same(notes.rewind.before, notes.rewind.after)
    assert.near(WALK + 1.5, notes.rewind.speed, MILLIMETRE)
  end)

  it("run a mod once it is saved, until it is switched off", function()
    assert.near(2, notes.mod.saved, MILLIMETRE)
    assert.near(0, notes.mod.off, MILLIMETRE)
  end)

  it("show a syntax error, and keep the mod's old code", function()
    assertShows("drift.lua:2:", notes.mod.broken.text)
    assert.near(2, notes.mod.broken.speed, MILLIMETRE)
  end)

  it("show a mod's endless loop, and go on until it is mended", function()
    assertShows("drift.lua:3:", notes.mod.endless.text)
    assert.near(0, notes.mod.endless.speed, MILLIMETRE)
    assert.no.matches("drift.lua:", notes.mod.mended.text, 1, true)
    assert.near(-3, notes.mod.mended.speed, MILLIMETRE)
  end)

  it("turn with the mouse", function()
    assert.is_true(notes.afterMouse[1] > WALK / 2)
    assert.near(0, notes.afterMouse[2], MILLIMETRE)
  end)

  it("take a gamepad, and name its buttons", function()
    assert.near(WALK, notes.gamepad.travel[2], MILLIMETRE)
    assert.near(settingOf("platformer", "jump", "height"), notes.gamepad.highest, 0.01)
    assertShows("A\njump", notes.gamepad.text)
    assertShows("shooter", notes.gamepad.text)
  end)

  it("replace the level with one that is dropped, or say why not", function()
    assertShows("empty.obj", notes.badDrop.text)
    assert.is_true(notes.badDrop.foot[1] > 100)
    assertAt({ 0, 28, 0 }, notes.dropped)
    assertAt({ 0, 0, 6 }, notes.restarted)
  end)

  it("refuse an unknown option", function()
    local output, status = run.play("playground", "tools", "--fly")
    assert.equal(2, status)
    assertShows("there is no option --fly", output)
  end)
end)
