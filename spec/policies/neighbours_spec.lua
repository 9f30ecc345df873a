local Modded = require("spec.support.modded")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local near, REACH = Scene.near, Scene.REACH

-- Runs `look(motion)` in one tick of a new character at the origin.
local function lookFromOrigin(scene, look, keys)
  local hasLooked = false
  local function tick(_, motion)
    look(motion)
    hasLooked = true
  end
  local hero = scene:character({ 0, 0, 0 }, nil, Scene.merge(keys, { policies = { { name = "look", tick = tick } } }))
  scene:ticks(1)
  hero:destroy()
  assert.is_true(hasLooked)
end

local function listX(motion, range, limit)
  local list = {}
  for i = 1, motion:findNeighbours(range, limit) do
    list[i] = select(2, motion:neighbour(i))
  end
  return list
end

describe("findNeighbours", function()
  it(
    "gives a neighbour's gap, place, size and motion",
    Scene.everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      local other = scene:character({ 2, 0, 0 }, nil, { radius = 0.5, height = 1.5 })
      scene:call(other, "setMove", 0.5, 0, 0)
      lookFromOrigin(scene, function(motion)
        assert.equal(1, motion:findNeighbours(2))
        local gap, x, y, z, nx, ny, nz, radius, height, isOlder = motion:neighbour(1)
        local vx, vy, vz, moveX, moveY, moveZ = motion:neighbourMotion(1)
        local distance = 2 + 2 * scene.dt -- It is older, so it has made this tick's move.
        near({ distance - 0.52 - REACH, 0.5, 1.5 }, { gap, radius, height })
        near({ distance, 0, 0 }, { scene:toLocal(x, y, z) })
        near({ -1, 0, 0 }, { scene:toLocal(nx, ny, nz) })
        near({ 2, 0, 0 }, { scene:toLocal(vx, vy, vz) })
        near({ 0.5, 0, 0 }, { scene:toLocal(moveX, moveY, moveZ) })
        assert.is_true(isOlder)
      end)
    end)
  )

  it("gives the nearest first and the oldest of a tie, wherever they have been", function()
    for _, hasMoved in ipairs({ false, true }) do
      local scene = Scene.new()
      for _, x in ipairs({ 4, -2, 1, 2, -4, 9, -3 }) do
        scene:controller({ hasMoved and 50 - 7 * x or x, 0, 0 }):teleport(x, 0, 0)
      end
      lookFromOrigin(scene, function(motion)
        assert.same({ 1, -2, 2, -3, 4, -4 }, listX(motion, 5))
        assert.same({ 1, -2 }, listX(motion, 5, 2))
        assert.same({ 1, -2, 2 }, listX(motion, 2.01 - 2 * REACH))
        assert.same({}, listX(motion, 0))
      end)
    end
  end)

  it("leaves out colliders, and controllers that the body does not collide with", function()
    local scene = Scene.new()
    scene:block(-2, 0, -1, -1, 2, 1)
    scene:controller({ 1, 0, 0 }, { layer = 2 })
    scene:controller({ 2, 0, 0 }, { mask = 2 })
    scene:controller({ 3, 0, 0 })
    lookFromOrigin(scene, function(motion)
      assert.same({ 3 }, listX(motion, 9))
    end, { mask = 1 })
  end)

  it("refuses bad arguments, and results that another character or tick found", function()
    local scene = Scene.new()
    scene:controller({ 1, 0, 0 })
    for _ = 1, 2 do
      lookFromOrigin(scene, function(motion)
        local function refuses(pattern, method, a, b)
          assert.error_matches(function()
            motion[method](motion, a, b)
          end, pattern)
        end
        refuses("index must be from 1 to the 0", "neighbour", 1)
        refuses("range", "findNeighbours", -1)
        refuses("range", "findNeighbours", 0 / 0)
        refuses("limit", "findNeighbours", 1, 33)
        motion:findNeighbours(1)
        refuses("index", "neighbourMotion", 2)
        refuses("index", "neighbour", "1")
      end)
    end
  end)

  it("works in a mod, which pays one query for it", function()
    local body = "for _ = 1, %d do motion:findNeighbours(5) end state.x = select(2, motion:neighbour(1))"
    for calls, failureCount in pairs({ [3] = 0, [4] = 1 }) do
      local scene, hero, failures = Modded.new(Modded.text(body:format(calls)), { queries = 3 })
      scene:controller({ 2, 0, 0 })
      scene:ticks(1)
      assert.equal(failureCount, #failures)
      assert.equal(failureCount == 0 and 2 or nil, hero:getPolicyState("mod").x)
    end
  end)

  it("gives only sane numbers, whatever a neighbour's avoid policy has stored", function()
    local scene = Scene.new()
    local text = "return { name = 'avoid', tick = function(_, _, s) s.moveX, s.moveY, s.moveZ = {}, 1e300, 'z' end }"
    scene:character({ 1, 0, 0 }, nil, { policies = { assert(surefoot.loadPolicy(text)) } })
    lookFromOrigin(scene, function(motion)
      motion:findNeighbours(1)
      assert.same({ 0, 0, 0 }, { select(4, motion:neighbourMotion(1)) })
    end)
  end)
end)
