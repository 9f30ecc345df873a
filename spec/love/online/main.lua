-- Replaces the main loop with commands from the standard input. It ends when that does, so it cannot outlive the spec.
local lines = require("spec.love.online.lines")
local link = require("spec.love.online.link")
local options = require("options")
local watch = require("spec.love.online.watch")

local report = options.isServer and watch.server() or watch.client()
local commands, controls = { listen = link.listen, inject = link.inject, fail = link.fail }, {}

-- A client with a window is played through its keyboard and mouse. One without gets its controls ready made.
if love.window then
  function love.keyboard.isScancodeDown(key)
    return controls[key]
  end
  function love.mouse.isDown()
    return controls.fire or false
  end
  function love.mouse.getPosition()
    return require("camera").toScreen(unpack(controls.pointAt or { 0, 0, 0 }))
  end
elseif not options.isServer then
  require("controls").read = function()
    return controls
  end
end

function commands.frame(frame)
  link.delay, link.jitter, link.loss, controls = frame.link.delay, frame.link.jitter, frame.link.loss, frame.controls
  link.waitFor(frame.expected)
  love.update(frame.time)
  link.endFrame()
  return report()
end

function commands.quit()
  love.quit()
end

function commands.claimVersion(version)
  require("protocol").VERSION = version
end

function commands.load(seed)
  link.seed(seed)
  love.load()
end

-- Sends bytes that are not ENet's to this server's own port.
function commands.sendDatagram(datagram)
  local socket = require("socket").udp4()
  assert(socket:sendto(datagram.bytes, "127.0.0.1", datagram.port))
  socket:close()
  link.listen()
end

-- Draws a frame. Returns its text, and the colour at each of some points of the world.
function commands.look(points)
  local graphics, seen, pixels = love.graphics, { text = "" }, nil
  local printf = graphics.printf
  function graphics.printf(text, ...)
    seen.text = seen.text .. text .. "\n"
    printf(text, ...)
  end
  love.event.pump()
  love.draw()
  graphics.printf = printf
  graphics.captureScreenshot(function(imageData)
    pixels = imageData
  end)
  graphics.present()
  for index, point in ipairs(points) do
    seen[index] = { pixels:getPixel(require("camera").toScreen(unpack(point))) }
  end
  if os.getenv("SUREFOOT_PICTURES") then
    local file = assert(io.open(os.getenv("SUREFOOT_PICTURES") .. "/online.png", "wb"))
    file:write(pixels:encode("png"):getString())
    file:close()
  end
  return seen
end

function love.run()
  dofile("examples/online/main.lua")
  for line in io.lines() do
    local command = lines.decode(line)
    local result = commands[command.name](command.argument)
    local totals = { sent = link.sent, id = link.newestId, bytes = link.bytes, lost = link.lost }
    totals.reordered = link.reordered
    io.stdout:write("reply ", lines.encode({ result = result, link = totals }), "\n")
    io.stdout:flush()
  end
  os.exit(0)
end
