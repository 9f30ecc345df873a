-- Builds main.lua from the blocks of docs/tutorial.md, as its reader does, and plays the game after each step.
local load = require("spec.support.load")
local pages = require("spec.docs.pages")
local run = require("spec.love.run")

local FRAME_TIME, WIDTH, HEIGHT = 1 / 60, 800, 600
local MILLIMETRE, PIXEL = 1e-3, 1
local LAST_STEP = 4

-- The page states these numbers, in its text or its code.
local WALK_SPEED, JUMP_HEIGHT = 5, 1.1
local CAMERA_DISTANCE, CAMERA_PITCH, QUARTER_TURN_TIME = 8, math.rad(25), 90 / 120
local FERRY_PERIOD = 4 * math.pi
local CENTRE_HEIGHT = 1.8 / 2 + 0.02 -- half of the default body, and its skin

local function ferryZ(time)
  return -10.5 + 3 * math.cos(time / 2)
end

-- A new love.update replaces the old one. Every other block goes above it.
local function mainAfterStep(step)
  local _, blocks = pages.parse("docs/tutorial.md")
  local parts, update = {}, nil
  for _, block in ipairs(blocks) do
    local blockStep = tonumber(block.heading:match("^Step (%d+):"))
    assert(blockStep and blockStep <= LAST_STEP, "no spec runs the block at line " .. block.line)
    if blockStep <= step and block.source:match("^function love%.update") then
      update = block.source
    elseif blockStep <= step then
      table.insert(parts, block.source)
    end
  end
  return table.concat(parts, "\n") .. "\n" .. update
end

local Game = {}
Game.__index = Game

-- The stand-in has only the functions that the tutorial needs, so a call to any other fails.
local function newLove(game)
  local love, color = { graphics = {}, keyboard = {} }, nil
  function love.keyboard.isDown(key)
    return game.heldKey == key
  end
  function love.graphics.getDimensions()
    return WIDTH, HEIGHT
  end
  function love.graphics.setColor(newColor)
    color = newColor
  end
  function love.graphics.line(x1, y1, x2, y2)
    table.insert(game.lines, { { x1, y1 }, { x2, y2 }, isHero = color[1] == 1 })
  end
  return love
end

local function startAfterStep(step)
  local game = setmetatable({ time = 0 }, Game)
  game.love = newLove(game)
  local environment = setmetatable({ love = game.love }, { __index = _G })
  game.hero = assert(load(mainAfterStep(step) .. "return hero", "=main.lua", "t", environment))()
  game:wait(FRAME_TIME)
  return game
end

function Game:wait(seconds)
  for _ = 1, math.floor(seconds / FRAME_TIME + 0.5) do
    self.love.update(FRAME_TIME)
    self.time = self.time + FRAME_TIME
  end
end

function Game:hold(key, seconds)
  self.heldKey = key
  self:wait(seconds)
  self.heldKey = nil
end

-- The hero speeds up and brakes at the same rate, so it covers the distance of the whole time at full speed.
function Game:walk(key, metres)
  self:hold(key, metres / WALK_SPEED)
  self:wait(0.2)
end

function Game:draw()
  self.lines = {}
  self.love.draw()
  return self.lines
end

local function assertFootAt(expected, foot)
  for axis = 1, 3 do
    assert.near(expected[axis], foot[axis], MILLIMETRE)
  end
end

local function assertHeroAt(expected, game)
  assertFootAt(expected, { game.hero:getPosition() })
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

-- Where a pinhole camera shows a point. The camera looks at `target`, and faces the horizontal direction `facing`.
local function pixelOf(point, target, facing)
  local sin, cos = math.sin(CAMERA_PITCH), math.cos(CAMERA_PITCH)
  local forward, up = { facing[1] * cos, -sin, facing[3] * cos }, { facing[1] * sin, cos, facing[3] * sin }
  local right, fromEye = { -facing[3], 0, facing[1] }, {}
  for axis = 1, 3 do
    fromEye[axis] = point[axis] - (target[axis] - CAMERA_DISTANCE * forward[axis])
  end
  local scale = HEIGHT / dot(fromEye, forward)
  return { WIDTH / 2 + scale * dot(fromEye, right), HEIGHT / 2 - scale * dot(fromEye, up) }
end

local function hasLineEndAt(lines, pixel, isHero)
  for _, line in ipairs(lines) do
    for _, tip in ipairs(line) do
      if line.isHero == isHero and math.abs(tip[1] - pixel[1]) < PIXEL and math.abs(tip[2] - pixel[2]) < PIXEL then
        return true
      end
    end
  end
  return false
end

