-- An `xpcall` that passes up to three arguments. That of plain Lua 5.1 passes none.
if _VERSION ~= "Lua 5.1" or jit then
  return xpcall
end

-- The call waits here, because a closure around it would be garbage.
local waiting, first, second, third

local function callWaiting()
  local f, a, b, c = waiting, first, second, third
  waiting, first, second, third = nil, nil, nil, nil
  return f(a, b, c)
end

---@param f function
---@param handler function
---@param a any
---@param b any
---@param c any
---@return boolean succeeded, any ...
return function(f, handler, a, b, c)
  waiting, first, second, third = f, a, b, c
  return xpcall(callWaiting, handler)
end
