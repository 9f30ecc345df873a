-- The `load` of Lua 5.4 and LuaJIT. That of plain Lua 5.1 takes neither a string nor globals.
if _VERSION ~= "Lua 5.1" or jit then
  return load
end

local loadstring, setfenv = rawget(_G, "loadstring"), rawget(_G, "setfenv")

return function(text, chunkName, _, globals)
  local chunk, message = loadstring(text, chunkName)
  return chunk and setfenv(chunk, globals or _G), message
end
