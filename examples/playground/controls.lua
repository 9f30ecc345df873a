-- Keyboard, mouse and gamepad. Keys are scancodes, so they keep their places on any layout.
local Loadout = require("loadout")
local buildCourse = require("course")
local tuning = require("ui.tuning")

local MOUSE_RADIANS, STICK_RADIANS = 0.0025, 2.6 -- per pixel, and per second
local DEAD_ZONE = 0.2

local controls = {}

-- Buttons that are held. These go to the hero's policies.
local ACTIONS = {
  jump = { keys = { "space" }, button = "a" },
  sprint = { keys = { "lshift", "rshift" }, button = "leftstick" },
  crouch = { keys = { "c", "lctrl" }, button = "b" },
  dash = { keys = { "e" }, button = "x" },
}
local REWIND = { keys = { "r" }, button = "leftshoulder" }

-- Buttons that act once per press.
local COMMANDS = {
  {
    key = "v",
    button = "y",
    run = function(game)
      game.camera.isFirstPerson = not game.camera.isFirstPerson
    end,
  },
  {
    key = "p",
    button = "rightshoulder",
    run = function(game)
      game.loadout:choosePreset(game.hero, game.loadout:nextPreset())
    end,
  },
  {
    key = "o",
    button = "back",
    run = function(game)
      game.hero:setTracing(not game.hero:isTracing())
    end,
  },
  {
    key = "n",
    button = "rightstick",
    run = function(game)
      game:goToNextStation()
    end,
  },
  {
    key = "backspace",
    run = function(game)
      game:enter(buildCourse())
    end,
  },
  {
    key = "h",
    run = function(game)
      game.showsHelp = not game.showsHelp
    end,
  },
  { key = "t", button = "start", run = tuning.toggle },
}

-- Each line: what it does, on the keyboard, on a gamepad.
controls.HELP = {
  { "move", "W A S D", "left stick" },
  { "look", "mouse, arrows", "right stick" },
  { "jump", "Space", "A" },
  { "sprint", "Shift", "left click" },
  { "crouch, drop", "C", "B" },
  { "dash", "E", "X" },
  { "rewind", "hold R", "hold LB" },
  { "camera", "V", "Y" },
  { "preset", "P, 1 to 4", "RB" },
  { "tune, mods", "T", "Start" },
  { "overlay", "O", "Back" },
  { "next station", "N", "right click" },
  { "restart", "Backspace", "Backspace" },
  { "hide keys", "H", "H" },
}

function controls.getGamepad()
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    if joystick:isGamepad() then
      return joystick
    end
  end
end

local function isHeld(action, gamepad)
  return love.keyboard.isScancodeDown(unpack(action.keys)) or gamepad ~= nil and gamepad:isGamepadDown(action.button)
end

local function keyAxis(less, more)
  return (love.keyboard.isScancodeDown(more) and 1 or 0) - (love.keyboard.isScancodeDown(less) and 1 or 0)
end

-- Returns how far the stick is pushed right and up.
local function stick(gamepad, side)
  if not gamepad then
    return 0, 0
  end
  local x, y = gamepad:getGamepadAxis(side .. "x"), -gamepad:getGamepadAxis(side .. "y")
  local length = math.sqrt(x * x + y * y)
  local scale = length > DEAD_ZONE and (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length or 0
  return x * scale, y * scale
end

local function look(game, gamepad, frameTime)
  local right, up = stick(gamepad, "right")
  if not tuning.isOpen then
    right, up = right + keyAxis("left", "right"), up + keyAxis("down", "up")
  end
  game.camera:turn(-right * STICK_RADIANS * frameTime, up * STICK_RADIANS * frameTime)
end

local function move(game, gamepad, dives)
  local hero, camera = game.hero, game.camera
  local right, forward = stick(gamepad, "left")
  right, forward = right + keyAxis("a", "d"), forward + keyAxis("s", "w")
  local sin, cos, horizontal = math.sin(camera.yaw), math.cos(camera.yaw), math.cos(camera.pitch)
  hero:setMove(right * cos - forward * sin, dives and -1 or 0, -right * sin - forward * cos)
  hero:setLook(-sin * horizontal, math.sin(camera.pitch), -cos * horizontal)
end

function controls.update(game, frameTime)
  local gamepad = controls.getGamepad()
  look(game, gamepad, frameTime)
  -- In water, the crouch key dives instead.
  local dives = game.hero:getPolicyState("swim").active and isHeld(ACTIONS.crouch, gamepad)
  move(game, gamepad, dives)
  for name, action in pairs(ACTIONS) do
    game.hero:setAction(name, isHeld(action, gamepad) and not (dives and name == "crouch"))
  end
  if isHeld(ACTIONS.crouch, gamepad) and not game.wasCrouchHeld then
    game.hero:dropThrough()
  end
  game.wasCrouchHeld = isHeld(ACTIONS.crouch, gamepad)
  game.isRewinding = isHeld(REWIND, gamepad)
end

-- `device` is "key" or "button".
function controls.press(game, device, name)
  for _, command in ipairs(COMMANDS) do
    if command[device] == name then
      command.run(game)
    end
  end
  local preset = Loadout.PRESETS[tonumber(name)]
  if preset then
    game.loadout:choosePreset(game.hero, preset)
  end
end

function controls.moveMouse(game, dx, dy)
  if love.mouse.getRelativeMode() then
    game.camera:turn(-dx * MOUSE_RADIANS, -dy * MOUSE_RADIANS)
  end
end

return controls
