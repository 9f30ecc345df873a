-- A client's prediction of its own character. It plays each input at once, and keeps it. When the server's state for an
-- earlier tick comes, it loads that and plays the later inputs again. It knows nothing of how they travel.
local check = require("surefoot.check")
local core = require("surefoot.core")
local inputBuffer = require("surefoot.input_buffer")

check.internal()

---@class surefoot.PredictorOptions
---@field play fun(input: any, tick: number) Gives the character an input, and runs that tick.
---@field goBack? fun(tick: number) Puts platforms where they were at the end of a tick, before a replay.
---@field size? integer How many inputs it keeps: 256.
---@field smoothing? number Per second: after `t`, `exp(-smoothing * t)` of a correction is still hidden; 12.
---@field maxSmoothed? number A longer correction is shown at once: 2.

---@class surefoot.Predictor
---@field private _character surefoot.Character
---@field private _options surefoot.PredictorOptions
---@field private _inputs any[] By tick, modulo the size.
---@field private _tick? number The last that was played.
---@field private _confirmed? number The last that the server's state is known for.
---@field private _first? number The first tick of the unbroken run of inputs that it has.
---@field private _isReplaying boolean
---@field private _offset number[]
local Predictor = {}
Predictor.__index = Predictor

local KEYS = { play = true, goBack = true, size = true, smoothing = true, maxSmoothed = true }
local DEFAULT_SMOOTHING, DEFAULT_MAX_SMOOTHED = 12, 2

local predictor = {}

local function nothing() end

---@param value any
---@param default any
---@return any
local function orDefault(value, default)
  if value == nil then
    return default
  end
  return value
end

---@param character surefoot.Character
---@param given surefoot.PredictorOptions
---@return surefoot.Predictor
function predictor.new(character, given)
  if type(character) ~= "userdata" or not pcall(core.characterRecord, character) then
    core.failValue("the character", "a character", character)
  end
  check.type(given, "table", "the options")
  check.keys(given, KEYS, "a predictor")
  local options =
    { play = given.play, goBack = orDefault(given.goBack, nothing), size = inputBuffer.checkSize(given.size) }
  options.smoothing = orDefault(given.smoothing, DEFAULT_SMOOTHING)
  options.maxSmoothed = orDefault(given.maxSmoothed, DEFAULT_MAX_SMOOTHED)
  check.type(options.play, "function", "play")
  check.type(options.goBack, "function", "goBack")
  check.number(options.smoothing, "smoothing", 0)
  check.number(options.maxSmoothed, "maxSmoothed", 0)
  local fields = { _character = character, _options = options, _inputs = {}, _offset = { 0, 0, 0 } }
  fields._isReplaying = false
  return setmetatable(fields, Predictor)
end

---Plays the next tick, and keeps its input. The input must not be changed afterwards.
---@param input any
---@return number tick
function Predictor:predict(input)
  if self._isReplaying then
    check.fail("predict cannot be called from within a replay")
  end
  local tick = (self._tick or 0) + 1
  self._inputs[tick % self._options.size + 1], self._tick = input, tick
  self._first = math.max(self._first or tick, tick - self._options.size + 1)
  self._options.play(input, tick)
  return tick
end

---@private
---@param tick number
---@param state string
function Predictor:_replay(tick, state)
  local options = self._options
  options.goBack(tick)
  assert(self._character:loadState(state)) -- Again, since moving its ground has made it let go.
  for again = tick + 1, self._tick do
    options.play(self._inputs[again % options.size + 1], again)
  end
end

---Hides a correction, and returns its length.
---@private
---@param x number Where the character was before.
---@param y number
---@param z number
---@return number
function Predictor:_hideCorrection(x, y, z)
  local offset, newX, newY, newZ = self._offset, self._character:getPosition()
  local dx, dy, dz = x - newX, y - newY, z - newZ
  x, y, z = offset[1] + dx, offset[2] + dy, offset[3] + dz
  local kept = math.sqrt(x * x + y * y + z * z) <= self._options.maxSmoothed and 1 or 0
  offset[1], offset[2], offset[3] = x * kept, y * kept, z * kept
  return math.sqrt(dx * dx + dy * dy + dz * dz)
end

---Takes the state that the server saved at the end of a tick. It returns how far that moved the character, which is 0
---if the prediction was right or the state is out of date. The character's "event" callback is muted meanwhile.
---@param tick number
---@param state string
---@return number? distance, string? message
function Predictor:reconcile(tick, state)
  if self._isReplaying then
    check.fail("reconcile cannot be called from within a replay")
  elseif not inputBuffer.isTick(tick) then
    return nil, "the tick of a state must be a whole number"
  elseif self._confirmed and tick <= self._confirmed then
    return 0
  elseif self._first and tick < self._first - 1 then
    return nil, "the state is older than the inputs that the predictor keeps"
  end
  local x, y, z = self._character:getPosition()
  local isLoaded, message = self._character:loadState(state)
  if not isLoaded then
    return nil, message
  end
  if not self._tick or tick >= self._tick then
    self._tick, self._first = tick, tick + 1
  end
  local record = core.characterRecord(self._character)
  local onEvent = record.onEvent
  self._confirmed, self._isReplaying, record.onEvent = tick, true, nil
  local succeeded, failure = pcall(self._replay, self, tick, state)
  self._isReplaying, record.onEvent = false, record.onEvent or onEvent
  if not succeeded then
    error(failure, 0)
  end
  return self:_hideCorrection(x, y, z)
end

---The last tick that was played. It is 0 at first, and a state for a later tick moves it on.
---@return number
function Predictor:getTick()
  return self._tick or 0
end

---The input of a tick that the server has not confirmed yet, or nil. Send all of these in each packet.
---@param tick number
---@return any
function Predictor:getInput(tick)
  inputBuffer.checkTick(tick)
  local first, last = self:getPending()
  if tick >= first and tick <= last then
    return self._inputs[tick % self._options.size + 1]
  end
  return nil
end

---The first and the last tick that `getInput` has an input for.
---@return number first, number last
function Predictor:getPending()
  local first = self._first or 1
  return math.max(first, (self._confirmed or first - 1) + 1), self:getTick()
end

---Whether `play` is being called for a tick that it has played before.
---@return boolean
function Predictor:isReplaying()
  return self._isReplaying
end

---Lets a frame's part of the hidden corrections show.
---@param frameTime number
function Predictor:update(frameTime)
  check.number(frameTime, "frameTime", 0)
  local offset, kept = self._offset, math.exp(-self._options.smoothing * frameTime)
  offset[1], offset[2], offset[3] = offset[1] * kept, offset[2] * kept, offset[3] * kept
end

---Add this to where the character is drawn, so that a correction is no jump.
---@return number x, number y, number z
function Predictor:getOffset()
  return self._offset[1], self._offset[2], self._offset[3]
end

return predictor
