-- Where levels and mods are looked for. spec/shipping/check-love tries the same in real LÖVE.
local files = require("spec.support.level_files")
local folders = require("spec.support.folders")
local lfs = require("lfs")
local surefoot = require("surefoot")

local ROOT = lfs.currentdir()

local function square(side)
  return files.polygon({ 0, 0, 0, side, side, side, side, 0 })
end

local function areaOf(path, options)
  return files.areas(assert(surefoot.readLevel(path, options))).up
end

local function refusalOf(path, options)
  local level, message = surefoot.readLevel(path, options)
  assert.is_nil(level)
  return message
end

local function modText(speed)
  return ("return { name = 'mod', speed = %d, tick = function() end }"):format(speed)
end

describe("a path with letters from outside ASCII", function()
  -- No ANSI code page of Windows has both of these letters.
  local FOLDER = "spec/fixtures/Zoë_雪/"

  it("finds a level", function()
    assert.equal(2 * 3, areaOf(FOLDER .. "sól.obj"))
  end)

  it("finds a mod", function()
    assert.equal("accented", assert(surefoot.loadPolicyFile(FOLDER .. "möd.txt")).name)
  end)
end)

describe("finding files", function()
  local folder

  before_each(function()
    folder = folders.new()
    assert(lfs.chdir(folder))
  end)

  after_each(function()
    assert(lfs.chdir(ROOT))
    folders.remove(folder)
  end)

  describe("on the disk", function()
    it("takes a path that is not UTF-8, such as one in the ANSI code page of Windows", function()
      folders.write("caf\233.obj", square(2))
      assert.equal(4, areaOf("caf\233.obj"))
    end)

    it("follows '..' out of a symbolic link's target, as the system does #unix", function()
      folders.write("real/maps/a.gltf", files.gltf({ uri = "../slab.bin" }))
      folders.write("real/slab.bin", files.buffer)
      folders.write("slab.bin", "not a buffer")
      assert(lfs.link("real/maps", "maps", true))
      assert.equal(1, areaOf("maps/a.gltf"))
    end)

    it("collapses '..' after a folder that is not there", function()
      folders.write("maps/a.gltf", files.gltf({ uri = "absent/../slab.bin" }))
      folders.write("maps/slab.bin", files.buffer)
      assert.equal(1, areaOf(folder .. "/maps/a.gltf"))
    end)

    it("reads a mod of exactly the largest size, and refuses one byte more", function()
      for _, size in ipairs({ 100, 2 ^ 14, 2 ^ 16 + 1 }) do
        folders.write("mod.lua", (" "):rep(size - #modText(1)) .. modText(1))
        assert.equal(1, assert(surefoot.loadPolicyFile("mod.lua", { sourceSize = size })).speed)
        local _, message = surefoot.loadPolicyFile("mod.lua", { sourceSize = size - 1 })
        assert.equal(("mod.lua: it is longer than %d bytes"):format(size - 1), message)
      end
    end)
  end)

  describe("through the option 'read'", function()
    local function pathsAsked(uri, answered)
      local asked = {}
      surefoot.readLevel("maps/a.gltf", {
        data = files.gltf({ uri = uri }),
        read = function(path)
          table.insert(asked, path)
          return path == answered and files.buffer or nil
        end,
      })
      return asked
    end

    it("asks for a side file as it is spelt, and only then for the collapsed path", function()
      assert.same({ "maps/../b.bin" }, pathsAsked("../b.bin", "maps/../b.bin"))
      assert.same({ "maps/../b.bin", "b.bin" }, pathsAsked("../b.bin", "b.bin"))
      assert.same({ "maps/x/./../../../../b.bin", "../../b.bin" }, pathsAsked("x/./../../../../b.bin"))
    end)
  end)

  describe("in LÖVE", function()
    local game, sizes

    before_each(function()
      game, sizes = {}, {}
      local filesystem = {}
      function filesystem.getInfo(path)
        return game[path] and { type = "file", size = sizes[path] or #game[path] }
      end
      function filesystem.read(path)
        assert.is_nil(sizes[path], "a file that is too big must not be read")
        return game[path], #game[path]
      end
      rawset(_G, "love", { filesystem = filesystem })
    end)

    after_each(function()
      rawset(_G, "love", nil)
    end)

    it("finds the game's own level, however the path is spelt", function()
      game["maps/a.obj"] = square(3)
      for _, path in ipairs({ "maps/a.obj", "./maps/a.obj", "mods/../maps//a.obj", "maps\\a.obj" }) do
        assert.equal(9, areaOf(path))
      end
      assert.matches("No such file", refusalOf("../maps/a.obj"))
    end)

    it("prefers a file in the working directory, but not a folder", function()
      game["a.obj"], game["b.obj"] = square(3), square(3)
      folders.write("a.obj", square(2))
      assert(lfs.mkdir("b.obj"))
      assert.same({ 4, 9 }, { areaOf("a.obj"), areaOf("b.obj") })
    end)

    it("takes side files from where the level is", function()
      game["maps/a.gltf"], game["b.bin"] = files.gltf({ uri = "../b.bin" }), files.buffer
      folders.write("b.bin", "not a buffer")
      assert.equal(1, areaOf("maps/a.gltf"))
      game["b.bin"] = nil
      assert.matches("'../b.bin': the game has no such file", refusalOf("maps/a.gltf"), 1, true)
    end)

    it("refuses a file that is too big without reading it", function()
      game["a.obj"], sizes["a.obj"] = "", 512 * 2 ^ 20 + 1
      assert.matches("512 MiB", refusalOf("a.obj"))
      assert.matches("longer than 65536 bytes", select(2, surefoot.loadPolicyFile("a.obj")))
    end)

    it("reloads a mod from where it was found", function()
      game["mod.lua"] = modText(1)
      local fromGame = assert(surefoot.loadPolicyFile("mod.lua"))
      folders.write("mod.lua", modText(2))
      local fromDisk = assert(surefoot.loadPolicyFile("mod.lua"))
      game["mod.lua"] = modText(3)
      assert.same({ true, false }, { fromGame:reloadIfChanged(), fromDisk:reloadIfChanged() })
      assert(os.remove("mod.lua"))
      assert.is_nil((fromDisk:reloadIfChanged()))
      assert.same({ 3, 2 }, { fromGame.speed, fromDisk.speed })
    end)

    it("leaves the game's files alone when there is a 'read'", function()
      game["a.obj"] = square(3)
      assert.matches("'read' did not find it", refusalOf("a.obj", { read = function() end }))
    end)
  end)
end)
