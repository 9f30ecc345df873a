-- The playground's stations for the adventure preset's moves, played in real LÖVE.
local files = require("spec.support.level_files")
local run = require("spec.love.run")

local MILLIMETRE, HEIGHT = 1e-3, 1.8

local function assertAt(expected, actual, tolerance)
  for axis = 1, 3 do
    assert.near(expected[axis], actual[axis], tolerance or MILLIMETRE)
  end
end

-- Each station, and the modes that the way to its gem goes through.
local STATIONS = {
  { "River", "swim" },
  { "Ground pound", "groundPound" },
  { "Roll", "rootMotion" },
  { "Facing" },
  { "Knockback", "stun" },
  { "Footsteps" },
  { "Ledges", "hang", "mantle" },
  { "Moving ledge", "hang", "mantle" },
  { "Moving ladder", "ladder" },
  { "Wall run", "wallRun" },
  { "Slide", "slide" },
  { "Planet" },
  { "Grapple", "swing" },
  { "Gravity field" },
  { "Crane", "swing" },
  { "Flight", "fly" },
}

describe("the playground's moves #love", function()
  local notes

  lazy_setup(function()
    notes = run.notes("playground", "moves", "", { ["floor.obj"] = files.polygon({ 0, 0, 0, 40, 40, 40, 40, 0 }) })
  end)

  it("are there from the start", function()
    assert.equal("adventure", notes.preset)
  end)

  for _, station in ipairs(STATIONS) do
    it("win the gem of the station " .. station[1], function()
      assert.is_true(notes[station[1]].hasGem)
      for i = 2, #station do
        assert.is_true(notes[station[1]].modes[station[i]])
      end
    end)
  end

  it("hang with the head at the edge, and climb only where there is room", function()
    assert.near(3.2 - HEIGHT, notes.Ledges.hanging[2], MILLIMETRE)
    assert.near(3.2, notes.Ledges.foot[2], MILLIMETRE)
  end)

  it("go along with a moving ledge and a moving ladder", function()
    local ledge, ladder = notes["Moving ledge"], notes["Moving ladder"]
    assert.near(3, ledge.hanging[1], 0.01)
    assert.near(6 - HEIGHT, ledge.hanging[2], 0.01)
    local function ladderAt(time)
      return 3 * math.sin(2 * math.pi * time / 10)
    end
    local travel = ladderAt(ladder.time) - ladderAt(ladder.time - 0.5)
    assertAt({ ladder.from[1] + travel, ladder.from[2], ladder.from[3] }, ladder.to)
  end)

  it("cross from one wall to the other, and slide past the bar", function()
    assert.near(1, notes["Wall run"].secondWall, MILLIMETRE)
    assert.equal("slide", notes.Slide.modeAtGem)
  end)

  it("break the glass and throw the crates, until that is rewound", function()
    local pound = notes["Ground pound"]
    assert.equal(1, pound.rings)
    assert.is_true(pound.isCrateInAir)
    assert.near(-1.4, pound.pit[2], MILLIMETRE)
    assert.near(0, pound.rewound[2], MILLIMETRE)
  end)

  it("drop through one shelf, with no ground pound", function()
    assert.near(2, notes.Shelves.onShelf[2], MILLIMETRE)
    assert.near(1, notes.Shelves.foot[2], MILLIMETRE)
    assert.is_nil(notes.Shelves.modes.groundPound)
  end)

  it("swing to the far side, on a rope that is drawn", function()
    assert.near(1.5, notes.Grapple.foot[2], MILLIMETRE)
    assert.is_true(notes.Grapple.ropePieces > 0)
  end)

  it("hook the marked spot, and follow the crane", function()
    assertAt(notes.Crane.target, notes.Crane.hook, 0.01)
    assert.near(5, notes.Crane.hookTravel, 0.01)
  end)

  it("hover, and fall when flight is switched off", function()
    assertAt({ 0, 0, 0 }, notes.Flight.hovering)
    assert.near(0, notes.Flight.foot[2], MILLIMETRE)
  end)

  it("stand under the planet, rewind on it, and jump back down", function()
    local planet = notes.Planet
    assert.near(8 - 3, planet.underside[2], 0.01)
    local foot = planet.rewound.foot
    assertAt({ foot[1] / 3, (foot[2] - 8) / 3, foot[3] / 3 }, planet.rewound.up, 0.05) -- `up` is a tick behind
    assertAt({ 0, 1, 0 }, planet.up)
    assert.near(0, planet.foot[2], MILLIMETRE)
  end)

  it("walk up the wall with the forward key", function()
    assertAt({ 0, 0, 1 }, notes["Gravity field"].up)
    assertAt({ 0, 6, 0 }, notes["Gravity field"].velocity)
  end)

  it("turn the camera smoothly when up changes at once", function()
    for _, name in ipairs({ "Planet", "Gravity field" }) do
      assert.is_true(notes[name].sharpestTurn > math.rad(1) and notes[name].sharpestTurn < math.rad(7))
    end
  end)

  it("turn upright after a change of preset or of station on the planet", function()
    local leaving = notes.leaving
    assert.is_true(leaving.from[2] < 0 and leaving.again[2] < 0)
    assertAt({ 0, 1, 0 }, leaving.byPreset.up)
    assert.matches("This needs the planet policy", leaving.byPreset.text, 1, true)
    assertAt({ 0, 1, 0 }, leaving.byStation.up)
    assertAt({ -16, 2.5, 5 }, leaving.byStation.foot)
  end)

  it("face the travel, and on the circle face the view", function()
    assert.near(1, notes.Facing.outside, MILLIMETRE)
    assert.near(-1, notes.Facing.inside, MILLIMETRE)
  end)

  it("roll 3 m for each press, in mud too", function()
    assert.near(6 - 3, notes.Roll.afterOne[3], MILLIMETRE)
    assert.near(6 - 9, notes.Roll.foot[3], MILLIMETRE)
  end)

  it("throw the hero back from a bumper", function()
    assert.near(7, notes.Knockback.thrown[3], MILLIMETRE)
  end)

  it("leave prints on soft ground, and take them back in a rewind", function()
    local footsteps = notes.Footsteps
    assert.same({ [""] = true, snow = true, sand = true, puddle = true }, footsteps.surfaces)
    assert.near(7 / 1.7, footsteps.prints, 1) -- the snow and the sand, in strides
    assert.equal(0, footsteps.printsAfterRewind)
  end)

  it("drift with the river", function()
    assert.near(2, notes.River.drift, 0.01)
  end)

  it("work from a gamepad", function()
    assert.equal("rootMotion", notes.gamepad.afterLeftTrigger)
    assert.equal("fly", notes.gamepad.afterRight)
    assert.near(6 * 0.5, notes.gamepad.letOut, MILLIMETRE)
  end)

  it("work in a level that is dropped on the window", function()
    assert.equal("slide", notes.level.mode)
    assert.is_true(notes.level.frame.orange > 500)
  end)
end)
