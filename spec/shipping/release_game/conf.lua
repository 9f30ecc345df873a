-- The game that spec/shipping/check-love plays, with no window. SUREFOOT_FIRST says who requires surefoot first.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

if os.getenv("SUREFOOT_FIRST") == "conf" then
  require("surefoot")
end

function love.conf(config)
  config.identity = "checked"
  config.window = false
  for _, name in ipairs({ "audio", "data", "graphics", "joystick", "sound", "video", "window" }) do
    config.modules[name] = false
  end
end
