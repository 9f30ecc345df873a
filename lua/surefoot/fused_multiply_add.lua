-- LuaJIT's ARM64 compiler can turn `a * b + c` into one fused multiply-add, which rounds once where the interpreter
-- and other processors round twice. A replay would then depend on which code happened to be compiled.
local fusedMultiplyAdd = {}

---Stops the compiler from fusing, in the whole Lua state, so that the game's own policies are covered too.
---@param luajit table? The global `jit`. It has no `opt` if LuaJIT was built without its compiler.
function fusedMultiplyAdd.turnOff(luajit)
  if not (luajit and luajit.opt and luajit.arch:find("^arm64")) then
    return
  end
  -- An older LuaJIT refuses "-fma". It fuses under the wider option "fuse", which also merges address arithmetic.
  if not pcall(luajit.opt.start, "-fma") then
    luajit.opt.start("-fuse")
  end
  luajit.flush() -- Code that is compiled already may have been fused.
end

return fusedMultiplyAdd
