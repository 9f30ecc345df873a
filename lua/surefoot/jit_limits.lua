-- When LuaJIT has no room for more compiled code, it throws all of it away and starts again. The `adventure` preset
-- alone needs more than the default room, so it would be compiled for ever, which is slow and makes garbage.
local jitLimits = {}

-- LuaJIT cannot tell what the limits are now, so these are far above what hosts set: LÖVE sets 2000 and 16384.
-- They are only limits, and reserve nothing. The code is in KiB, and ARM64 can place it in a range of 124 MiB.
local MAX_TRACES, MAX_CODE = 16000, 65536

---Raises the limits in the whole Lua state.
---@param luajit table? The global `jit`. It has no `opt` if LuaJIT was built without its compiler.
function jitLimits.raise(luajit)
  if luajit and luajit.opt then
    luajit.opt.start("maxtrace=" .. MAX_TRACES, "maxmcode=" .. MAX_CODE)
  end
end

return jitLimits
