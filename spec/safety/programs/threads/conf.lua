function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "thread" or name == "event"
  end
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
