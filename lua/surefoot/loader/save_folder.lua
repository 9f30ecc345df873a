-- Loads a module from a copy in LÖVE's save folder, because no system can load one from inside an archive.
local system = require("surefoot.loader.system")

---What love.filesystem lacks. The paths are full paths, in UTF-8.
---@class surefoot.loader.Disk
---@field rename fun(from: string, to: string): boolean?, string?
---@field loadLibrary fun(path: string, symbol: string): function?, string?
---@field uniqueWord fun(): string differs between processes that run at the same time

local saveFolder = {}

local FOLDER = "surefoot-modules"
-- On Windows, a step can fail while another game is renaming or reading the same copy.
local ATTEMPTS = 5

---@type surefoot.loader.Disk
local unix = {
  rename = os.rename,
  loadLibrary = system.loadLibrary,
  uniqueWord = function()
    local random = assert(io.open("/dev/urandom", "rb"))
    local bytes = random:read(8)
    random:close()
    return ("%02x"):rep(#bytes):format(bytes:byte(1, -1))
  end,
}

---Writes under another name and then renames. So no game sees half a file, and a loaded file never changes.
---@param filesystem table
---@param disk surefoot.loader.Disk
---@param copy string
---@param bytes string
---@return string? cause
local function writeCopy(filesystem, disk, copy, bytes)
  local temporary = ("%s.%s.tmp"):format(copy, disk.uniqueWord())
  local root = filesystem.getSaveDirectory() .. "/"
  local isDone, cause = filesystem.write(temporary, bytes)
  if isDone then
    isDone, cause = disk.rename(root .. temporary, root .. copy)
  end
  if not isDone then
    filesystem.remove(temporary)
  end
  return cause
end

---@param filesystem table
---@param copy string
---@param bytes string
---@param symbol string
---@return function? open
---@return string? cause
local function copyAndLoad(filesystem, copy, bytes, symbol)
  local disk = system.isWindows() and require("surefoot.loader.windows") or unix
  -- This also makes LÖVE see a save folder that another game has just made.
  filesystem.createDirectory(FOLDER)
  -- Comparing every byte is safer than love.data.hash, which is wrong for some lengths before LÖVE 11.3.
  local isIntact, writeFailure = filesystem.read(copy) == bytes, nil
  if not isIntact then
    writeFailure = writeCopy(filesystem, disk, copy, bytes)
    -- A failure does not matter if another game has made the copy meanwhile.
    isIntact = filesystem.read(copy) == bytes
  end
  if not isIntact then
    return nil,
      ("it must be copied to the save folder '%s', which cannot be written (%s). "):format(
        filesystem.getSaveDirectory(),
        writeFailure or "the copy differs"
      ) .. "Check that the folder is writable and that the disk is not full."
  end
  return disk.loadLibrary(filesystem.getSaveDirectory() .. "/" .. copy, symbol)
end

---@param love table
---@param path string the module, as a path of love.filesystem
---@param copyName string a file name that no other module has
---@param symbol string
---@return function? open
---@return string? cause
function saveFolder.loadCopy(love, path, copyName, symbol)
  local bytes, cause = love.filesystem.read(path)
  if not bytes then
    return nil, cause
  end
  local open
  local function attempt()
    for _ = 1, ATTEMPTS do
      open, cause = copyAndLoad(love.filesystem, FOLDER .. "/" .. copyName, bytes, symbol)
      if open then
        return
      end
    end
  end
  if love.thread then
    -- Threads take turns. While LÖVE makes the save folder for one, it would send another's files elsewhere.
    love.thread.getChannel("surefoot.loader"):performAtomic(attempt)
  else
    attempt()
  end
  return open, cause
end

return saveFolder
