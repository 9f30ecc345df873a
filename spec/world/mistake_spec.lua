local Scene = require("spec.support.scene")
local load = require("spec.support.load")
local surefoot = require("surefoot")

-- Each is a line of a game, and words that its error must hold.
-- stylua: ignore
local MISTAKES = {
  { "surefoot.newWorld({ gravty = { 0, 0, 0 } })", "gravty", '"gravity"' },
  { "surefoot.newWorld({ tickRate = 0 })", "tickRate" },
  { "surefoot.newSphere(-1)", "radius" },
  { "surefoot.newCapsule(1, 1)", "height" },
  { "surefoot.angleAxis(1, 0, 0, 0)", "axis" },
  { "surefoot.presets.default({ walk = { sped = 1 } })", "sped", '"speed"' },
  { "world:step(-0.1)", "dt" },
  { "world:step(11)", "dt", "10" },
  { "world:step()", "dt" },
  { "world:update(0 / 0)", "frameTime", "NaN" },
  { "world:update(1, 'steer')", "beforeTick", "function" },
  { "world:setGravity(0, 0 / 0, 0)", "NaN" },
  { "world:raycast(0, 0, 0, 1, 0)", "dz" },
  { "world:sweep({}, 0, 0, 0, 1, 0, 0)", "shape" },
  { "world:addBox({})", "size" },
  { "world:addBox({ size = { 1, 0, 1 } })", "size" },
  { "world:addBox({ size = { 9, 9, 9 }, postion = { 0, 0, 0 } })", "postion", '"position"' },
  { "world:addBox({ size = { 9, 9, 9 }, position = { 2e7, 0, 0 } })", "position" },
  { "world:addBox({ size = { 9, 9, 9 }, rotation = { 0, 0, 0, 0 } })", "rotation" },
  { "world:addBox({ size = { 9, 9, 9 }, type = 'moving' })", "type", '"kinematic"' },
  { "world:addSphere({ radius = 9, scale = { 1, 2, 1 } })", "scale" },
  { "world:addMesh({ vertices = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }, indices = { 0, 1, 2 } })", "indices", "from 1" },
  { "world:addMesh({ vertices = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }, type = 'dynamic' })", "dynamic", "hull" },
  { "world:addHeightfield({ heights = { 0, 0, 0 }, columns = 2, rows = 2, cellSize = 1 })", "heights", "4" },
  { "world:addCompound({ parts = { { shape = 'sphere', radius = 9 }, { shape = 'cube' } } })", "shape", "cube" },
  { "world:newController({ maxSlope = 45 })", "maxSlope", "degrees" },
  { "world:newController({ radius = 1, height = 1.8 })", "height", "radius" },
  { "world:newController({ stepHeight = 2 })", "stepHeight" },
  { "world:newController({ policies = {} })", "policies" },
  { "world:newCharacter({ stepOffset = 0.3 })", "stepOffset", '"stepHeight"' },
  { "world:newCharacter({ policies = { {} } })", "name" },
  { "floor:moveTo(0, 1, 0)", "kinematic", "static" },
  { "floor:applyImpulse(0, 1, 0)", "dynamic" },
  { "floor:teleport(0, 1, 0, 0, 0, 0, 0 / 0)", "NaN" },
  { "floor:setLayer(1.5)", "layer" },
  { "floor:setCallback('enter', function() end)", "sensor" },
  { "gone:getPosition()", "destroyed" },
  { "hero:move(1, 0 / 0, 0)", "dy", "NaN" },
  { "hero:move('1', 0, 0)", "dx", "number" },
  { "hero.move(1, 0, 0)", "':'" },
  { "hero:advance(-1, 1, 0, 0)", "dt" },
  { "hero:teleport(0, 1 / 0, 0)", "y" },
  { "hero:resize(0.5)", "height" },
  { "hero:resize(1, 0.3, 'feet')", "anchor", '"foot"' },
  { "hero:setUp(0, 0, 0)", "up" },
  { "hero:setMaxSlope(50)", "degrees" },
  { "hero:getDisplacement('all')", "part", '"carry"' },
  { "hero:getContact(99)", "index" },
  { "hero:setCallback('hti', function() end)", "hti", '"hit"' },
  { "hero:setMove(1, 0)", "z" },
  { "hero:setAction('jump', 1)", "boolean" },
  { "hero:removePolicy('jmp')", "jmp", '"jump"' },
  { "hero:addPolicy(surefoot.policies.walk())", "walk" },
}

describe("the mistake", function()
  for _, mistake in ipairs(MISTAKES) do
    it(mistake[1] .. " is named at its line, and changes nothing", function()
      local scene = Scene.new()
      local game = { surefoot = surefoot, world = scene.world, floor = scene:floor(), gone = scene:floor() }
      game.gone:destroy()
      game.hero = scene:walker({ 0, 0, 0 }, 4)
      local ok, message = pcall(assert(load("\n" .. mistake[1], "=game", "t", game)))
      assert.is_false(ok)
      assert.matches("^game:2: ", message)
      for i = 2, #mistake do
        assert.matches(mistake[i], message, 8, true)
      end
      scene:ticks(3)
      Scene.near({ 0.2, 0.92, 0 }, { game.hero:getCenter() })
      assert.same({ game.floor, game.hero }, scene.world:overlap(surefoot.newSphere(50), 0, 0, 0))
    end)
  end
end)
