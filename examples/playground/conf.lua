function love.conf(config)
  -- LÖVE warns about a game that names another major version.
  config.version = love.getVersion() >= 12 and "12.0" or "11.4"
  config.window.title = "surefoot playground"
  config.window.width, config.window.height = 1280, 720
  config.window.minwidth, config.window.minheight = 800, 560
  config.window.resizable = true
  config.window.depth = 24
  config.window.msaa = 4
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
