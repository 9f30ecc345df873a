local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local bytes = require("spec.support.snapshot_bytes")

local function assertRefused(world, snapshot, pattern)
  local before = world:save()
  local isRestored, message = world:restore(snapshot)
  assert.is_nil(isRestored)
  assert.matches(pattern, message)
  assert.is_true(world:save() == before, "the world has changed")
end

describe("a snapshot that is wrong", function()
  local scene, world, hero, snapshot

  -- Offsets from the description of the format, for a world with one controller and nothing else that moves.
  local HISTORY, DIGEST, ROW = 8 + 4 + 4, 4 + 16 * 8, 1 + 1 + 4
  local CONTROLLER = bytes.HEADER_SIZE + HISTORY + DIGEST + ROW + 33 + 4
  local ROTATION, SETTINGS = CONTROLLER + 24, CONTROLLER + 90 + 56 + 72
  local UP, GROUND = SETTINGS + 1 + 64, SETTINGS + 1 + 64 + 48

  before_each(function()
    scene = Scene.new()
    scene:floor()
    scene:box({ 1, 1, 1 }, { 9, 0, 0 }, { sensor = true })
    world, hero = scene.world, scene:character({ 0, 0, 0 })
    hero:setAction("wave", true)
    hero:setAxis("lean", 0.625)
    scene:run(0.1)
    snapshot = world:save()
    hero:setMove(1, 0, 0)
    scene:run(0.1)
  end)

  it("is told from a right one by the checksum and layout that the manual describes", function()
    assert.is_true(bytes.seal(snapshot) == snapshot)
    assert(world:restore(bytes.overwrite(snapshot, CONTROLLER, bytes.f64(-7.25))))
    assert.are.equal(-7.25, (hero:getPosition()))
  end)

  it("is refused when it is something else, or of a later version", function()
    assertRefused(world, "return os.exit()", "not a surefoot snapshot")
    assertRefused(world, bytes.overwrite(snapshot, 4, bytes.u32(3)), "version")
    assertRefused(world, bytes.overwrite(snapshot, 4, bytes.u32(0)), "version")
    assert.matches("damage_spec.lua:%d+: the snapshot must be a string", select(2, pcall(world.restore, world, 5)))
  end)

  it("is refused when any one byte has changed", function()
    for at = 1, #snapshot do
      local changed = string.char((snapshot:byte(at) + at % 255 + 1) % 256)
      assert.is_nil((world:restore(snapshot:sub(1, at - 1) .. changed .. snapshot:sub(at + 1))))
    end
  end)

  it("is refused at any other length, even with its checksum mended", function()
    local before = world:save()
    for length = 0, #snapshot - 1 do
      assert.is_nil((world:restore(bytes.seal(snapshot:sub(1, length)))))
    end
    assert.is_true(world:save() == before)
    assertRefused(world, bytes.seal(snapshot .. "\0"), "left over")
  end)

  it("is refused by a world with an object more, or one less", function()
    local extra = scene:floor()
    assertRefused(world, snapshot, "other objects")
    local withExtra = world:save()
    extra:destroy()
    assertRefused(world, withExtra, "other objects")
    assert(world:restore(snapshot))
  end)

  for name, case in pairs({
    ["a position that is not a number"] = { CONTROLLER, bytes.NAN, "out of range" },
    ["an endless position"] = { CONTROLLER, bytes.INFINITY, "out of range" },
    ["a rotation that is too long"] = { ROTATION, bytes.f64(1), "unit length" },
    ["an unknown choice"] = { SETTINGS, "\2", "out of range" },
    ["a negative radius"] = { SETTINGS + 1, bytes.f64(-0.25), "out of range" },
    ["a capsule wider than it is tall"] = { SETTINGS + 1, bytes.f64(1), "out of range" },
    ["an up that is too long"] = { UP + 8, bytes.f64(2), "axes" },
    ["a sensor for ground"] = { GROUND, bytes.u32(3), "wrong kind" },
    ["a controller that stands on itself"] = { GROUND, bytes.u32(1), "wrong kind" },
    ["a ground that is not there"] = { GROUND, bytes.u32(4), "missing" },
    ["a ground that is gone"] = { GROUND, bytes.u32(2 ^ 32 - 1), "no ground" },
    ["a triangle of a box"] = { GROUND + 8, bytes.u32(1), "triangle" },
  }) do
    it("is refused for " .. name, function()
      assertRefused(world, bytes.overwrite(snapshot, case[1], case[2]), case[3])
    end)
  end

  for name, case in pairs({
    ["keys out of order"] = { "\3\0\0\0cut", "\9\0\0\0cutcutcut", "entry" },
    ["a button that is not true"] = { "wave\1", "wave\0", "entry" },
    ["an axis that is not a number"] = { bytes.f64(0.625), bytes.NAN, "entry" },
    ["a table that is not there"] = { "keepSpeed\1", "keepSpeed\6" .. bytes.u32(3), "not there" },
    ["tables nested without end"] = { "keepSpeed\1", "keepSpeed" .. ("\5\1\0\0\0\1"):rep(1e4), "too deeply" },
    ["a policy twice"] = { "walk\njump\n", "walk\nwalk\n", "two policies" },
    ["fewer names than policies"] = { "\33\0\0\0slope\nwalk\n", "\27\0\0\0walk\n", "do not match" },
  }) do
    it("is refused for " .. name, function()
      assertRefused(world, bytes.replace(snapshot, case[1], case[2]), case[3])
    end)
  end

  it("is refused for a setting that would replace a policy's name, state or hooks", function()
    hero:setPolicies({ { name = "own", tick = type, only = true } })
    local function withSetting(key)
      return bytes.replace(world:save(), "\4\0\0\0only", bytes.u32(#key) .. key)
    end
    for _, keys in ipairs({ { "name", "state" }, require("surefoot.policy").HOOKS }) do
      for _, key in ipairs(keys) do
        assertRefused(world, withSetting(key), "entry")
      end
    end
    assert(world:restore(withSetting("other")))
  end)
end)

describe("random damage with the checksum mended", function()
  local ODD_VALUES = { bytes.NAN, bytes.INFINITY, bytes.u32(2 ^ 32 - 1), bytes.u32(2 ^ 31), "\0", "\1", "\2", "\5" }
  for _, number in ipairs({ 0, 1, -1, 1e-300, 1e-6, 1e7, -1e7, 1e15, -1e15, 1e24 }) do
    ODD_VALUES[#ODD_VALUES + 1] = bytes.f64(number)
  end

  local function damage(snapshot, random)
    local offset, kind = math.floor(random(bytes.HEADER_SIZE, #snapshot - 8)), random(0, 4)
    local from = math.floor(random(1, #snapshot - 24))
    local new = kind < 2 and ODD_VALUES[math.ceil(random(0, #ODD_VALUES))]
      or kind < 3 and string.char(math.floor(random(0, kind < 2.5 and 20 or 256)))
      or snapshot:sub(from, from + math.floor(random(0, 24)))
    return bytes.overwrite(snapshot, offset, new)
  end

  it("is refused whole, or gives a world that still steps", function()
    local field, random = Playfield.new({ characters = 2, crates = 1 }), Playfield.random(1)
    local counts, snapshot = { accepted = 0, refused = 0 }, field.world:save()
    for round = 1, 20 * (tonumber(os.getenv("SUREFOOT_SEEDS")) or 1) do
      assert(field.world:restore(snapshot))
      field:play(round, 15)
      snapshot = field.world:save()
      for _ = 1, 50 do
        if field.world:restore(damage(snapshot, random)) then
          counts.accepted = counts.accepted + 1
          -- A setting of the wrong type, or a wild speed, is an error in a policy, as it is if the game sets it.
          pcall(field.play, field, round, 2)
          assert(field.world:restore(snapshot))
        else
          counts.refused = counts.refused + 1
        end
        assert.is_true(field.world:save() == snapshot)
      end
    end
    assert.is_true(counts.accepted > 100 and counts.refused > 100)
  end)
end)
