-- Finds LÖVE, if that is the program that surefoot runs in.
local host = {}

---Nil outside LÖVE. LÖVE loads love.filesystem before conf.lua, and in every thread.
---@return table? love
function host.love()
  local love = rawget(_G, "love")
  return type(love) == "table" and love.filesystem and love.filesystem.getInfo and love or nil
end

return host
