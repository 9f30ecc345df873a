-- Turns tables into bytes and back, by a layout. A layout is a list of fields, and each has a `name` and is one of:
--   a number   `format` is an integer format of love.data.pack. It holds the value times `scale`, from `min` to `max`.
--   a flag     `isFlag` is true.
--   a string   `maxBytes` limits its length.
--   a list     It has up to `maxItems` tables of the layout `of`.
local packing = {}

local function pack(format, value)
  return love.data.pack("string", "<" .. format, value)
end

local function writeField(field, value)
  if field.isFlag then
    return pack("I1", value and 1 or 0)
  elseif field.maxBytes then
    return pack("s2", value)
  elseif field.of then
    local parts = { pack("I1", #value) }
    for _, item in ipairs(value) do
      table.insert(parts, packing.write(field.of, item))
    end
    return table.concat(parts)
  end
  local limited = math.max(field.min, math.min(value, field.max))
  return pack(field.format, math.floor(limited * (field.scale or 1) + 0.5))
end

function packing.write(layout, record)
  local parts = {}
  for index, field in ipairs(layout) do
    parts[index] = writeField(field, record[field.name])
  end
  return table.concat(parts)
end

-- These raise an error if the bytes run out, or if a value is outside its range.
local function readNumber(reader, format, min, max, scale)
  local whole, nextAt = love.data.unpack("<" .. format, reader.bytes, reader.at)
  local value = whole / (scale or 1)
  assert(value >= min and value <= max, "a value is out of range")
  reader.at = nextAt
  return value
end

local function readString(reader, maxBytes)
  local length = readNumber(reader, "I2", 0, maxBytes)
  reader.at = reader.at + length
  return reader.bytes:sub(reader.at - length, reader.at - 1)
end

local function readRecord(reader, layout)
  local record = {}
  for _, field in ipairs(layout) do
    if field.isFlag then
      record[field.name] = readNumber(reader, "I1", 0, 1) == 1
    elseif field.maxBytes then
      record[field.name] = readString(reader, field.maxBytes)
    elseif field.of then
      record[field.name] = {}
      for index = 1, readNumber(reader, "I1", 0, field.maxItems) do
        record[field.name][index] = readRecord(reader, field.of)
      end
    else
      record[field.name] = readNumber(reader, field.format, field.min, field.max, field.scale)
    end
  end
  return record
end

-- Returns nil unless the bytes are exactly one valid record.
function packing.read(layout, bytes)
  local reader = { bytes = bytes, at = 1 }
  local isValid, record = pcall(readRecord, reader, layout)
  return isValid and reader.at == #bytes + 1 and record or nil
end

return packing
