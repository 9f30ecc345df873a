-- Plays two games at once on LÖVE's threads, and prints their snapshots.
local WORKER = [[
  local variant, channel = ...
  channel:push(require("spec.safety.support.thread_game")(variant))
]]

local threads, channels = {}, {}
for variant = 1, 2 do
  threads[variant], channels[variant] = love.thread.newThread(WORKER), love.thread.newChannel()
  threads[variant]:start(variant, channels[variant])
end
for variant = 1, 2 do
  threads[variant]:wait()
  print("snapshot " .. assert(channels[variant]:pop(), threads[variant]:getError()))
end
love.event.quit()
