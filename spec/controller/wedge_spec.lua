local Scene = require("spec.support.scene")

local near = Scene.near

-- Two faces of 70 degrees, whose crease falls toward +Z by this sine. A character is dropped into it.
local function dropIntoGroove(scene, sine)
  local steep, cosine = math.rad(70), math.sqrt(1 - sine ^ 2)
  for side = -1, 1, 2 do
    local x, y, z = side * math.sin(steep), math.cos(steep) * cosine, math.cos(steep) * sine
    scene:slab({ 0, 0, 0 }, Scene.turn(math.deg(math.acos(y)), z, 0, -x))
  end
  return scene:character({ 0, 1.5, 0 })
end

it("a floor that may not be stood on makes no wedge with a steep face, whichever was made first", function()
  for _, isFloorFirst in ipairs({ true, false }) do
    local scene = Scene.new()
    if not isFloorFirst then
      scene:ramp(70)
    end
    scene:floor({ ride = "slide" })
    if isFloorFirst then
      scene:ramp(70)
    end
    local body = scene:controller({ -Scene.REACH * math.tan(math.rad(35)), 0, 0 })
    scene:ticks(1)
    assert.is_false(body:isGrounded())
  end
end)

describe("a groove between two steep faces", function()
  it(
    "holds a body up if its crease is nearly horizontal",
    Scene.everyWay(function(way)
      local scene = Scene.new(way)
      local hero = dropIntoGroove(scene, 0.04)
      scene:run(1)
      assert.is_true(hero:isGrounded())
      near(0, scene:drift(hero, 1))
    end)
  )

  it(
    "is slid down at g sin(angle) if its crease falls by more than 1 in 20",
    Scene.everyWay(function(way)
      local scene, sine = Scene.new(way), 0.06
      local hero = dropIntoGroove(scene, sine)
      scene:run(2)
      assert.is_false(hero:isGrounded())
      local speed = Scene.GRAVITY * sine * 2
      near({ 0, -speed * sine, speed * math.sqrt(1 - sine ^ 2) }, scene:get(hero, "getVelocity"))
    end)
  )
end)
