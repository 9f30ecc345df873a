-- Picks and loads the module for this system, from the files of a release zip.
local VERSION = require("surefoot.version")
local host = require("surefoot.host")
local saveFolder = require("surefoot.loader.save_folder")
local system = require("surefoot.loader.system")

---The file surefoot/native/manifest.lua.
---@class surefoot.loader.Manifest
---@field version string
---@field lua string the `_VERSION` that the modules were built for
---@field files table<string, { size: integer, sha256: string }> by path, such as "linux-x64/core.so"

---@class surefoot.loader.Release
---@field folder string the path of surefoot/native/, with the last slash
---@field love? table LÖVE, if `folder` is a path of love.filesystem and not of the disk
---@field manifest surefoot.loader.Manifest

local release = {}

local UNZIP_AGAIN = "Delete surefoot.lua and surefoot/, and unzip the release again."
local SUPPORTED = "The release runs on Windows x64, macOS, and Linux x86-64 and ARM64 with glibc."
  .. " On other systems, build surefoot: see docs/installing.md."

---@param path string
---@param love? table
---@return number? size nil if there is no such file
local function sizeOf(path, love)
  if love then
    local info = love.filesystem.getInfo(path)
    -- The size of a symbolic link says nothing about its file.
    return info and (info.type == "file" and info.size or math.huge)
  end
  local file = io.open(path, "rb")
  if not file then
    return nil
  end
  local size = file:seek("end")
  file:close()
  return size
end

---@param searchPath string
---@param love? table
---@return string? folder the surefoot/native/ that belongs to the first surefoot on the path
local function findNativeFolder(searchPath, love)
  for template in searchPath:gmatch("[^;]+") do
    local path = template:gsub("%?", "surefoot/loader")
    if sizeOf(path, love) then
      return (path:match("^.*/") or "") .. "native/"
    end
  end
end

---Searches in the order that `require` does, so that it ignores a release further down the path.
---@return surefoot.loader.Release? # nil if these Lua files are not from a release zip
function release.find()
  local love = host.love()
  local folder = love and findNativeFolder(love.filesystem.getRequirePath(), love)
  if not folder then
    love, folder = nil, findNativeFolder(package.path)
  end
  local path = folder and folder .. "manifest.lua"
  if not (path and sizeOf(path, love)) then
    return nil
  end
  local readManifest = assert((love and love.filesystem.load or loadfile)(path))
  return { folder = folder, love = love, manifest = readManifest() }
end

---@param what string
---@param version? string
---@return string
function release.describeMixedVersions(what, version)
  return ("surefoot's Lua files are version %s, but %s is %s. "):format(
    VERSION,
    what,
    version and "version " .. version or "from an older build"
  ) .. "Delete both, and install surefoot again from one release."
end

---@param manifest surefoot.loader.Manifest
---@return string? message
local function findMismatch(manifest)
  if manifest.version ~= VERSION then
    return release.describeMixedVersions("surefoot/native/", manifest.version)
  elseif manifest.lua ~= _VERSION then
    local builtFor = manifest.lua == "Lua 5.1" and "LÖVE and LuaJIT" or manifest.lua
    return ("this copy of surefoot is for %s, but it is running in %s. "):format(builtFor, system.luaName())
      .. "Use the release zip for this Lua, or build surefoot: see docs/installing.md."
  end
end

---@param found surefoot.loader.Release
---@param file string a key of the manifest's files
---@param symbol string
---@return function? open
---@return string? cause
local function loadFile(found, file, symbol)
  local path, listed, love = found.folder .. file, found.manifest.files[file], found.love
  local size = sizeOf(path, love)
  -- Loading a module that is cut short can crash. A longer one is fine, because signing adds bytes.
  if not size or size < listed.size then
    return nil, ("it is %s. %s"):format(size and "cut short" or "missing", UNZIP_AGAIN)
  elseif not love then
    return system.loadLibrary(path, symbol)
  end
  -- This fails inside a .love file or a fused game, and on Windows if the path has accents.
  local open = system.loadLibrary(love.filesystem.getRealDirectory(path) .. "/" .. path, symbol)
  if open then
    return open
  end
  local name, extension = file:match("(%w+)%.(%w+)$")
  local copyName = ("surefoot-%s-%s-%s.%s"):format(name, VERSION, listed.sha256:sub(1, 16), extension)
  return saveFolder.loadCopy(love, path, copyName, symbol)
end

---@param found surefoot.loader.Release
---@param name string
---@return table? module
---@return string? message
function release.load(found, name)
  local mismatch = findMismatch(found.manifest)
  if mismatch then
    return nil, mismatch
  end
  local failures = {}
  for _, file in ipairs(system.candidates(name)) do
    if found.manifest.files[file] then
      local open, cause = loadFile(found, file, "luaopen_surefoot_" .. name)
      if open then
        return open("surefoot." .. name)
      end
      failures[#failures + 1] = ("\n  %s%s: %s"):format(found.folder, file, cause)
    end
  end
  if #failures == 0 then
    return nil, ("this release has no module surefoot.%s for %s. %s"):format(name, system.name(), SUPPORTED)
  end
  return nil, ("surefoot.%s did not load on %s:%s\n%s"):format(name, system.name(), table.concat(failures), SUPPORTED)
end

return release
