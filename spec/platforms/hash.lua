-- A running hash of numbers, to their last bit, and of strings. Its arithmetic is exact on every Lua.
local Hash = {}
Hash.__index = Hash

-- Their product stays below 2^53.
local MULTIPLIER, MODULUS = 65599.0, 68719476731.0

local function halvesOf(number)
  return string.unpack("<I4I4", string.pack("<d", number)) -- luacheck: ignore 143
end

if jit then
  local union = require("ffi").new("union { double number; uint32_t halves[2]; }")
  halvesOf = function(number)
    union.number = number
    return union.halves[0], union.halves[1]
  end
end

function Hash.new()
  return setmetatable({ value = 1.0 }, Hash)
end

function Hash:addWord(word)
  self.value = math.fmod(self.value * MULTIPLIER + word, MODULUS)
end

function Hash:addNumbers(...)
  for i = 1, select("#", ...) do
    local low, high = halvesOf((select(i, ...)))
    self:addWord(low)
    self:addWord(high)
  end
  return self
end

function Hash:addString(text)
  for i = 1, #text do
    self:addWord(text:byte(i))
  end
  return self
end

function Hash:__tostring()
  return ("%011.0f"):format(self.value)
end

return Hash
