-- Usage: lua finalise.lua world|objects
-- Destroys those from a finaliser, at each point of the story where one can run. Prints how many there were.
local story = require("spec.safety.support.story")

local victim = arg[1]

-- Compiled code makes no headway under an eager collector.
if jit then
  jit.off()
  jit.flush()
end

local function whenCollected(finalise)
  if newproxy then
    getmetatable(newproxy(true)).__gc = finalise
  else
    setmetatable({}, { __gc = finalise })
  end
end

-- Lua 5.1 and LuaJIT take 0 for no limit, but Lua 5.3 does not.
local EAGER_STEP_MULTIPLIER = _VERSION == "Lua 5.1" and 0 or 1000000

-- An eager collector runs a whole cycle at every chance.
local function setEager(isEager)
  if _VERSION < "Lua 5.4" then
    collectgarbage("setpause", isEager and 0 or 200)
    collectgarbage("setstepmul", isEager and EAGER_STEP_MULTIPLIER or 200)
  elseif _VERSION > "Lua 5.4" then
    collectgarbage("incremental")
    local setParameter = collectgarbage --[[@as fun(option: string, name: string, value: integer)]]
    setParameter("param", "pause", isEager and 0 or 200)
    setParameter("param", "stepmul", isEager and 0 or 200)
  else
    collectgarbage("incremental", isEager and 4 or 200, isEager and 1000 or 100, isEager and 40 or 13)
  end
end

local function destroyVictims(s)
  for name, object in pairs(s) do
    if object and (name == "world") == (victim == "world") then
      pcall(object.destroy, object) -- refused while a filter runs
    end
  end
end

-- Returns false once the step gives the collector fewer chances than that.
local function destroyAt(index, chance)
  local s, isArmed = {}, true
  for i = 1, index - 1 do
    story[i].run(s)
  end
  local function countDown()
    chance = isArmed and chance - 1 or chance
    if isArmed and chance == 0 then
      destroyVictims(s)
    elseif isArmed then
      whenCollected(countDown)
    end
  end
  setEager(true)
  collectgarbage()
  whenCollected(countDown)
  local ok, message = pcall(story[index].run, s)
  isArmed = false
  setEager(false)
  assert(ok or message:find("has been destroyed") or message:find("cannot restore the snapshot"), message)
  return chance == 0
end

-- Lua code, which makes most chances, cannot crash; so past this many they are only sampled.
local TRIED_IN_TURN = 24

local total = 0
for index = 1, #story do
  local chance = 1
  while destroyAt(index, chance) do
    chance, total = chance < TRIED_IN_TURN and chance + 1 or 2 * chance, total + 1
  end
end
print(total)
