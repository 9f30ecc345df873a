-- A server's queue of one player's inputs, by tick. They may come early, late, twice or out of order.
local check = require("surefoot.check")
local core = require("surefoot.core")

check.internal()

local DEFAULT_SIZE, MAX_SIZE = 256, 65536

---@class surefoot.InputBuffer
---@field private _size integer
---@field private _inputs any[] By tick, modulo the size.
---@field private _ticks number[] The tick that each of those is for.
---@field private _taken? number The last tick that was taken.
---@field private _newest? number
---@field private _last any The input that it gave last.
local InputBuffer = {}
InputBuffer.__index = InputBuffer

local inputBuffer = {}

---@param value any
---@return boolean
function inputBuffer.isTick(value)
  return type(value) == "number" and math.abs(value) < 2 ^ 52 and value % 1 == 0
end

---@param tick any
function inputBuffer.checkTick(tick)
  if not inputBuffer.isTick(tick) then
    core.failValue("tick", "a whole number", tick)
  end
end

---@param size any
---@return integer
function inputBuffer.checkSize(size)
  if size ~= nil and not (inputBuffer.isTick(size) and size >= 1 and size <= MAX_SIZE) then
    core.failValue("size", "a whole number from 1 to " .. MAX_SIZE, size)
  end
  return size or DEFAULT_SIZE
end

---@param size? integer How many ticks ahead an input may be: 256.
---@return surefoot.InputBuffer
function inputBuffer.new(size)
  return setmetatable({ _size = inputBuffer.checkSize(size), _inputs = {}, _ticks = {} }, InputBuffer)
end

---Keeps an input for a tick. The tick comes from the network, so a bad one is no error. It returns false for that, and
---for an input that is late, too early or there already.
---@param tick number
---@param input any Anything but nil.
---@return boolean isKept
function InputBuffer:put(tick, input)
  if input == nil or not inputBuffer.isTick(tick) then
    return false
  end
  local slot, taken = tick % self._size + 1, self._taken
  if taken and tick > taken + self._size then
    return false
  end
  self._newest = math.max(self._newest or tick, tick) -- A late input shows how far behind its sender is.
  if self._ticks[slot] == tick or (taken and tick <= taken) then
    return false
  end
  self._ticks[slot], self._inputs[slot] = tick, input
  return true
end

---The input for a tick. If that has not come, it returns the last input that it gave, or nil, and then true.
---@param tick number
---@return any input, boolean isGuess
function InputBuffer:take(tick)
  inputBuffer.checkTick(tick)
  local slot = tick % self._size + 1
  local isGuess = self._ticks[slot] ~= tick
  if not isGuess then
    self._last = self._inputs[slot]
  end
  self._taken = tick
  self._newest = self._newest and math.min(self._newest, tick + self._size)
  return self._last, isGuess
end

---How many ticks the newest input is ahead of the last tick that was taken. It is negative when inputs are late, and
---nil until there has been one of each. A client can set its clock by it.
---@return number?
function InputBuffer:getLead()
  return self._newest and self._taken and self._newest - self._taken
end

return inputBuffer
