-- A client has two times. It plays ahead of the server, so that its inputs arrive just before they are needed. It draws
-- the other players behind the server, so that it has a state on each side of what it draws.
local rules = require("rules")

local Clock = {}
Clock.__index = Clock

-- All of these are in ticks. A longer lead or delay copes with a worse network, but adds lag.
local WANTED_LEAD, MAX_LEAD = 4, 20
local VIEW_DELAY, MAX_VIEW_ERROR = 8, 30

local SPEED_PER_TICK_OF_ERROR = 0.02
local SMOOTHING = 0.1 -- Each state moves an average by this fraction.

-- It starts at the tick of the first state.
function Clock.new(tick)
  local self = setmetatable({ dueTicks = 0, speed = 1, ping = 0 }, Clock)
  self.viewTick, self.settledTick = tick - VIEW_DELAY, tick + 1
  return self
end

-- A small error changes the speed a little. A large one makes the clock leap or wait.
function Clock:followLead(stateTick, lead, ownTick)
  local heardTick, shortfall = stateTick + lead, WANTED_LEAD - lead
  if heardTick < self.settledTick then
    return -- The server has not yet seen the effect of the last leap.
  elseif lead < 0 or lead > MAX_LEAD then
    self.dueTicks, self.speed = shortfall, 1
    self.settledTick = ownTick + math.max(shortfall, 1)
  else
    self.speed = self.speed + (1 + SPEED_PER_TICK_OF_ERROR * shortfall - self.speed) * SMOOTHING
    self.ping = self.ping + ((ownTick - heardTick) * rules.DT - self.ping) * SMOOTHING
  end
end

function Clock:followState(stateTick)
  local gap = stateTick - VIEW_DELAY - self.viewTick
  self.viewTick = self.viewTick + gap * (math.abs(gap) > MAX_VIEW_ERROR and 1 or SMOOTHING / 2)
end

-- Returns how many ticks to play in this frame.
function Clock:advance(frameTime)
  self.viewTick = self.viewTick + frameTime * rules.TICK_RATE
  self.dueTicks = self.dueTicks + frameTime * rules.TICK_RATE * self.speed
  local count = math.max(math.floor(self.dueTicks), 0)
  self.dueTicks = self.dueTicks - count
  return count
end

-- How far the frame is between the last two ticks.
function Clock:getFraction()
  return math.max(0, math.min(self.dueTicks, 1))
end

return Clock
