-- A stack in a ring buffer: when it is full, a push drops the oldest entry.
local History = {}
History.__index = History

function History.new(capacity)
  return setmetatable({ capacity = capacity, count = 0, newest = 0 }, History)
end

function History:push(entry)
  self.newest = self.newest % self.capacity + 1
  self.count = math.min(self.count + 1, self.capacity)
  self[self.newest] = entry
end

-- Nil when there are no more.
function History:pop()
  if self.count == 0 then
    return nil
  end
  local entry = self[self.newest]
  self.count, self.newest = self.count - 1, (self.newest - 2) % self.capacity + 1
  return entry
end

return History
