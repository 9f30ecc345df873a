-- The command line, which scripts/play --help describes. A mistake in it ends the program before a window opens.
local options = { isServer = false, host = "127.0.0.1", port = 24816 }

local function refuse(message)
  io.stderr:write("online: ", message, "\n")
  os.exit(2)
end

local function readHost(text)
  local isValid = text and #text <= 100 and text:find("^%w[%w.-]*$")
  return isValid and text or refuse("--host takes a name or an IPv4 address, such as 127.0.0.1, with no port")
end

local function readPort(text)
  local port = text and text:find("^%d+$") and tonumber(text)
  return port and port <= 65535 and port or refuse("--port takes a whole number up to 65535")
end

local rest, wantsToJoin = love.arg.parseGameArguments(arg), false
while #rest > 0 do
  local argument = table.remove(rest, 1)
  if argument == "--server" then
    options.isServer = true
  elseif argument == "--join" then
    wantsToJoin = true
  elseif argument == "--host" then
    options.host = readHost(table.remove(rest, 1))
  elseif argument == "--port" then
    options.port = readPort(table.remove(rest, 1))
  else
    refuse(("there is no option %s; there are --server, --join, --host and --port"):format(argument))
  end
end
if options.isServer == wantsToJoin then
  refuse("give either --server or --join")
elseif wantsToJoin and options.port == 0 then
  refuse("--port 0 lets a server pick a free port; to join, give the port that it printed")
end

return options
