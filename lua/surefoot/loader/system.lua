-- Tells which system this is, and which of a release's modules may run on it.
local system = {}

-- By `jit.os` and `jit.arch`. The module for macOS holds both processors.
local PLATFORMS = {
  ["Linux x64"] = "linux-x64",
  ["Linux arm64"] = "linux-arm64",
  ["OSX x64"] = "macos",
  ["OSX arm64"] = "macos",
  ["Windows x64"] = "windows-x64",
}

---@return { os: string, arch: string }?
local function luaJit()
  return rawget(_G, "jit")
end

---@return boolean
function system.isWindows()
  return package.config:sub(1, 1) == "\\"
end

---@return string
function system.name()
  local jit = luaJit()
  return jit and jit.os .. " " .. jit.arch or "this system"
end

---@return string
function system.luaName()
  return luaJit() and "LuaJIT" or _VERSION
end

---The files to try, in turn. Only LuaJIT can name its system. A module for another one fails to load, harmlessly.
---@param name string
---@return string[] paths under surefoot/native/
function system.candidates(name)
  local platforms = { "linux-x64", "linux-arm64", "macos" }
  if luaJit() then
    platforms = { PLATFORMS[system.name()] }
  elseif system.isWindows() then
    platforms = { "windows-x64" }
  end
  local files = {}
  for i, platform in ipairs(platforms) do
    files[i] = ("%s/%s.%s"):format(platform, name, system.isWindows() and "dll" or "so")
  end
  return files
end

---@param path string
---@param symbol string
---@return function? open
---@return string? cause
function system.loadLibrary(path, symbol)
  return package.loadlib(system.isWindows() and path:gsub("/", "\\") or path, symbol)
end

return system
