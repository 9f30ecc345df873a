-- Edits a snapshot's bytes and mends its checksum, from the description in docs/snapshots.md.
local bytes = { HEADER_SIZE = 16 }

local MODULUS = 4294967291

function bytes.u32(value)
  local function byte(place)
    return math.floor(value / 256 ^ place) % 256
  end
  return string.char(byte(0), byte(1), byte(2), byte(3))
end

-- For zero and for normal numbers.
function bytes.f64(value)
  if value == 0 then
    return ("\0"):rep(8)
  end
  local size, exponent = math.abs(value), 1023
  while size >= 2 or size < 1 do
    local shift = size >= 2 and 1 or -1
    size, exponent = size / 2 ^ shift, exponent + shift
  end
  local fraction = (size - 1) * 2 ^ 52
  local high = (value < 0 and 2 ^ 31 or 0) + exponent * 2 ^ 20 + math.floor(fraction / 2 ^ 32)
  return bytes.u32(fraction % 2 ^ 32) .. bytes.u32(high)
end

bytes.NAN, bytes.INFINITY = "\0\0\0\0\0\0\248\127", "\0\0\0\0\0\0\240\127"

function bytes.checksum(body)
  local sum, sumOfSums = 1, 0
  for at = 1, #body, 4 do
    local a, b, c, d = body:byte(at, at + 3)
    sum = (sum + a + 256 * (b or 0) + 65536 * (c or 0) + 16777216 * (d or 0)) % MODULUS
    sumOfSums = (sumOfSums + sum) % MODULUS
  end
  return bytes.u32(sum) .. bytes.u32(sumOfSums)
end

function bytes.seal(snapshot)
  local body = snapshot:sub(bytes.HEADER_SIZE + 1)
  return snapshot:sub(1, 8) .. bytes.checksum(body) .. body
end

-- `offset` counts from 0.
function bytes.overwrite(snapshot, offset, new)
  return bytes.seal(snapshot:sub(1, offset) .. new .. snapshot:sub(offset + #new + 1))
end

function bytes.replace(snapshot, old, new)
  local first, last = snapshot:find(old, 1, true)
  assert(first, "the snapshot does not have those bytes")
  return bytes.seal(snapshot:sub(1, first - 1) .. new .. snapshot:sub(last + 1))
end

return bytes
