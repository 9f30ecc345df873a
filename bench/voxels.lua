-- The crowd on a world of blocks. Each chunk is a compound with a box for each column. With edits, every tick
-- digs or fills one block and makes its chunk again, and swaps one chunk of the rim for a new one.
local crowd = require("bench.crowd")
local generate = require("bench.generate")
local newRandom = require("bench.random")
local surefoot = require("surefoot")

local COLUMNS, CHUNKS, BLOCK_HEIGHT = 8, 24, 0.25 -- the first two are along one side
local HALF_WIDTH, DEPTH = COLUMNS * CHUNKS / 2, 4

local function newChunk(column, row, colliderType)
  local x, z, parts = COLUMNS * column - HALF_WIDTH, COLUMNS * row - HALF_WIDTH, {}
  for i = 0, COLUMNS * COLUMNS - 1 do
    local across, along = i % COLUMNS + 0.5, math.floor(i / COLUMNS) + 0.5
    local top = BLOCK_HEIGHT * math.floor(2 * math.sin((x + across) / 7) * math.sin((z + along) / 9) - 2)
    parts[i + 1] = { shape = "box", size = { 1, DEPTH, 1 }, position = { across, top - DEPTH / 2, along } }
  end
  return { settings = { type = colliderType, position = { x, 0, z }, parts = parts }, dug = {} }
end

local function build(world, chunk)
  if chunk.collider then
    chunk.collider:destroy()
  end
  chunk.collider = world:addCompound(chunk.settings)
end

local function digOrFill(chunk, index)
  local position = chunk.settings.parts[index].position
  position[2] = position[2] + (chunk.dug[index] and BLOCK_HEIGHT or -BLOCK_HEIGHT)
  chunk.dug[index] = not chunk.dug[index]
end

-- Returns microseconds per walker per tick, with the edits.
return function(colliderType, isEdited)
  local source, chunks, draw, ticks = generate.flat(), {}, newRandom(1), 0
  local world = surefoot.newWorld({ gravity = { 0, -20, 0 } })
  for i = 0, CHUNKS * CHUNKS - 1 do
    chunks[i + 1] = newChunk(i % CHUNKS, math.floor(i / CHUNKS), colliderType)
    build(world, chunks[i + 1])
  end
  local function edit()
    local chunk = chunks[1 + math.floor(draw() * #chunks)]
    digOrFill(chunk, 1 + math.floor(draw() * COLUMNS * COLUMNS))
    build(world, chunk)
    ticks = ticks + 1
    build(world, chunks[1 + ticks % CHUNKS])
  end
  return crowd.run(world, source, { characters = true, beforeTick = isEdited and edit or nil }).cost
end
