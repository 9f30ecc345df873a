-- Scenes in which depenetration ran with no need, or took a body through a wall.
local Scene = require("spec.support.scene")

-- Walks along +X for a second, and fails unless the character meets the obstacle and needs no depenetration.
local function assertSlidesWithoutRecovery(scene, hero, obstacle)
  local hasMet = false
  scene:steer(hero, 0)
  scene:run(1, function(tick)
    Scene.near({ 0, 0, 0 }, scene:get(hero, "getDisplacement", "recovery"), 0, "the recovery on tick " .. tick)
    for i = 1, hero:getContactCount() do
      hasMet = hasMet or hero:getContact(i) == obstacle
    end
  end)
  assert.is_true(hasMet, "it did not meet the obstacle")
end

describe("a box body in a static world", function()
  -- It slides round an upright cylinder. An inexact distance query found an overlap of 0.2 mm that was not there.
  it("needs no recovery after sliding on a cylinder", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor()
    local cylinder = scene:add("Cylinder", { radius = 1.5, height = 3, position = { 0, 0.5, 0 } })
    assertSlidesWithoutRecovery(scene, scene:character({ -3, 0, -0.5 }), cylinder)
  end)

  -- It walks onto a tilted plate. With no skin, an inexact distance query found a deep overlap that was not there,
  -- and the body was thrown up by 41 cm.
  it("needs no recovery after sliding on a hull, even with no skin", function()
    local scene = Scene.new({ shape = "box" })
    scene:floor()
    local points = Scene.corners({ 2, 0.2, 2 })
    local plate = scene:add("Hull", { points = points, position = { 0, 0.5, 0 }, rotation = Scene.turn(30, 0, 1, 1) })
    assertSlidesWithoutRecovery(scene, scene:character({ -3, 0, -0.5 }, nil, { skin = 0 }), plate)
  end)
end)

describe("a body in the corner of a room that is one mesh", function()
  -- A pillar appears in the body's place. With the backs of the walls both ahead and behind, depenetration took
  -- the room for a solid round the body, and left through a wall.
  it("does not leave through a wall when it is squeezed", function()
    local scene = Scene.new({ mesh = true })
    scene:block(-6, 0, -6, 0, 4, 0)
    local body = scene:controller({ -Scene.REACH, 0, -Scene.REACH })
    scene:ticks(1)
    scene:add("Capsule", { radius = 0.3, height = 3, position = { -0.6, 1.5, -0.5 } })
    scene:ticks(2)
    local x, y, z = scene:position(body)
    assert.is_true(math.max(x, z) < -Scene.RADIUS, ("it is in or past a wall, at x = %g, z = %g"):format(x, z))
    Scene.near(0, y)
  end)
end)
