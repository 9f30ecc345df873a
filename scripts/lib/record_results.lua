-- A busted helper. It appends "passed" or "failed" to a file for each result, so that scripts/test
-- can add up several runs, one that crashes included.
local busted = require("busted")

local results = assert(io.open(os.getenv("SUREFOOT_RESULTS"), "a"))
results:setvbuf("line")

local function recordPass(_, _, status)
  if status == "success" then
    results:write("passed\n")
  end
  return nil, true
end

local function recordFailure()
  results:write("failed\n")
  return nil, true
end

busted.subscribe({ "test", "end" }, recordPass)
busted.subscribe({ "failure" }, recordFailure)
busted.subscribe({ "error" }, recordFailure)
