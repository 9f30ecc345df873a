function love.conf(config)
  config.window = false
  for _, name in ipairs({ "audio", "graphics", "joystick", "sound", "video", "window" }) do
    config.modules[name] = false
  end
end
