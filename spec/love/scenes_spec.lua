-- Levels in the playground, played in real LÖVE.
local Gltf = require("spec.support.gltf")
local folders = require("spec.support.folders")
local maps = require("spec.support.maps")
local run = require("spec.love.run")

local MILLIMETRE = 1e-3

local function assertAt(expected, foot)
  for axis = 1, 3 do
    assert.near(expected[axis], foot[axis], MILLIMETRE)
  end
end

local function headingOf(walk)
  local x, z = walk.to[1] - walk.from[1], walk.to[3] - walk.from[3]
  local length = math.sqrt(x * x + z * z)
  return { x / length, 0, z / length }
end

-- A floor at this height, and a spawn that is turned a quarter to the left. Returns the file and its side file.
local function sideFileLevel(y)
  local file = Gltf.new()
  file:node({ mesh = file:mesh({ -9, y, -9, -9, y, 9, 9, y, 9, 9, y, -9 }, Gltf.FLOOR_INDICES) })
  file:node({ name = "SPAWN", translation = { 2, 0, 1 }, rotation = { 0, math.sqrt(0.5), 0, math.sqrt(0.5) } })
  file.root.buffers = { { uri = "side.bin", byteLength = #file.bytes } }
  return file:json(), file.bytes
end

local function blockLevel(classname, texture)
  local block = maps.entity(classname, nil, maps.box({ 64, -96, 0 }, { 128, 96, 96 }, texture))
  return maps.world() .. maps.entity("info_player_start", "origin=0 0 24") .. (texture and block or "")
end

local function levelFiles()
  local court = folders.read("examples/levels/court.map")
  local files = {
    ["yard.glb"] = folders.read("examples/levels/yard.glb"),
    ["court.map"] = court,
    ["roofed.map"] = court .. maps.entity("func_wall", nil, maps.box({ -240, -320, 44 }, { 384, 320, 48 })),
    ["broken.map"] = "{",
    ["deathmatch.map"] = maps.world()
      .. maps.entity("Info_Player_Deathmatch", "targetname=a;origin=64 96 24;angle=270"),
    ["lower.bin"] = select(2, sideFileLevel(-1)),
    ["nothing.map"] = blockLevel("func_wall"),
    ["trigger_once.map"] = blockLevel("trigger_once", "wood"),
  }
  files["side.gltf"], files["side.bin"] = sideFileLevel(0)
  for _, texture in ipairs({ "wood", "caulk", "clip" }) do
    files[texture .. ".map"] = blockLevel("func_wall", "common/" .. texture)
  end
  return files
end

describe("the playground's levels #love", function()
  local notes

  lazy_setup(function()
    notes = run.notes("playground", "scenes", "--preset platformer yard.glb", levelFiles())
  end)

  it("start at a glTF's spawn, facing its way", function()
    assertAt({ 0, 0, 3 }, notes.yard.from)
    assertAt({ 0, 0, -1 }, headingOf(notes.yard))
    assertAt({ 2, 0, 1 }, notes.side.from)
    assertAt({ -1, 0, 0 }, headingOf(notes.side))
  end)

  it("start on the floor below a map's spawn, facing its way", function()
    assertAt({ -3, 0, 0 }, notes.court.from)
    assertAt({ 1, 0, 0 }, headingOf(notes.court))
  end)

  it("say when the hero enters a trigger", function()
    assert.matches("Entered Goal", notes.goal.text)
  end)

  it("loop their animation, and rewind it", function()
    assert.is_true(notes.lift.later[2] > notes.lift.before[2] + 1)
    assert.same(notes.lift.before, notes.lift.rewound)
    assert.same(notes.lift.later, notes.lift.again)
  end)

  it("keep a rider on its lift through a reload", function()
    assert.matches("Reloaded yard.glb", notes.lift.reloaded.text)
    assertAt(notes.lift.later, notes.lift.reloaded.foot)
  end)

  it("stay as they are while the file is half written, and say what is wrong", function()
    assert.matches("cannot read scene 'court.map'", notes.halfWritten.text)
    assertAt(notes.crouched.foot, notes.halfWritten.foot)
  end)

  it("keep the hero's place, its crouch and the view through a reload", function()
    assert.matches("Reloaded court.map", notes.roofed.text)
    assertAt(notes.crouched.foot, notes.roofed.foot)
    assert.equal(notes.crouched.height, notes.roofed.height)
    assert.is_true(headingOf(notes.beforeSave)[3] < -0.5)
    assertAt(headingOf(notes.beforeSave), headingOf(notes.afterSave))
  end)

  it("open once a refused file is mended, here at a deathmatch spawn that has a name", function()
    assertAt({ 2, 0, -3 }, notes.mended.from)
    assertAt({ 0, 0, 1 }, headingOf(notes.mended))
  end)

  it("reload when only a side file is saved", function()
    assert.near(-1, notes.side.lowered[2], MILLIMETRE)
  end)

  it("draw neither tool textures nor triggers as walls", function()
    assert.is_true(notes.changedBy.wood > 10000)
    for _, name in ipairs({ "caulk", "clip", "trigger_once" }) do
      assert.is_true(notes.changedBy[name] < notes.changedBy.wood / 10, name)
    end
  end)
end)
