-- A server and its clients, each in a process of its own, on loopback. They take turns to run one frame, so a match
-- goes the same way on any machine.
local Process = require("spec.love.online.process")

local Match = {}
Match.__index = Match

local FRAME_TIME = 1 / 60

function Match.new()
  return setmetatable({ processes = {}, clients = {}, ticks = {} }, Match)
end

function Match:launch(kind, arguments)
  table.insert(self.processes, Process.start(kind, arguments))
  return self.processes[#self.processes]
end

-- `link` has the delay and jitter in frames, and the fraction of packets that is lost, in each direction.
function Match:start(link)
  self.link, self.server = link, self:launch("server", "--server --port 0")
  self.server:call("load", 0)
  self.port = tonumber((assert(self.server.printed:match("Listening on 127%.0%.0%.1:(%d+)"))))
end

-- The keys are `hasWindow`, `version`, and `clockRate` for a machine whose clock is wrong. To play the client, set its
-- `script`, which gets its view and returns its controls. Set `uplink` to give what it sends a link of its own.
function Match:join(keys)
  keys = keys or {}
  local client = self:launch(keys.hasWindow and "window" or "client", "--join --port " .. self.port)
  client.clockRate, client.states, client.view = keys.clockRate or 1, {}, { others = {} }
  if keys.version then
    client:call("claimVersion", keys.version)
  end
  client:call("load", #self.processes)
  repeat
    client:call("listen")
    self.server:call("listen")
  until client.link.id and client.link.id == self.server.link.id
  table.insert(self.clients, client)
  return client
end

function Match:runClient(client)
  local controls = { x = 0, z = 0, aim = 0, jump = false, fire = false }
  for key, value in pairs(client.id and client.script and client.script(client.view) or {}) do
    controls[key] = value
  end
  local frame = { time = client.stall or FRAME_TIME * client.clockRate, controls = controls }
  frame.link, frame.expected = client.uplink or self.link, self.server.link.sent
  client.view, client.stall = client:call("frame", frame), nil
  client.id = client.view.id
  for _, state in ipairs(client.view.states) do
    table.insert(client.states, state)
  end
end

-- `afterFrame` may return true to stop early. A client with `isFrozen` misses its frames.
function Match:run(frames, afterFrame)
  for _ = 1, frames do
    local expected = {}
    for _, client in ipairs(self.clients) do
      expected[client.link.id] = client.link.sent[client.link.id]
    end
    local report = self.server:call("frame", { time = FRAME_TIME, link = self.link, expected = expected })
    self.tick, self.players, self.ticks[report.tick] = report.tick, report.players, report.players
    for _, client in ipairs(self.clients) do
      if client.input and not client.isFrozen then
        self:runClient(client)
      end
    end
    if afterFrame and afterFrame() then
      return true
    end
  end
  return false
end

-- Counts the ticks from `first` to `last` in which the server noted this of a player.
function Match:count(client, key, first, last)
  local count = 0
  for tick = first or 1, last or self.tick do
    local player = self.ticks[tick][client.id]
    count = count + (player and player[key] and 1 or 0)
  end
  return count
end

-- Counts a client's states from a tick on. `causes` names those that may explain a correction. A cause counts only for
-- the first state after it.
function Match:judge(client, first, causes)
  local counts = { states = 0, calm = 0, caused = 0, uncaused = 0 }
  for index = 2, #client.states do
    local state, since, hasCause = client.states[index], client.states[index - 1].tick + 1, false
    assert(state.distance, state.refusal)
    for _, cause in ipairs(causes or { "guess", "near", "hit" }) do
      hasCause = hasCause or state[cause] or self:count(client, cause, since, state.tick) > 0
    end
    if since >= (first or 0) then
      local kind = hasCause and "caused" or "uncaused"
      counts[kind] = counts[kind] + (state.distance > 0 and 1 or 0)
      counts.states, counts.calm = counts.states + 1, counts.calm + (hasCause and 0 or 1)
    end
  end
  return counts
end

function Match:stop()
  for _, process in ipairs(self.processes) do
    process:kill()
  end
end

return Match
