local garbage = {}

-- The kilobytes that many calls of a function allocate, once it is warm. LuaJIT's compiler allocates too, so it is off.
function garbage.of(work)
  local jit = rawget(_G, "jit")
  if jit then
    jit.off()
    jit.flush()
  end
  collectgarbage("stop")
  local before
  for round = 1, 200 do
    before = round == 100 and collectgarbage("count") or before
    work()
  end
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  if jit then
    jit.on()
  end
  return made
end

return garbage
