-- A bad network between the example and ENet. It loses packets, and holds the others for some frames before it really
-- sends them. It counts what it has sent, so the other side can wait for all of that, however slow the machine is.
local enet = require("enet")

local link = { delay = 0, jitter = 0, loss = 0, sent = {}, bytes = 0, lost = 0, reordered = 0 }

local SECONDS_BEFORE_GIVING_UP = 120
local NEVER = 1e9

local random, host
local frame, held, events = 0, {}, {}
-- Both ends of a connection have the same id. ENet forgets it when the connection ends.
local ids, received, newestSent = {}, {}, {}

local Host, Peer = debug.getregistry().enet_host.__index, debug.getregistry().enet_peer.__index
local createHost, service, send, disconnect = enet.host_create, Host.service, Peer.send, Peer.disconnect_now

local function count(counts, id)
  counts[id] = (counts[id] or 0) + 1
end

function link.seed(seed)
  random = love.math.newRandomGenerator(seed)
end

function enet.host_create(...)
  host = createHost(...)
  return host
end

function Host.service()
  local event = table.remove(events, 1)
  return event and event.failure and error(event.failure) or event
end

function Peer.send(peer, ...)
  link.bytes = link.bytes + #(...)
  if random:random() < link.loss then
    link.lost = link.lost + 1
  else
    local due = frame + link.delay + random:random(0, link.jitter)
    table.insert(held, { peer = peer, id = ids[peer], made = frame, due = due, ... })
  end
end

function Peer.disconnect_now(peer, ...)
  if ids[peer] then
    count(link.sent, ids[peer])
    received[ids[peer]], ids[peer] = math.huge, nil
  end
  disconnect(peer, ...)
end

local function keep(event)
  if event.type == "connect" then
    event.peer:timeout(0, NEVER, NEVER) -- ENet's own timeouts go by the real clock.
    ids[event.peer], link.newestId = event.peer:connect_id(), event.peer:connect_id()
  elseif event.type == "receive" then
    count(received, ids[event.peer])
  elseif ids[event.peer] then
    received[ids[event.peer]], ids[event.peer] = math.huge, nil
  end
  table.insert(events, event)
end

-- Makes the example's next call of `service` raise an error.
function link.fail(message)
  table.insert(events, { failure = message })
end

-- Takes one event or error from ENet, for the example's next frame.
function link.listen()
  local succeeded, event = pcall(service, host, 1)
  if not succeeded then
    link.fail(event)
  elseif event then
    keep(event)
  end
end

-- `expected` is the other side's `sent`.
function link.waitFor(expected)
  local deadline = os.time() + SECONDS_BEFORE_GIVING_UP
  for _, id in pairs(ids) do
    while (received[id] or 0) < (expected[id] or 0) do
      assert(os.time() < deadline, "a packet did not arrive")
      link.listen()
    end
  end
end

-- Sends a packet to every peer at once.
function link.inject(packet)
  for peer, id in pairs(ids) do
    send(peer, packet, 0, "unsequenced")
    count(link.sent, id)
  end
  host:flush()
end

function link.endFrame()
  local later = {}
  for _, packet in ipairs(held) do
    if packet.due > frame then
      table.insert(later, packet)
    elseif packet.id and ids[packet.peer] == packet.id then
      send(packet.peer, unpack(packet))
      count(link.sent, packet.id)
      link.reordered = link.reordered + (packet.made < (newestSent[packet.id] or 0) and 1 or 0)
      newestSent[packet.id] = math.max(newestSent[packet.id] or 0, packet.made)
    end
  end
  frame, held = frame + 1, later
  host:flush()
end

return link
