-- Keyboard, mouse and gamepad. Keys are scancodes, so they keep their places on any layout.
local Loadout = require("loadout")
local actions = require("actions")
local aim = require("aim")
local buildCourse = require("course")
local tuning = require("ui.tuning")

local MOUSE_RADIANS, STICK_RADIANS = 0.0025, 2.6 -- per pixel, and per second
local DEAD_ZONE, TRIGGER_PULLED = 0.2, 0.4

local controls = {}

-- Buttons that are held. These go to the hero's policies.
local ACTIONS = {
  jump = { keys = { "space" }, button = "a" },
  sprint = { keys = { "lshift", "rshift" }, button = "leftstick" },
  dash = { keys = { "e" }, button = "x" },
  grapple = { keys = { "f" }, mouse = 2, trigger = "triggerright" },
  fly = { keys = { "g" }, button = "dpright" },
}
-- The game reads these itself.
local CROUCH = { keys = { "c", "lctrl" }, button = "b" }
local ROLL = { keys = { "x" }, trigger = "triggerleft" }
local REEL_IN, REEL_OUT = { keys = { "q" }, button = "dpup" }, { keys = { "z" }, button = "dpdown" }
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
      game:changeStation(1)
    end,
  },
  {
    key = "b",
    button = "dpleft",
    run = function(game)
      game:changeStation(-1)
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
  { "roll", "X", "LT" },
  { "grapple", "hold F", "hold RT" },
  { "reel in, out", "Q, Z", "up, down" },
  { "fly", "G", "right" },
  { "rewind", "hold R", "hold LB" },
  { "camera", "V", "Y" },
  { "preset", "P, 1 to 5", "RB" },
  { "tune, mods", "T", "Start" },
  { "overlay", "O", "Back" },
  { "station", "N, B", "right click, left" },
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

-- The tuning panel takes the D-pad while it is open.
local function isFree(button)
  return not (tuning.isOpen and button:find("^dp"))
end

local function isHeldOnGamepad(action, gamepad)
  if action.trigger then
    return gamepad:getGamepadAxis(action.trigger) > TRIGGER_PULLED
  end
  return isFree(action.button) and gamepad:isGamepadDown(action.button)
end

local function isHeld(action, gamepad)
  return love.keyboard.isScancodeDown(unpack(action.keys))
    or action.mouse ~= nil and love.mouse.isDown(action.mouse)
    or gamepad ~= nil and isHeldOnGamepad(action, gamepad)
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
  hero:setMove(unpack(camera:toWorld(right, dives and -1 or 0, forward)))
  hero:setLook(unpack(aim.getLook(game)))
end

-- The crouch key also drops through a shelf, and sinks in water or in flight. Returns whether it sinks.
local function crouch(game, isDown)
  local hero, mode = game.hero, game.hero:getMode()
  if isDown and not game.wasCrouchHeld then
    game.isDropping = hero:dropThrough() -- That press must not begin a ground pound too.
  end
  game.wasCrouchHeld = isDown
  local crouches = isDown and not game.isDropping and mode ~= "swim"
  hero:setAction("crouch", crouches and mode ~= "fly")
  hero:setAction("sneak", crouches and mode == "ground")
  return isDown and (mode == "swim" or mode == "fly")
end

function controls.update(game, frameTime)
  local hero, gamepad = game.hero, controls.getGamepad()
  look(game, gamepad, frameTime)
  move(game, gamepad, crouch(game, isHeld(CROUCH, gamepad)))
  for name, action in pairs(ACTIONS) do
    hero:setAction(name, isHeld(action, gamepad))
  end
  hero:setAxis("reel", (isHeld(REEL_IN, gamepad) and 1 or 0) - (isHeld(REEL_OUT, gamepad) and 1 or 0))
  if isHeld(ROLL, gamepad) and not game.wasRollHeld then
    actions.roll(hero)
  end
  game.wasRollHeld, game.isRewinding = isHeld(ROLL, gamepad), isHeld(REWIND, gamepad)
end

-- `device` is "key" or "button".
function controls.press(game, device, name)
  for _, command in ipairs(COMMANDS) do
    if command[device] == name and isFree(name) then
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
