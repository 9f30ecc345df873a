local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

describe("depenetration", function()
  it(
    "lifts a body straight out of a floor, however near a seam is",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-9, -1, -9, 0, 0, 9)
      scene:block(0, -1, -9, 9, 0, 9)
      local body = scene:controller({ 0.1, -0.27, 4 })
      scene:ticks(1)
      near({ 0.1, 0, 4 }, scene:at(body))
    end)
  )

  it("takes a body out of a narrow slot by the nearer end", function()
    for side = -1, 1, 2 do
      local scene = Scene.new({ shape = "box" })
      scene:box({ 9, 9, 1 }, { -4.7, 0, 0 })
      scene:box({ 9, 9, 1 }, { 4.7, 0, 0 })
      local body = scene:controller({ 0, 0, side * 0.2 })
      scene:ticks(1)
      near({ 0, 0, side * (0.5 + REACH) }, scene:at(body))
    end
  end)

  it("frees a body from the middle of a wide crowd in one tick", function()
    local scene = Scene.new()
    scene:floor()
    for x = -8, 8 do
      for z = -8, 8 do
        scene:controller({ 0.7 * x, 0, 0.7 * z })
      end
    end
    scene:ticks(1)
    local body = scene:controller({ 0.35, 0, 0.35 })
    scene:ticks(1)
    assert.equal("free", body:getStatus())
    assert.is_true(body:fits(body:getPosition()))
  end)
end)

describe("a body that is teleported into a rock", function()
  local scene, body

  before_each(function()
    scene = Scene.new()
    scene:floor()
    body = scene:controller({ 0, 0, 0 })
    scene:ticks(1)
  end)

  -- Depenetration would leave a single box by its nearest face, so the rock is two that meet at the body.
  local function addRock(keys)
    scene:block(10, -30, -30, 40, 30, 30, keys)
    return scene:block(40, -30, -30, 70, 30, 30, keys)
  end

  it("is drawn at its last free spot at once, and not on the way back to it", function()
    addRock()
    body:teleport(40, 0, 0)
    scene.world:update(1.5 * scene.dt)
    near({ 0, 0, 0 }, { body:getRenderPosition() })
  end)

  it("is not crushed by it, even if the rock is moving", function()
    addRock({ type = "kinematic" }):setVelocity(0, 0, 1)
    scene:ticks(1)
    body:teleport(40, 0, 0)
    body:move(0, 0, 0)
    assert.equal("free", body:getStatus())
    near({ 0, 0, 0 }, scene:at(body))
  end)

  it("forgets its last free spot once it is crushed, since that may be behind the crusher", function()
    addRock()
    local filler, crusher = scene:box({ 2, 2, 2 }, { 0, 1, 0 }), scene:kinematic({ 1, 1, 1 }, { 40, 1, 0 })
    body:teleport(40, 0, 0)
    crusher:setVelocity(1, 0, 0)
    scene:ticks(2)
    assert.equal("crushed", body:getStatus())
    filler:destroy()
    crusher:destroy()
    scene:ticks(1)
    assert.equal("stuck", body:getStatus())
    near({ 40, 0, 0 }, scene:at(body))
  end)
end)
