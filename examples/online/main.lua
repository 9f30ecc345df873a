-- A small online shooter. This one program is the server or a client. Start both with scripts/play --online.
local options = require("options")

local function orExit(result, message)
  if not result then
    io.stderr:write("online: ", message, "\n")
    os.exit(1)
  end
  return result
end

local function startServer()
  io.stdout:setvbuf("line")
  local server = orExit(require("server").new(options.host, options.port))

  function love.update(frameTime)
    server:update(frameTime)
  end

  function love.quit()
    server:stop()
  end
end

local function startClient()
  local controls, draw = require("controls"), require("draw")
  local client = orExit(require("client").new(options.host, options.port))

  function love.update(frameTime)
    client:update(frameTime, controls.read(client:getDrawnPosition()))
  end

  function love.draw()
    draw(client)
  end

  function love.keypressed(key)
    if key == "escape" then
      love.event.quit()
    end
  end

  function love.quit()
    client:leave()
  end
end

love.load = options.isServer and startServer or startClient
