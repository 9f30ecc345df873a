-- Usage: lua starve.lua HARNESS starveLua|starveModules FAILURES_IN_A_ROW
-- Fails each allocation of each step of the story in turn, and prints how many there were.
local describe = require("spec.safety.support.describe_world")
local processes = require("spec.safety.support.processes")
local story = require("spec.safety.support.story")

local starve, inARow = processes.loadHarness(arg[1])[arg[2]], tonumber(arg[3])

-- The compiler allocates when it likes, so the count would differ from run to run. The code that it has compiled
-- so far must go too: an older LuaJIT crashes by itself if memory runs out in there.
if jit then
  jit.off()
  jit.flush()
end

local function play(s, first, last)
  for i = first, last do
    if not story[i].isOptional then
      story[i].run(s)
    end
  end
  return s
end

local function describeIfMade(world)
  return world and describe(world) .. world:save() or "no world"
end

-- Returns false once the step needs fewer allocations than that.
local function failAt(index, allocation)
  local step, s = story[index], play({}, 1, index - 1)
  local before = describeIfMade(s.world)
  local count, ok, message = starve(function()
    step.run(s)
  end, allocation, allocation + inARow - 1)
  local place = ("%s, allocation %d: "):format(step.name, allocation)
  if not ok then
    assert(message:find("memory") or message:find("cannot read "), place .. tostring(message))
    assert(not step.isWhole or before == describeIfMade(s.world), place .. "the world has changed")
    step.run(s)
  end
  play(s, index + 1, #story)
  local _, y = s.hero:getPosition()
  assert(s.hero:getStatus() == "free" and y > -1e-6, place .. "the hero is in the floor")
  s.world:destroy()
  collectgarbage() -- The collection that follows a failure runs no finaliser, so garbage would pile up.
  return count >= allocation
end

-- The first run loads modules and fills caches.
local first = {}
for _, step in ipairs(story) do
  step.run(first)
end
local total = 0
for index = 1, #story do
  local allocation = 1
  while (arg[2] == "starveLua" or not story[index].needsHeap) and failAt(index, allocation) do
    allocation, total = allocation + 1, total + 1
  end
end
print(total)
