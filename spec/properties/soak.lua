-- One process of scripts/soak: luajit soak.lua TICKS FIRST_SEED SEED_STEP [props|mixes]. Prints a line per world.
local KINDS = { props = "among_props", mixes = "mixes" }
local worlds = require("spec.properties." .. (KINDS[arg[4]] or "wander"))

-- The oracle's long chains of small functions overrun the compiler's default limits.
jit.opt.start("maxmcode=65536", "maxtrace=8000", "loopunroll=60", "maxrecord=20000", "maxsnap=2000")
io.stdout:setvbuf("line")

local TICKS_PER_WORLD = 1500
local left, seed, step = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3])
while left > 0 do
  local ok, ticks, free = pcall(worlds.run, seed, TICKS_PER_WORLD)
  if ok then
    print("checked", ticks, free)
    left = left - ticks
  else
    print("violation", ticks)
    -- The run has failed by now. It must still end if every world does.
    left = left - TICKS_PER_WORLD
  end
  seed = seed + step
end
