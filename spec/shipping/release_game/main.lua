local THREADS = 4

local function playInThreads()
  local threads = {}
  for i = 1, THREADS do
    threads[i] = love.thread.newThread("require('play')()\n")
    threads[i]:start()
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
  end
end

-- Prints the path of each module that is loaded.
local function checkLibraries()
  local seen = {}
  for line in io.lines("/proc/self/maps") do
    local path = line:match("/.*") or ""
    local name = path:match("[^/]*$")
    local isShared = name:find("Bullet") or name:find("LinearMath") or name:find("assimp")
    assert(not (isShared and os.getenv("SUREFOOT_STATIC")), "a shared library is loaded: " .. path)
    if not seen[path] and path:find("/surefoot.*%.so") then
      seen[path] = true
      print("loaded " .. path)
    end
  end
end

function love.load()
  if os.getenv("SUREFOOT_FIRST") == "threads" then
    playInThreads()
  end
  require("play")()
  playInThreads()
  checkLibraries()
  love.event.quit(0)
end
