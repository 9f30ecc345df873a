-- Finds and reads the files of one level or one mod: on the disk, in a LÖVE game, or through the option `read`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local host = require("surefoot.host")

check.internal()

---Somewhere that files may be. It gives the bytes, or nil and perhaps the cause.
---@alias surefoot.reader.Place fun(path: string, maxBytes: integer): string?, string?

---@class surefoot.Reader
---@field private places surefoot.reader.Place[] in the order of searching
local Reader = {}
Reader.__index = Reader

---The cause for a file that is over the limit. `core.readFile` gives it too.
Reader.TOO_BIG = "too big"

---Removes each "." from a path, and each ".." with the folder before it. love.filesystem refuses both.
---@param path string
---@return string
local function collapse(path)
  local root, rest = path:gsub("\\", "/"):match("^(/*)(.*)")
  local parts = {}
  for part in rest:gmatch("[^/]+") do
    local last = parts[#parts]
    local isAfterFolder = last and last ~= ".." and not last:find(":$") -- "C:" is a drive.
    if part == ".." and isAfterFolder then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return root .. table.concat(parts, "/")
end

---For a symbolic link, `getInfo` gives the size of the link and not of its file.
---@param filesystem table
---@param path string
---@return number?
local function sizeBehindLink(filesystem, path)
  local file = (filesystem.openFile or filesystem.newFile)(path, "r") -- LÖVE 12, then LÖVE 11.
  if not file then
    return nil
  end
  local size = file:getSize()
  file:close()
  return size
end

---@type surefoot.reader.Place
local function readFromGame(path, maxBytes)
  local filesystem = assert(host.love()).filesystem
  local info = filesystem.getInfo(path)
  if not info then
    return nil
  elseif info.type == "directory" then
    return nil, "it is a folder"
  end
  local size = info.type == "symlink" and sizeBehindLink(filesystem, path) or info.size
  if size and size > maxBytes then
    return nil, Reader.TOO_BIG
  end
  return filesystem.read(path)
end

---@param read? surefoot.reader.Place the only place to look, if it is given
---@return surefoot.Reader
function Reader.new(read)
  -- The disk is first, so that a path means the same file with and without LÖVE.
  local places = read and { read } or { core.readFile, host.love() and readFromGame }
  return setmetatable({ places = places }, Reader)
end

---Once a file is found, this reader looks only in that place. So a level's side files, and a mod's reloads,
---never come from somewhere else that has a file of the same name.
---@param path string
---@param maxBytes integer
---@return string? bytes
---@return string? cause
function Reader:read(path, maxBytes)
  -- The path goes first as it is spelt, because ".." after a symbolic link leads out of the link's target.
  local collapsed = collapse(path)
  local spellings, cause = { path, collapsed ~= path and collapsed or nil }, "the game has no such file"
  for _, place in ipairs(self.places) do
    for _, spelling in ipairs(spellings) do
      local bytes, failure = place(spelling, maxBytes)
      if failure == Reader.TOO_BIG or (bytes and #bytes > maxBytes) then
        return nil, Reader.TOO_BIG
      elseif bytes then
        self.places = { place }
        return bytes
      end
      cause = failure or cause
    end
  end
  return nil, cause
end

return Reader
