-- Copies tables into one flat list, and later puts their entries back in place. A list that is used again makes no
-- garbage. Each table takes: the table, the index of its last value, and then its keys and values in turn.
local next, rawset, type, getmetatable = next, rawset, type, getmetatable

local tableCopy = {}

-- The tables within tables that the present copy has met: in order from 1, and each as a key.
local WEAK_KEYS = { __mode = "k" }
local inner = setmetatable({}, WEAK_KEYS)

---@param list any[]
---@param at integer The index of the list's last item.
---@param source table
---@param innerCount integer
---@return integer at, integer innerCount
local function addTable(list, at, source, innerCount)
  local header = at + 2
  list[header - 1], list[header], at = source, header, header
  for key, value in next, source do
    list[at + 1] = key
    at = at + 2
    list[at] = value
    if type(value) == "table" and not inner[value] and getmetatable(value) == nil then
      innerCount = innerCount + 1
      inner[innerCount], inner[value] = value, true
    end
  end
  list[header] = at
  return at, innerCount
end

---Copies some tables, and the plain tables within them. A table with a metatable is one of the game's objects.
---@param list any[]
---@param at integer The index after which they go.
---@param sources table[]
---@return integer at The index of the last item.
function tableCopy.add(list, at, sources)
  if inner[1] then
    inner = setmetatable({}, WEAK_KEYS) -- The last copy ran out of memory.
  end
  local innerCount, done = 0, 0
  for i = 1, #sources do
    at, innerCount = addTable(list, at, sources[i], innerCount)
  end
  while done < innerCount do
    done = done + 1
    at, innerCount = addTable(list, at, inner[done], innerCount)
  end
  for i = innerCount, 1, -1 do
    inner[inner[i]], inner[i] = false, false
  end
  return at
end

---Copies one table, and none within it, into an empty list.
---@param list any[]
---@param source table
function tableCopy.addAlone(list, source)
  list[1], list[2] = source, 2
  for key, value in next, source do
    list[#list + 1] = key
    list[#list + 1] = value
  end
  list[2] = #list
end

---Gives each table from `at + 1` to `last` exactly the entries that it had.
---@param list any[]
---@param at integer
---@param last integer
function tableCopy.putBack(list, at, last)
  while at < last do
    local target, lastValue = list[at + 1], list[at + 2]
    for key in next, target do
      target[key] = nil
    end
    for i = at + 4, lastValue, 2 do
      rawset(target, list[i - 1], list[i])
    end
    at = lastValue
  end
end

return tableCopy
