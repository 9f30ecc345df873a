local Scene = require("spec.support.scene")
local Walkers = require("spec.support.walkers")
local surefoot = require("surefoot")

local near, REACH = Scene.near, Scene.REACH

-- A body that shakes turns round many times a second, and goes much further than it gets.
local MAX_REVERSALS, MAX_DETOUR = 1, 1.5

local function assertFlows(walkers, seconds)
  local result = walkers:run(seconds)
  assert.equal(0, result.left, "some walkers did not get through")
  assert(result.reversals < MAX_REVERSALS, result.reversals .. " reversals a second")
  assert(result.detour < MAX_DETOUR, "a detour of " .. result.detour)
end

local function never()
  return false
end

describe("walkers", function()
  for name, options in pairs({
    ["that are pushable"] = {},
    ["that are not pushable"] = { pushable = false },
    ["that are boxes, in a tilted world of meshes"] = { shape = "box", tilted = true, mesh = true, pushable = false },
    ["at 30 Hz, without shortcuts"] = { hz = 30, shortcuts = false },
    ["at 240 Hz, in centimetres"] = { hz = 240, unit = 100, pushable = false },
  }) do
    it("pass a 1 m door in fives: those " .. name, function()
      for seed = 1, 3 do
        assertFlows(Walkers.new(Scene.merge(options, { seed = seed })):atDoor(5, 1), 5)
      end
    end)
  end

  it("clear a 2.5 m door as a crowd", function()
    assertFlows(Walkers.new({ hz = 30 }):atDoor(50, 2.5), 20)
  end)

  if jit then -- Lua 5.4 would take too long.
    it("clear that door when there are 200 of them", function()
      assertFlows(Walkers.new({ hz = 30 }):atDoor(200, 2.5), 60)
    end)
  end

  it("cross another stream, head on and at right angles", function()
    for _, degrees in ipairs({ 180, 90 }) do
      assertFlows(Walkers.new({ hz = 30, pushable = false }):stream(12, 0):stream(12, degrees), 12)
    end
  end)

  it("do not lock when four streams meet", function()
    local walkers = Walkers.new({ hz = 30, pushable = false })
    assertFlows(walkers:stream(12, 0):stream(12, 90):stream(12, 180):stream(12, 270), 25)
  end)

  it("keep to their side when they meet, and do not touch", function()
    for side, sign in pairs({ right = 1, left = -1 }) do
      local walkers = Walkers.new({ tilted = true, avoid = { side = side } })
      local east, west = walkers:add(-4, 0, { { 9, 0 } }, never), walkers:add(4, 0, { { -9, 0 } }, never)
      local scene = walkers.scene
      scene:run(1.5, function()
        local a, b = scene:at(east), scene:at(west)
        -- Facing +X with +Y up, the right hand is toward +Z.
        assert(math.abs(a[1] - b[1]) > 0.2 or sign * (a[3] - b[3]) > 2 * REACH, "they are not on their sides")
        assert.equal(1, east:getContactCount())
      end)
      assert.is_true(scene:position(east) > 2 and scene:position(west) < -2)
    end
  end)

  it("take turns at a door that they meet in", function()
    local walkers = Walkers.new({ pushable = false }):atDoor(1, 1)
    walkers:add(3, 0, { { -0.5, 0 }, { -9, 0 } }, function(x)
      return x < -0.5
    end)
    assert.equal(0, walkers:run(8).left)
  end)

  it("go round a row that stands still, and do not plough through it", function()
    local walkers, row = Walkers.new(), {}
    for i = 1, 5 do
      row[i] = walkers.scene:character({ 0, 0, 0.75 * (i - 3) }, nil, { pushable = true })
    end
    walkers:add(-4, 0.3, { { 9, 0 } }, function(x)
      return x > 2
    end)
    assert.equal(0, walkers:run(6).left)
    for i, each in ipairs(row) do
      near({ 0, 0, 0.75 * (i - 3) }, walkers.scene:at(each), 0.1)
    end
  end)

  it("try the other side of a body when a wall closes the first", function()
    local walkers = Walkers.new()
    walkers:block(-9, 0, 0.8, 9, 3, 2)
    walkers.scene:character({ 0, 0, 0.1 })
    walkers:add(-3, 0.1, { { 9, 0.1 } }, function(x)
      return x > 1
    end)
    assert.equal(0, walkers:run(5).left)
  end)

  it("come to rest round a goal that they share", function()
    local walkers = Walkers.new({ hz = 30 })
    for i = 0, 8 do
      walkers:add(-3 - math.floor(i / 3), i % 3 - 1 + walkers:jitter(), { { 0, 0 } }, never)
    end
    walkers:run(6)
    for _, walker in ipairs(walkers.list) do
      near({ 0, 0, 0 }, walkers.scene:at(walker.character), 9 * REACH)
      near({ 0, 0, 0 }, walkers.scene:get(walker.character, "getAverageVelocity"), 0.01)
    end
  end)
end)

describe("avoid", function()
  it("changes nothing for a walker that is alone on its floor", function()
    local ends = {}
    for i, preset in ipairs({ "default", "walker" }) do
      local scene = Scene.new({ tilted = true })
      scene:floor()
      scene:controller({ 2, 1.9, 0.5 })
      local hero = scene:character({ 0, 0, 0 }, nil, { policies = surefoot.presets[preset]() })
      scene:call(hero, "setMove", 0.8, 0.1, 0.2)
      scene:run(1)
      ends[i] = scene:at(hero)
    end
    near(ends[1], ends[2], 1e-12)
  end)

  it("replays exactly from a snapshot", function()
    local walkers = Walkers.new():atDoor(9, 1)
    local scene = walkers.scene
    scene:run(0.8)
    local snapshot = scene.world:save()
    scene:run(1)
    local other = Walkers.new():atDoor(9, 1).scene
    assert(other.world:restore(snapshot))
    other:run(1)
    assert.is_true(scene.world:save() == other.world:save())
  end)

  it("makes no garbage", function()
    if jit then
      jit.off() -- Compiling a trace allocates.
      jit.flush()
      finally(jit.on)
    end
    local scene = Walkers.new():atDoor(16, 1).scene
    scene:run(1)
    collectgarbage("stop")
    scene:run(0.1) -- The collector may have shrunk the stack.
    local before = collectgarbage("count")
    scene:run(1)
    local after = collectgarbage("count")
    collectgarbage("restart")
    assert.equal(before, after)
  end)
end)
