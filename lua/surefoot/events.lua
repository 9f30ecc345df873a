-- Events tell the game what a character has done, for animation and sound. They wait in the world's queue until the
-- tick is over. The queue is one flat list that is used again, so an event makes no garbage.
local check = require("surefoot.check")

check.internal()

---@class surefoot.EventQueue
---@field first integer The index of the oldest value that waits.
---@field last integer
---@field [integer] any For each event: the character's record, the name and the value.

local STRIDE = 3

local events = {}

---@return surefoot.EventQueue
function events.newQueue()
  return { first = 1, last = 0 }
end

---@param record surefoot.CharacterRecord
---@param name string
---@param value any
function events.emit(record, name, value)
  if record.onEvent then
    local queue = record.world.events
    local last = queue.last
    queue[last + 1], queue[last + 2], queue[last + 3] = record, name, value
    queue.last = last + STRIDE
  end
end

---Takes back the events that came after `queue.last` had this value.
---@param queue surefoot.EventQueue
---@param last integer
function events.takeBack(queue, last)
  for i = last + 1, queue.last do
    queue[i] = false
  end
  queue.last = math.min(last, queue.last)
end

---Takes back a character's newest events, since its tick has failed.
---@param record surefoot.CharacterRecord
function events.takeBackTick(record)
  local queue = record.world.events
  while queue.last > queue.first and queue[queue.last + 1 - STRIDE] == record do
    events.takeBack(queue, queue.last - STRIDE)
  end
end

---Calls the game for each event. After an error, a new call goes on with the next event.
---@param queue surefoot.EventQueue
function events.deliver(queue)
  while queue.first < queue.last do
    local at = queue.first
    local record, name, value = queue[at], queue[at + 1], queue[at + 2]
    queue[at], queue[at + 2], queue.first = false, false, at + STRIDE
    if queue.first > queue.last then
      queue.first, queue.last = 1, 0
    end
    if record.onEvent and not record.character:isDestroyed() then
      record.onEvent(record.character, name, value)
    end
  end
end

return events
