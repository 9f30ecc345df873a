local Scene = require("spec.support.scene")

local near = Scene.near

local function find(body, key, value)
  for _, entry in ipairs(body:getTrace()) do
    if entry[key] and (value == nil or entry[key] == value) then
      return entry
    end
  end
end

describe("the trace", function()
  local scene, body

  before_each(function()
    scene = Scene.new()
    scene:floor()
    body = scene:controller({ 0, 0, 0 })
    scene:ticks(1)
    body:setTracing(true)
  end)

  it("is off at first, and empty while it is off", function()
    local other = scene:controller({ 5, 0, 0 })
    assert.same({ false, true }, { other:isTracing(), body:isTracing() })
    body:setTracing(false)
    body:move(1, 0, 0)
    assert.same({}, body:getTrace())
  end)

  it("lists this tick's sweeps, with what each one met", function()
    local wall = scene:block(1, 0, -9, 2, 9, 9)
    body:move(2, 0, 1)
    local first, second = body:getTrace()[1], body:getTrace()[2]
    assert.same({ "slide", wall }, { first.phase, first.object })
    near({ 0, 0, 0 }, first.from)
    near({ 2, 0, 1 }, first.displacement)
    near({ 0.34, Scene.SKIN, 1 }, { first.fraction, first.gap, first.point[1] })
    near({ -1, 0, 0 }, first.normal)
    near({ 0, 0, 0.66 }, second.displacement)
    assert.same({ 1 }, { second.fraction, second.object, second.normal })
    scene:ticks(1)
    assert.same({}, body:getTrace())
  end)

  it("names the phases", function()
    scene:block(1, 0, -9, 2, 0.3, 9)
    body:move(1.5, 0, 0)
    near({ 0, 0.3, 0 }, find(body, "phase", "step").displacement)
    body:move(1.5, 0, 0)
    assert.truthy(find(body, "phase", "snap"))
    local belt = scene:block(2.5, -1, -9, 9, 0.001, 9)
    belt:setSurfaceVelocity(0, 0, 6)
    scene:kinematic({ 1, 9, 9 }, { 4, 0, 0 }):setVelocity(-6, 0, 0)
    scene:ticks(3)
    assert.truthy(find(body, "phase", "carry"))
    assert.truthy(find(body, "phase", "push"))
  end)

  for refusal, build in pairs({
    ["too high"] = function()
      scene:block(1, 0, -9, 2, 0.5, 9)
    end,
    ["no tread"] = function()
      scene:ramp(60, 1)
    end,
    ["no headroom"] = function()
      scene:block(1, 0, -9, 2, 0.3, 9)
      scene:block(-9, 2, -9, 9, 3, 9)
    end,
    ["not ground"] = function()
      scene:block(1, 0, -9, 2, 0.3, 9, { ride = "slide" })
    end,
  }) do
    it(('says "%s" when that is why a step was refused'):format(refusal), function()
      build()
      body:move(1.5, 0, 0)
      assert.equal(refusal, find(body, "refusal").refusal)
    end)
  end
end)
