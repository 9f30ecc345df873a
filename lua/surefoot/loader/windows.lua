-- Renames and loads files by their UTF-8 paths on Windows, for LÖVE. Lua's own functions read a path in the
-- ANSI code page, so they cannot find the save folder of a user whose name has an accent.
local ffi = require("ffi")

-- The prefix keeps these apart from a game's own declarations of the same functions.
ffi.cdef([[
  int surefoot_MultiByteToWideChar(unsigned, unsigned, const char *, int, wchar_t *, int) asm("MultiByteToWideChar");
  int surefoot_MoveFileExW(const wchar_t *, const wchar_t *, unsigned) asm("MoveFileExW");
  void *surefoot_LoadLibraryW(const wchar_t *) asm("LoadLibraryW");
  unsigned surefoot_GetLastError(void) asm("GetLastError");
  unsigned surefoot_GetCurrentProcessId(void) asm("GetCurrentProcessId");
]])
local kernel = ffi.load("kernel32")

local CP_UTF8, MOVEFILE_REPLACE_EXISTING = 65001, 1

---@param path string
---@return any
local function widen(path)
  local length = #path + 1 -- UTF-16 never needs more units than UTF-8 has bytes.
  local wide = ffi.new("wchar_t[?]", length)
  kernel.surefoot_MultiByteToWideChar(CP_UTF8, 0, (path:gsub("/", "\\")), length, wide, length)
  return wide
end

---@return nil, string
local function failure()
  return nil, ("Windows error %d"):format(kernel.surefoot_GetLastError())
end

local windows = {}

---Windows refuses to replace a file that is loaded.
---@param from string
---@param to string
---@return true?, string?
function windows.rename(from, to)
  if kernel.surefoot_MoveFileExW(widen(from), widen(to), MOVEFILE_REPLACE_EXISTING) == 0 then
    return failure()
  end
  return true
end

---@param path string its last part must be ASCII, and differ from the name of every other loaded library
---@param symbol string
---@return function? open
---@return string? cause
function windows.loadLibrary(path, symbol)
  if kernel.surefoot_LoadLibraryW(widen(path)) == nil then
    return failure()
  end
  -- Given a name with no folder, Windows returns the library of that name that is already loaded.
  return package.loadlib(path:match("[^/\\]*$"), symbol)
end

---@return string
function windows.uniqueWord()
  return tostring(kernel.surefoot_GetCurrentProcessId())
end

return windows
