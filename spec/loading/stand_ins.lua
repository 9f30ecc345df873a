-- Runs the loader's files on an imaginary system, whose disk and whose LÖVE game are tables from paths to bytes.
-- The bytes of a module are its platform and its version, such as "linux-x64 0.1.0".
local folders = require("spec.support.folders")

local VERSION = require("surefoot.version")
local load = require("spec.support.load")

local standIns = { SAVE_FOLDER = "/save", CHECKSUM = ("0123456789abcdef"):rep(4) }

-- The files of a release in `folder`. `changes` may give the manifest's `version`, `lua` and `platforms`.
function standIns.release(folder, changes)
  changes = changes or {}
  local files, entries = { [folder .. "surefoot/loader.lua"] = "" }, {}
  for _, platform in ipairs(changes.platforms or { "linux-x64", "linux-arm64", "macos", "windows-x64" }) do
    for _, name in ipairs({ "core", "importer" }) do
      local file = ("%s/%s.%s"):format(platform, name, platform == "windows-x64" and "dll" or "so")
      local bytes = platform .. " " .. VERSION
      files[folder .. "surefoot/native/" .. file] = bytes
      table.insert(entries, ("[%q] = { size = %d, sha256 = %q }"):format(file, #bytes, standIns.CHECKSUM))
    end
  end
  files[folder .. "surefoot/native/manifest.lua"] = ("return { version = %q, lua = %q, files = { %s } }"):format(
    changes.version or VERSION,
    changes.lua or _VERSION,
    table.concat(entries, ", ")
  )
  return files
end

-- A game in an archive: its files are not on the disk, but its save folder is.
local function newLove(system)
  local disk, game, filesystem = system.disk, system.game, {}
  local function saved(path)
    return standIns.SAVE_FOLDER .. "/" .. path
  end
  function filesystem.read(path)
    return disk[saved(path)] or game[path]
  end
  function filesystem.write(path, bytes)
    disk[saved(path)] = bytes
    table.insert(system.written, saved(path))
    return (system.afterWrite or tostring)(saved(path))
  end
  function filesystem.remove(path)
    disk[saved(path)] = nil
  end
  function filesystem.getInfo(path)
    return game[path] and { type = "file", size = #game[path] }
  end
  function filesystem.load(path)
    return load(game[path])
  end
  function filesystem.createDirectory() end
  function filesystem.getRequirePath()
    return "?.lua;?/init.lua;lib/?.lua"
  end
  function filesystem.getRealDirectory()
    return "/game.love"
  end
  function filesystem.getSaveDirectory()
    return standIns.SAVE_FOLDER
  end
  return { filesystem = filesystem }
end

local function newPackage(system)
  local separator = system.platform == "windows-x64" and "\\" or "/"
  local package = { config = separator, path = system.path or "/lua/?.lua", loaded = {}, preload = {} }
  function package.loadlib(path, symbol)
    local platform, version = (system.disk[path:gsub("\\", "/")] or ""):match("^(%S+) (%S+)$")
    if platform ~= system.platform then
      return nil, "not for this processor"
    end
    return function()
      return { path = path, symbol = symbol, version = version }
    end
  end
  return package
end

local function newGlobals(system)
  local disk = system.disk
  local globals = { jit = system.jit or false, package = newPackage(system), io = {}, os = {} }
  globals._G, globals.love = globals, system.game and newLove(system)
  function globals.io.open(path)
    local bytes = path == "/dev/urandom" and "12345678" or disk[path]
    local file = { close = function() end }
    function file.read()
      return bytes
    end
    function file.seek()
      return #bytes
    end
    return bytes and file
  end
  function globals.loadfile(path)
    return load(disk[path])
  end
  function globals.os.rename(from, to)
    if system.renameFailure then
      return nil, system.renameFailure
    end
    disk[from], disk[to] = nil, disk[from]
    return true
  end
  return setmetatable(globals, { __index = _G })
end

-- Returns `surefoot.loader`, as it is on that system. The keys of `system` are:
--   platform       the only kind of module that loads
--   jit            the table of that name, for LuaJIT
--   path           package.path
--   disk, game     files; with a game, the system has LÖVE
--   built          what `require` finds, by name
--   afterWrite     gets the full path that love.filesystem.write wrote, and gives its results
--   renameFailure  makes os.rename fail
-- It gains `written`, the list of those paths.
function standIns.loader(system)
  system.disk, system.written = system.disk or {}, {}
  local globals = newGlobals(system)
  function globals.require(name)
    if name == "surefoot.core" or name == "surefoot.importer" then
      return globals.package.loaded[name] or assert((system.built or {})[name], "module not found")
    end
    local path = "lua/" .. name:gsub("%.", "/") .. ".lua"
    return assert(load(folders.read(path), "@" .. path, "t", globals))()
  end
  return globals.require("surefoot.loader")
end

return standIns
