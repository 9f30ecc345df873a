-- The surefoot playground. Start it with scripts/play; docs/playground.md lists the keys and options.
local Game = require("game")
local LevelFile = require("level.file")
local Mods = require("mods")
local buildCourse = require("course")
local controls = require("controls")
local drawHud = require("ui.hud")
local drawScene = require("draw.scene")
local readOptions = require("options")
local tuning = require("ui.tuning")

local game, options
local refusedFile -- The last level that did not open. It gets another try when it is saved.

local function openLevel(file)
  local stage, problem = file:load()
  refusedFile = problem and file
  if stage then
    game.notice = nil
    game:enter(stage)
  else
    game:notify(problem, true)
  end
end

local function reloadLevel(file)
  local stage, problem = file:load()
  if stage then
    game:reenter(stage)
  end
  game:notify(problem or "Reloaded " .. game.station.name, problem ~= nil)
end

local function watchLevels(frameTime)
  if game.stage.file and game.stage.file:wasSaved(frameTime) then
    reloadLevel(game.stage.file)
  elseif refusedFile and refusedFile:wasSaved(frameTime) then
    openLevel(refusedFile)
  end
end

local function open(path)
  if path:lower():find("%.lua$") then
    game.mods:add(path).isOn = true
    game.loadout:applyTo(game.hero)
  else
    openLevel(LevelFile.new(path, options.level))
  end
end

function love.load(arguments)
  options = readOptions(arguments)
  love.keyboard.setKeyRepeat(true)
  game = Game.new(buildCourse(), Mods.new(love.filesystem.getSource() .. "/../mods"))
  game.loadout:choosePreset(game.hero, options.preset)
  for _, path in ipairs(options.files) do
    open(path)
  end
end

function love.update(frameTime)
  watchLevels(frameTime)
  controls.update(game, frameTime)
  game:update(frameTime)
end

function love.draw()
  drawScene(game)
  drawHud(game)
end

function love.filedropped(file)
  open(file:getFilename())
end

function love.keypressed(_, scancode, isRepeat)
  tuning.press(game, scancode)
  if scancode == "escape" then
    love.mouse.setRelativeMode(false)
  elseif not isRepeat then
    controls.press(game, "key", scancode)
  end
end

function love.gamepadpressed(_, button)
  tuning.press(game, button:match("^dp(.*)"))
  controls.press(game, "button", button)
end

function love.mousepressed()
  love.mouse.setRelativeMode(true)
end

function love.mousemoved(_, _, dx, dy)
  controls.moveMouse(game, dx, dy)
end
