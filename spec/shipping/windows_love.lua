-- Usage, with LuaJIT on Windows or under wine: luajit spec/shipping/windows_love.lua RELEASE_FOLDER EMPTY_FOLDER
-- Loads a release as a .love file would, with a stand-in for LÖVE whose save folder has letters from outside ASCII.
-- Several can run at once with the same folders. With a third argument, it first leaves damaged copies.
local ffi = require("ffi")

ffi.cdef([[
  int MultiByteToWideChar(unsigned, unsigned, const char *, int, wchar_t *, int);
  int _wmkdir(const wchar_t *);
  int _wremove(const wchar_t *);
  void *_wfopen(const wchar_t *, const wchar_t *);
  size_t fwrite(const char *, size_t, size_t, void *);
  size_t fread(char *, size_t, size_t, void *);
  int fclose(void *);
]])
local crt = ffi.load("msvcrt")

local CP_UTF8, MAX_PATH, MAX_FILE_SIZE = 65001, 260, 2 ^ 24
local release, saveFolder, startsDamaged = assert(arg[1]), assert(arg[2]) .. "/Zoë_雪", arg[3]

local function widen(text)
  local wide = ffi.new("wchar_t[?]", MAX_PATH)
  assert(ffi.C.MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, MAX_PATH) > 0)
  return wide
end

local function readFile(path)
  local file = crt._wfopen(widen(path), widen("rb"))
  if file == nil then
    return nil, "it cannot be opened"
  end
  local buffer = ffi.new("char[?]", MAX_FILE_SIZE)
  local size = crt.fread(buffer, 1, MAX_FILE_SIZE, file)
  crt.fclose(file)
  return ffi.string(buffer, size)
end

local filesystem = {}

function filesystem.read(path)
  local bytes = readFile(saveFolder .. "/" .. path)
  if bytes then
    return bytes
  end
  return readFile(release .. "/" .. path)
end

function filesystem.write(path, bytes)
  local file = crt._wfopen(widen(saveFolder .. "/" .. path), widen("wb"))
  if file == nil then
    return nil, "it cannot be opened"
  end
  crt.fwrite(bytes, 1, #bytes, file)
  return crt.fclose(file) == 0
end

function filesystem.remove(path)
  return crt._wremove(widen(saveFolder .. "/" .. path)) == 0
end

function filesystem.createDirectory(path)
  crt._wmkdir(widen(saveFolder))
  crt._wmkdir(widen(saveFolder .. "/" .. path))
end

function filesystem.getInfo(path)
  local bytes = filesystem.read(path)
  return bytes and { type = "file", size = #bytes }
end

function filesystem.load(path)
  return load(filesystem.read(path))
end

function filesystem.getRequirePath()
  return "?.lua"
end

-- Nothing can be loaded from here, as from a real archive.
function filesystem.getRealDirectory()
  return saveFolder .. "/game.love"
end

function filesystem.getSaveDirectory()
  return saveFolder
end

rawset(_G, "love", { filesystem = filesystem })
package.path, package.cpath = release .. "/?.lua", ""

local manifest, copies = dofile(release .. "/surefoot/native/manifest.lua"), {}
for _, name in ipairs({ "core", "importer" }) do
  local file = "windows-x64/" .. name .. ".dll"
  local checksum = manifest.files[file].sha256:sub(1, 16)
  local copy = ("surefoot-modules/surefoot-%s-%s-%s.dll"):format(name, manifest.version, checksum)
  copies[copy] = assert(filesystem.read("surefoot/native/" .. file))
  if startsDamaged then
    filesystem.createDirectory("surefoot-modules")
    assert(filesystem.write(copy, copies[copy]:sub(1, 5000)))
  end
end

local world = require("surefoot").newWorld()
assert(world:addLevel("floor.obj", { data = "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n" }))
assert(select(2, world:raycast(1, 1, 1, 0, -2, 0)) == 0.5, "the floor is half way along the ray")
for copy, bytes in pairs(copies) do
  assert(filesystem.read(copy) == bytes, copy .. " should be a true copy")
end
print("The release loads from a save folder with accents")
