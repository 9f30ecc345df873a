local Props = require("spec.support.props")
local Scene = require("spec.support.scene")

local near = Scene.near

describe("a conveyor", function()
  it("moves a prop only along its surface", function()
    for _, across in ipairs({ -1, 1 }) do
      local scene = Scene.new({ tilted = true })
      scene:call(scene:floor(), "setSurfaceVelocity", 2, across, 0)
      local crate = Props.add(scene, "crate", { position = { 0, 0.5, 0 } })
      scene:run(2)
      near({ 2, 0, 0 }, scene:get(crate, "getVelocity"), 0.001)
      near(0.5, scene:at(crate)[2], 0.001)
    end
  end)

  it("brings a large heap to its own speed, however slow that is", function()
    local scene, top = Scene.new(), nil
    scene:floor():setSurfaceVelocity(0.1, 0, 0)
    for row = 0, 7 do
      for i = 0, 7 - row do
        top = Props.add(scene, "crate", { position = { 1.02 * (i + row / 2), row + 0.5, 0 }, friction = 0.1 })
      end
    end
    scene:run(1.5)
    near({ 0.1, 0, 0 }, { top:getVelocity() }, 0.001)
  end)
end)
