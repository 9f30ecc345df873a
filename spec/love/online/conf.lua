-- This LÖVE program is the unchanged online example, run one frame at a time by match.lua. The working folder must be
-- the project's.
package.path = "examples/online/?.lua;./?.lua;" .. package.path
dofile("examples/online/conf.lua")

local configure = love.conf
function love.conf(config)
  configure(config)
  config.window.msaa, config.window.vsync = 0, 0
  if os.getenv("SUREFOOT_NO_WINDOW") then
    config.modules.window, config.modules.graphics = false, false
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
