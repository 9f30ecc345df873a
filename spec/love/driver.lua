-- Runs inside LÖVE, from the end of a game's conf.lua. It replaces the main loop with a script, and the clock,
-- keyboard and gamepad with ones that the script works. The game itself is unchanged. A script only plays and takes
-- notes, which the spec then judges.
local FRAME_TIME = 1 / 60

local driver = { held = {}, characters = {}, gamepads = {} }

-- A test machine has no sound, and a small window is quicker to draw.
local configure = love.conf or function() end
function love.conf(config)
  configure(config)
  config.modules.audio = false
  config.window.width, config.window.height, config.window.msaa, config.window.vsync = 800, 600, 0, 0
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local function isAnyHeld(...)
  for _, key in ipairs({ ... }) do
    if driver.held[key] then
      return true
    end
  end
  return false
end

-- The hero is the last character that a game makes.
require("surefoot")
local World = require("surefoot.core").World
local newCharacter = World.newCharacter
function World.newCharacter(world, settings)
  driver.world, driver.hero = world, newCharacter(world, settings)
  table.insert(driver.characters, driver.hero)
  return driver.hero
end

-- Lets time pass, without drawing. `afterFrame` may return true to stop early.
function driver.wait(seconds, afterFrame)
  for _ = 1, math.floor(seconds / FRAME_TIME + 0.5) do
    love.update(FRAME_TIME)
    if afterFrame and afterFrame() then
      return true
    end
  end
  return false
end

-- `keys` are names with spaces between.
function driver.hold(keys, seconds, afterFrame)
  for key in keys:gmatch("%S+") do
    driver.held[key] = true
  end
  local hasStopped = driver.wait(seconds, afterFrame)
  driver.held = {}
  return hasStopped
end

function driver.press(key, times)
  for _ = 1, times or 1 do
    love.handlers.keypressed(key, key, false)
    driver.wait(FRAME_TIME)
  end
end

function driver.drop(path)
  love.handlers.filedropped({
    getFilename = function()
      return path
    end,
  })
  driver.wait(FRAME_TIME)
end

-- Its buttons are held as "pad:a" and so on.
function driver.plugInGamepad(axes)
  driver.gamepads[1] = {
    isGamepad = function()
      return true
    end,
    isGamepadDown = function(_, button)
      return isAnyHeld("pad:" .. button)
    end,
    getGamepadAxis = function(_, axis)
      return axes[axis] or 0
    end,
  }
end

-- Draws a frame. Returns its pixels, and all the text in it with a line for each piece.
function driver.look()
  local graphics, pieces, pixels = love.graphics, {}, nil
  local printf = graphics.printf
  function graphics.printf(text, ...)
    for _, piece in ipairs(type(text) == "table" and text or { text }) do
      pieces[#pieces + 1] = type(piece) ~= "table" and piece or nil
    end
    printf(text, ...)
  end
  love.event.pump()
  graphics.origin()
  graphics.clear(graphics.getBackgroundColor())
  love.draw()
  graphics.printf = printf
  graphics.captureScreenshot(function(imageData)
    pixels = imageData
  end)
  graphics.present()
  return pixels, table.concat(pieces, "\n")
end

-- Draws a frame. Gives its text, how many of its pixels are the hero's orange, their middle as a fraction of the
-- frame's size, and how many are the red of a contact.
function driver.describeFrame()
  local pixels, text = driver.look()
  local count, reds, sumX, sumY, width, height = 0, 0, 0, 0, pixels:getDimensions()
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local red, green, blue = pixels:getPixel(x, y)
      if red > 0.6 and green > 0.3 * red and green < 0.5 * red and blue < 0.2 * red then
        count, sumX, sumY = count + 1, sumX + x / width, sumY + y / height
      elseif red > 0.8 and green < 0.3 and blue < 0.3 then
        reds = reds + 1
      end
    end
  end
  return { text = text, orange = count, red = reds, x = sumX / math.max(count, 1), y = sumY / math.max(count, 1) }
end

-- Saves a picture for a person to look at, if SUREFOOT_PICTURES names a folder.
function driver.photograph(name)
  local folder = os.getenv("SUREFOOT_PICTURES")
  if folder then
    local file = assert(io.open(("%s/%s.png"):format(folder, name), "wb"))
    file:write(driver.look():encode("png"):getString())
    file:close()
  end
end

function driver.foot()
  return { driver.hero:getPosition() }
end

function driver.speed()
  local x, _, z = driver.hero:getVelocity()
  return math.sqrt(x * x + z * z)
end

local function serialise(value)
  if type(value) ~= "table" then
    return (type(value) == "number" and "%.17g" or type(value) == "string" and "%q" or "%s"):format(value)
  end
  local fields = {}
  for key, each in pairs(value) do
    fields[#fields + 1] = ("[%s] = %s"):format(serialise(key), serialise(each))
  end
  return "{" .. table.concat(fields, ", ") .. "}"
end

function love.run()
  love.keyboard.isDown, love.keyboard.isScancodeDown = isAnyHeld, isAnyHeld
  function love.joystick.getJoysticks()
    return driver.gamepads
  end
  if love.load then
    love.load(love.arg.parseGameArguments(arg))
  end
  driver.wait(FRAME_TIME)
  local notes = {}
  assert(loadfile(os.getenv("SUREFOOT_SCRIPT")))(driver, notes)
  print("notes: " .. serialise(notes))
  return function()
    return 0
  end
end
