local Playfield = require("spec.support.playfield")
local surefoot = require("surefoot")

-- Returns the ids of items with these keys, in the order that a mod's table.sort leaves them.
local function sortedByMod(keys, operator)
  local text = [[
    local items, ids = {}, {}
    for id, key in ipairs({ %s }) do items[id] = { id = id, key = key } end
    table.sort(items, function(a, b) return a.key %s b.key end)
    for i, item in ipairs(items) do ids[i] = item.id end
    return { name = "mod", tick = type, ids = ids }
  ]]
  local mod, message = surefoot.loadPolicy(text:format(table.concat(keys, ","), operator or "<"))
  return mod and mod.ids, message
end

local function sortedByLua(keys)
  local ids = {}
  for id = 1, #keys do
    ids[id] = id
  end
  table.sort(ids, function(a, b)
    return keys[a] < keys[b]
  end)
  return ids
end

describe("a mod's table.sort", function()
  it("leaves ties as Lua's own does, for every length at which the Luas agree", function()
    for length = 0, jit and 300 or 100 do
      local random, keys = Playfield.random(length), {}
      for id = 1, length do
        keys[id] = math.floor(random(0, 9))
      end
      assert.are.same(sortedByLua(keys), (sortedByMod(keys)))
    end
  end)

  it("gives the same order each time after a lopsided split, where Lua 5.4 picks pivots by the clock", function()
    local keys = {}
    for id = 1, 300 do
      keys[id] = 10 + id % 7
    end
    keys[1], keys[150], keys[300] = 0, 1, 2
    local first = assert(sortedByMod(keys))
    for i = 2, #keys do
      assert.is_true(keys[first[i - 1]] <= keys[first[i]])
    end
    for _ = 1, 5 do
      assert.are.same(first, (sortedByMod(keys)))
    end
  end)

  it("refuses a comparison that contradicts itself", function()
    assert.matches("invalid order function", (select(2, sortedByMod({ 1, 1, 1, 1, 1, 1 }, "<="))))
  end)
end)
