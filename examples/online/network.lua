-- Opens connections with lua-enet, which comes with LÖVE, and passes on what arrives.
local enet = require("enet")

local network = {}

-- A flood of packets must not keep the game from its next tick.
local MAX_EVENTS_PER_FRAME = 1000

-- Returns an ENet host, or nil and a message.
function network.listen(address, port, maxPeers)
  local isFound, host = pcall(enet.host_create, address .. ":" .. port, maxPeers)
  if not isFound then
    return nil, "cannot find the host " .. address
  elseif not host then
    return nil,
      ("cannot listen on %s:%d; the port is in use, or the address is not this machine's"):format(address, port)
  end
  return host
end

-- Returns an ENet host and the server's peer, or nil and a message. The server gets `number` with the connection.
function network.connect(address, port, number)
  local host = enet.host_create(address == "127.0.0.1" and "127.0.0.1:0" or nil, 1)
  if not host then
    return nil, "cannot open a socket"
  end
  local isFound, peer = pcall(host.connect, host, address .. ":" .. port, 1, number)
  if not isFound then
    return nil, "cannot find the host " .. address
  end
  return host, peer
end

-- The game copes with loss by itself. A packet that was sent again would come too late to be of use.
function network.send(peer, packet)
  peer:send(packet, 0, "unsequenced")
end

local function passOn(event, listener)
  if event.type == "connect" then
    event.peer:throttle_configure(5000, 2, 0) -- Otherwise ENet drops packets on purpose when the ping rises.
    listener:onConnect(event.peer, event.data)
  elseif event.type == "receive" then
    listener:onPacket(event.peer, event.data)
  elseif event.type == "disconnect" then
    listener:onDisconnect(event.peer, event.data)
  end
end

-- Calls the listener's onConnect(peer, number), onPacket(peer, packet) and onDisconnect(peer, number).
function network.poll(host, listener)
  for _ = 1, MAX_EVENTS_PER_FRAME do
    -- Some builds of ENet raise an error for a datagram that is too long, and anyone can send one.
    local succeeded, event = pcall(host.service, host)
    if succeeded and not event then
      return
    elseif succeeded then
      passOn(event, listener)
    end
  end
end

return network
