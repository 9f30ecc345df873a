-- Takes one measurement in a process of its own, and prints "name value" lines.
--   worker.lua controller|character FILE.scene [idle]
--   worker.lua measure|reference NUMBER_IN_EXTRAS
local task, subject = arg[1], arg[2]

local result
if task == "controller" or task == "character" then
  local crowd, source = require("bench.crowd"), require("bench.scene").read(subject)
  result = crowd.run(crowd.newWorld(source), source, { characters = task == "character", idle = arg[3] == "idle" })
else
  local call = require("bench.extras")[tonumber(subject)][task]
  result = { cost = call[1](call[2], call[3]) }
end

for name, value in pairs(result) do
  print(name, value)
end
