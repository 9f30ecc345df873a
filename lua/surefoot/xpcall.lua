-- An `xpcall` that passes up to four arguments. That of plain Lua 5.1 passes none.
if _VERSION ~= "Lua 5.1" or jit then
  return xpcall
end

-- The call waits here, because a closure around it would be garbage.
local waiting, first, second, third, fourth

local function callWaiting()
  local f, a, b, c, d = waiting, first, second, third, fourth
  waiting, first, second, third, fourth = nil, nil, nil, nil, nil
  return f(a, b, c, d)
end

---@param f function
---@param handler function
---@param a any
---@param b any
---@param c any
---@param d any
---@return boolean succeeded, any ...
return function(f, handler, a, b, c, d)
  waiting, first, second, third, fourth = f, a, b, c, d
  return xpcall(callWaiting, handler)
end
