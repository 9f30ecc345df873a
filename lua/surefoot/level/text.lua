-- Turns the bytes of a text file into text that the readers take, however an editor saved it.
local floor, char = math.floor, string.char

local text = {}

local BYTE_ORDER_MARK = "\239\187\191"

---@param code integer
---@return string
local function toUtf8(code)
  local last, middle = 0x80 + code % 64, 0x80 + floor(code / 64) % 64
  if code < 0x80 then
    return char(code)
  elseif code < 0x800 then
    return char(0xC0 + floor(code / 64), last)
  elseif code < 0x10000 then
    return char(0xE0 + floor(code / 4096), middle, last)
  end
  return char(0xF0 + floor(code / 262144), 0x80 + floor(code / 4096) % 64, middle, last)
end

---@param pair string The two halves of a character, each written as UTF-8.
---@return string
local function joinSurrogates(pair)
  local _, a, b, _, c, d = pair:byte(1, -1)
  return toUtf8(0x10000 + ((a % 16) * 64 + b % 64) * 1024 + (c % 16) * 64 + d % 64)
end

---@param bytes string
---@param lowByte 1|2
---@return string
local function fromUtf16(bytes, lowByte)
  local characters = setmetatable({}, {
    __index = function(known, unit)
      known[unit] = toUtf8(unit:byte(lowByte) + 256 * unit:byte(3 - lowByte))
      return known[unit]
    end,
  })
  return (bytes:gsub("..", characters):gsub("\237[\160-\175].\237[\176-\191].", joinSurrogates))
end

---Which byte of each pair is the low one, or nil if it is not UTF-16. Every format starts with plain letters or signs.
---@param bytes string
---@return 1|2|nil
local function findUtf16(bytes)
  if bytes:find("^\255\254") or bytes:find("^[^%z]%z[^%z]%z") then
    return 1
  end
  return (bytes:find("^\254\255") or bytes:find("^%z[^%z]%z[^%z]")) and 2 or nil
end

---Converts UTF-16, and takes off a byte order mark and any padding at the end. Other encodings are left as they are.
---@param bytes string
---@return string? text
---@return string? cause
function text.decode(bytes)
  local lowByte = findUtf16(bytes)
  bytes = lowByte and fromUtf16(bytes, lowByte) or bytes
  local first, last = bytes:sub(1, 3) == BYTE_ORDER_MARK and 4 or 1, #bytes
  local zero = bytes:find("\0", 1, true)
  if zero and bytes:find("[^%z%s]", zero) then
    return nil, "it is not text in UTF-8 or UTF-16: it has a zero byte"
  end
  last = zero and zero - 1 or last
  last = bytes:byte(last) == 26 and last - 1 or last -- DOS ended a file with Ctrl-Z.
  return (first > 1 or last < #bytes) and bytes:sub(first, last) or bytes
end

-- The characters that are more than one byte long in UTF-8.
local WELL_FORMED = {
  "[\194-\223][\128-\191]",
  "\224[\160-\191][\128-\191]",
  "[\225-\236\238\239][\128-\191][\128-\191]",
  "\237[\128-\159][\128-\191]",
  "\240[\144-\191][\128-\191][\128-\191]",
  "[\241-\243][\128-\191][\128-\191][\128-\191]",
  "\244[\128-\143][\128-\191][\128-\191]",
}

---@param run string Bytes from 128 up.
---@return string?
local function mendRun(run)
  local rest = run
  for _, pattern in ipairs(WELL_FORMED) do
    rest = rest:gsub(pattern, " ")
  end
  return rest:find("[^ ]") and run:gsub(".", function(byte)
    return toUtf8(byte:byte())
  end) or nil
end

---For JSON, which must be UTF-8. Bytes that are not are taken as Latin-1, so that a name gets no file refused.
---@param bytes string
---@return string
function text.forceUtf8(bytes)
  return bytes:find("[\128-\255]") and (bytes:gsub("[\128-\255]+", mendRun)) or bytes
end

return text
