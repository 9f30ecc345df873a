local Scene = require("spec.support.scene")

local everyWay, near, REACH = Scene.everyWay, Scene.near, Scene.REACH

-- A floor, and a crawl space too low to stand in everywhere but beyond x = 40.
local function crawlSpace()
  local scene = Scene.new()
  scene:floor()
  scene:block(-99, 1, -99, 40, 80, 99)
  return scene
end

describe("a body in overlap", function()
  it(
    "gets out of a thin wall through its axis, a crate round its feet, and a narrow slot",
    everyWay(function(way)
      for _, blocks in ipairs({
        { { -0.01, 0, -5, 0.01, 5, 5 } },
        { { -0.5, 0, -0.5, 0.5, 1, 0.5 } },
        { { -9, 0, 0.2, 0.2, 5, 5 }, { -9, 0, -5, 0.2, 5, -0.2 } },
      }) do
        local scene = Scene.new(way)
        scene:floor()
        local hero = scene:character({ 0, 0, 0 })
        for _, b in ipairs(blocks) do
          scene:block(b[1], b[2], b[3], b[4], b[5], b[6])
        end
        scene:runOnGround(hero, 0.05)
        assert.is_true(hero:fits(hero:getPosition()))
        near({ 0, 0.5, 0 }, scene:at(hero), 1.2)
      end
    end)
  )

  it(
    "leaves a floor and two walls together, by the shortest displacement and with no speed",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:floor()
      scene:block(0.2, 0, -9, 9, 9, 9)
      scene:block(-9, 0, 0.25, 9, 9, 9)
      local hero = scene:character({ 0, -0.05, 0 })
      scene:ticks(1)
      near({ 0.2 - REACH, 0, 0.25 - REACH }, scene:at(hero), 1e-5)
      near({ 0.2 - REACH, 0.05, 0.25 - REACH }, scene:get(hero, "getDisplacement", "recovery"), 1e-5)
      near({ 0, 0, 0 }, scene:get(hero, "getVelocity"))
      assert.equal("free", hero:getStatus())
    end)
  )

  it(
    "comes up out of a floor that its axis is through",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(-50, -9, -50, 50, 0, 50)
      local hero = scene:character({ 1, -0.7, 2 })
      scene:runOnGround(hero, 0.1)
      near({ 1, 0, 2 }, scene:at(hero), 1e-5)
    end)
  )

  it(
    "gets out before a move, and then makes the whole move",
    everyWay(function(way)
      local scene = Scene.new(way)
      scene:block(0.2, -9, -9, 9, 9, 9)
      local body = scene:controller({ 0, 0, 0 })
      scene:call(body, "move", -1, 0, 2)
      near({ -0.8 - REACH, 0, 2 }, scene:at(body), 1e-5)
    end)
  )

  it("gets out of a collider that is added, enabled, teleported or unmasked onto it", function()
    for _, how in ipairs({ "added", "enabled", "teleported", "unmasked" }) do
      local scene = Scene.new()
      scene:floor()
      local body = scene:controller({ 0, 0, 0 })
      local wall = scene:box({ 2, 9, 9 }, { how == "teleported" and 9 or 1.1, 0, 0 })
      wall:setEnabled(how ~= "enabled" and how ~= "added")
      wall:setMask(how == "unmasked" and 0 or -1)
      scene:ticks(2)
      near({ 0, 0, 0 }, scene:at(body))
      if how == "added" then
        scene:box({ 2, 9, 9 }, { 1.1, 0, 0 })
      elseif how == "teleported" then
        wall:teleport(1.1, 0, 0)
      elseif how == "enabled" then
        wall:setEnabled(true)
      else
        wall:setMask(-1)
      end
      scene:ticks(1)
      near({ 0.1 - REACH, 0, 0 }, scene:at(body), 1e-6, how)
    end
  end)
end)

describe("a body that cannot be depenetrated", function()
  it("is stuck, and holds still whatever it is asked", function()
    local scene = crawlSpace()
    local body = scene:controller({ 0, 0, 0 })
    body:move(1, 0, 0)
    body:advance(0.1, 0, -5, 0)
    assert.equal("stuck", body:getStatus())
    near({ 0, 0, 0 }, scene:at(body), 0)
    assert.is_true(body:resize(0.9))
    body:move(1, 0, 0)
    assert.equal("free", body:getStatus())
    near({ 1, 0, 0 }, scene:at(body))
  end)

  it("takes a rescue point only if its whole body fits there", function()
    local scene = crawlSpace()
    local hero, offers, asked = scene:character({ 0, 0, 0 }), { 20, 40.3, 40.4 }, 0
    hero:setCallback("stuck", function(who)
      assert.equal(hero, who)
      asked = asked + 1
      return offers[asked], 0, 0
    end)
    scene:ticks(2)
    near({ 0, 0, 0 }, scene:at(hero), 0)
    scene:ticks(3)
    near({ 40.4, 0, 0 }, scene:at(hero))
    assert.same({ 3, "free" }, { asked, hero:getStatus() })
  end)

  it("returns to its last free spot, unless that has been filled since", function()
    for isFilled, expected in pairs({ [false] = { 60, "free" }, [true] = { 0, "stuck" } }) do
      local scene = crawlSpace()
      local hero = scene:character({ 60, 0, 0 })
      scene:ticks(1)
      hero:teleport(0, 0, 0)
      scene:block(59, 0, -1, 61, 1, 1):setEnabled(isFilled)
      scene:ticks(1)
      assert.same(expected, { (hero:getPosition()), hero:getStatus() })
    end
  end)
end)
