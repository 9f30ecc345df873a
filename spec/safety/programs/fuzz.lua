-- Usage: lua fuzz.lua FIRST_SEED COUNT [show]
-- Names each seed before it runs, so that a crash or a hang has one too. `show` prints the calls as well.
local playCalls = require("spec.safety.support.play_calls")
local randomCalls = require("spec.safety.support.random_calls")

local CALLS_A_SEED = 100

io.stdout:setvbuf("line")
local first, count = tonumber(arg[1]), tonumber(arg[2])
for seed = first, first + count - 1 do
  print("seed " .. seed)
  local lines = randomCalls(seed, CALLS_A_SEED)
  local number, fault = playCalls(lines, arg[3] and print)
  if number then
    error(("seed %d, line %d: %s\n%s"):format(seed, number, fault, lines[number]), 0)
  end
end
