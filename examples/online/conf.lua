local options = require("options")

function love.conf(config)
  -- LÖVE warns about a game that names another major version.
  config.version = love.getVersion() >= 12 and "12.0" or "11.4"
  config.window.title = "surefoot online"
  config.window.width, config.window.height = 1024, 640
  config.window.resizable, config.window.depth, config.window.msaa = true, 24, 4
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
  config.modules.joystick = false
  if options.isServer then
    config.modules.window, config.modules.graphics = false, false
  end
end