-- Two far corners of the floor and the top of the stairs fix where the camera is.
local function assertViewOf(target, facing, game)
  local lines = game:draw()
  for _, corner in ipairs({ { 6, 0, -6 }, { 2, 0, -6 }, { 6, 1.2, -1 } }) do
    assert.is_true(hasLineEndAt(lines, pixelOf(corner, target, facing), false))
  end
end

local MINUS_Z, PLUS_X = { 0, 0, -1 }, { 1, 0, 0 }

describe("the tutorial's game", function()
  it("shows the level in perspective after step 1", function()
    assertViewOf({ 0, 1, 0 }, MINUS_Z, startAfterStep(1))
  end)

  for step = 2, LAST_STEP do
    describe("after step " .. step, function()
      it("walks in the direction of each key", function()
        local game = startAfterStep(step)
        for _, leg in ipairs({ { "w", 0, -3 }, { "a", -3, -3 }, { "s", -3, 0 }, { "d", 0, 0 } }) do
          game:walk(leg[1], 3)
          assertHeroAt({ leg[2], 0, leg[3] }, game)
        end
      end)

      it("walks up the stairs", function()
        local game = startAfterStep(step)
        game:walk("d", 5.5)
        assert.near(4 * 0.3, select(2, game.hero:getPosition()), MILLIMETRE)
      end)

      it("jumps and lands", function()
        local game = startAfterStep(step)
        game:hold("space", math.sqrt(2 * JUMP_HEIGHT / 9.81))
        assertHeroAt({ 0, JUMP_HEIGHT, 0 }, game)
        game:wait(1)
        assertHeroAt({ 0, 0, 0 }, game)
      end)

      it("puts a hero who falls off back at the start", function()
        local game = startAfterStep(step)
        game:walk("s", 8)
        assert.is_false(game.hero:isGrounded())
        game:wait(2)
        assertHeroAt({ 0, 0, 0 }, game)
      end)
    end)
  end

  for step = 3, LAST_STEP do
    describe("after step " .. step, function()
      it("has a camera that follows the hero", function()
        local game = startAfterStep(step)
        game:walk("w", 4)
        game:walk("a", 3)
        game:wait(1)
        local centre = { -3, CENTRE_HEIGHT, -4 }
        assertViewOf(centre, MINUS_Z, game)
        assert.is_true(hasLineEndAt(game:draw(), pixelOf({ -3, CENTRE_HEIGHT + 0.9, -4 }, centre, MINUS_Z), true))
      end)

      it("draws nothing above the horizon when the floor reaches behind the camera", function()
        local game = startAfterStep(step)
        game:walk("w", 5)
        game:wait(1)
        local horizon = HEIGHT / 2 - HEIGHT * math.tan(CAMERA_PITCH)
        for _, line in ipairs(game:draw()) do
          assert.is_true(math.min(line[1][2], line[2][2]) > horizon)
        end
      end)

      it("has a camera that turns, and input relative to it", function()
        local game = startAfterStep(step)
        game:hold("right", QUARTER_TURN_TIME)
        game:walk("s", 2)
        game:walk("d", 3)
        game:wait(1)
        assertHeroAt({ -2, 0, 3 }, game)
        assertViewOf({ -2, CENTRE_HEIGHT, 3 }, PLUS_X, game)
      end)
    end)
  end

  it("has a ferry that carries the hero to the island after step 4", function()
    local game = startAfterStep(4)
    game:wait(FERRY_PERIOD - 1.5)
    game:walk("w", 7.5)
    local offset = select(3, game.hero:getPosition()) - ferryZ(game.time)
    for _ = 1, 6 do
      game:wait(1)
      assertHeroAt({ 0, 0, ferryZ(game.time) + offset }, game)
    end
    game:walk("w", 3.5)
    game:wait(FERRY_PERIOD / 2)
    local _, y, z = game.hero:getPosition()
    assert.near(0, y, MILLIMETRE)
    assert.near(-17, z, 0.5)
  end)
end)

describe("the tutorial's finished game #love", function()
  it("takes the hero to the island, and draws the hero in the middle of the window", function()
    -- The smallest example is only a main.lua, so replacing that file leaves the tutorial's game.
    local notes = run.notes("smallest", "../docs/tutorial_play", nil, { ["smallest/main.lua"] = mainAfterStep(4) })
    assert.near(0, notes.foot[2], MILLIMETRE)
    assert.near(-17, notes.foot[3], 0.5)
    assert.is_true(notes.frame.orange > 100)
    assert.near(0.5, notes.frame.x, 0.01)
    assert.near(0.5, notes.frame.y, 0.02)
  end)
end)
