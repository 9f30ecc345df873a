local Scene = require("spec.support.scene")

local near, REACH = Scene.near, Scene.REACH

describe("a callback", function()
  local scene, floor, wall, body

  local function onHitting(object, action)
    body:setCallback("hit", function(_, other)
      if other == object then
        action()
      end
    end)
  end

  before_each(function()
    scene = Scene.new()
    floor, wall, body = scene:floor(), scene:block(1, 0, -9, 2, 9, 9), scene:controller({ 0, 0, 0 })
    scene:ticks(1)
  end)

  it("runs before the move returns and after it is committed, with what getContact gives", function()
    local calls = {}
    body:setCallback("hit", function(self, ...)
      near({ 1 - REACH, 0, 1 }, scene:at(self))
      calls[#calls + 1] = { ... }
    end)
    body:move(2, 0, 1)
    assert.equal(wall, calls[1][1])
    assert.same({ { body:getContact(2) } }, calls) -- the step has already told it of the floor
  end)

  it("hears of a character's ground on each tick, until it is cleared", function()
    local hero, hits = scene:character({ -5, 0, 0 }), 0
    hero:setCallback("hit", function(_, object)
      hits = hits + (object == floor and 1 or 100)
    end)
    scene:ticks(5)
    hero:setCallback("hit", nil)
    scene:ticks(5)
    assert.equal(5, hits)
  end)

  it("may add things", function()
    onHitting(wall, function()
      for i = 1, 200 do
        scene:block(-2, 0, i - 101, -1, 9, i - 100)
        scene:character({ -9, 0, i - 100 })
      end
    end)
    body:move(2, 0, 0)
    body:move(-9, 0, 0)
    near(-1 + REACH, (body:getPosition()))
  end)

  it("may move things, its own controller too", function()
    onHitting(wall, function()
      wall:teleport(9, 0, 0)
      body:move(3, 0, 0)
    end)
    body:move(2, 0, 0)
    near(4 - REACH, (body:getPosition()))
  end)

  it("may destroy things, and what was queued for them is dropped", function()
    for _, victim in ipairs({ "floor", "body", "world" }) do
      scene = Scene.new()
      floor, wall, body = scene:floor(), scene:block(1, 0, -9, 2, 9, 9), scene:controller({ 0, 0, 0 })
      local object, hits = ({ floor = floor, body = body, world = scene.world })[victim], 0
      body:setCallback("hit", function()
        hits = hits + 1
        object:destroy()
      end)
      body:move(2, 0, 0)
      assert.same({ 1, true }, { hits, object:isDestroyed() }, victim)
    end
  end)

  it("may destroy a character that has yet to move in this tick", function()
    local first, second, third =
      scene:character({ -3, 0, 0 }), scene:character({ -5, 0, 0 }), scene:character({ -7, 0, 0 })
    first:setCallback("hit", function()
      second:destroy()
    end)
    third:setMove(0, 0, 1)
    scene:run(0.5)
    near({ -7, 0, 2 }, scene:at(third))
  end)

  it("that raises passes its error to the caller, after the move is made", function()
    local problem = {}
    onHitting(wall, function()
      error(problem)
    end)
    assert.equal(problem, select(2, pcall(body.move, body, 2, 0, 0)))
    near(1 - REACH, (body:getPosition()))
    body:move(-1, 0, 0)
    near(-REACH, (body:getPosition()))
  end)

  it("that raises in a step does not cost other characters their tick", function()
    local faulty, sound = scene:character({ -3, 0, 0 }), scene:character({ -5, 0, 0 })
    faulty:setCallback("hit", function()
      error("ouch")
    end)
    sound:setMove(0, 0, 1)
    for _ = 1, 2 do
      assert.error_matches(function()
        scene.world:step(0.25)
      end, "ouch")
    end
    near({ -5, 0, 2 }, scene:at(sound))
  end)

  it('that is a "filter" or "ride" may read the world, and not change it', function()
    for _, name in ipairs({ "filter", "ride" }) do
      local seen
      body:setCallback(name, function()
        seen = scene.world:raycast(0, 5, 0, 5, 0, 0)
        wall:destroy()
      end)
      assert.error_matches(function()
        body:move(2, 0, 0)
      end, "may only read")
      body:setCallback(name, nil)
      assert.same({ wall, false }, { seen, wall:isDestroyed() })
      near(1 - REACH, (body:getPosition()))
    end
  end)
end)
