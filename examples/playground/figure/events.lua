-- A character's recent events, oldest first. What is drawn follows from their ages, so it can be rewound.
local KEPT_SECONDS = 25 -- the longest rewind, and then the longest effect

local Events = {}
Events.__index = Events

function Events.new()
  return setmetatable({}, Events)
end

function Events:add(event)
  table.insert(self, event)
  while self[1].time < event.time - KEPT_SECONDS do
    table.remove(self, 1)
  end
end

function Events:rewindTo(time)
  while #self > 0 and self[#self].time > time do
    table.remove(self)
  end
end

-- If such an event came within the last `seconds`, returns the fraction of them that has passed, and its value.
function Events:progress(name, time, seconds)
  for i = #self, 1, -1 do
    local age = math.max(time - self[i].time, 0)
    if age >= seconds then
      return nil
    elseif self[i].name == name then
      return age / seconds, self[i].value
    end
  end
end

return Events
