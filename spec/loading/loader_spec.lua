local folders = require("spec.support.folders")
local standIns = require("spec.loading.stand_ins")

local VERSION = require("surefoot.version")
local LINUX = { os = "Linux", arch = "x64" }

local function loadedPath(system, name)
  return assert(standIns.loader(system).load(name or "core")).path
end

local function assertRefused(system, name, ...)
  local module, message = standIns.loader(system).load(name)
  assert.is_nil(module)
  for _, part in ipairs({ ... }) do
    assert.matches(part, message, 1, true)
  end
end

describe("the version", function()
  it("is the same in the Lua files, the C modules, CMakeLists.txt and the rockspec", function()
    require("surefoot")
    assert.equal(VERSION, require("surefoot.core").version)
    assert.equal(VERSION, assert(require("surefoot.loader").load("importer")).version)
    assert.equal(VERSION, folders.read("CMakeLists.txt"):match("project%(surefoot VERSION (%S+)"))
    local rockspec = folders.list("rockspec")[1]
    assert.equal(VERSION, rockspec:match("^surefoot%-(.*)%-%d+%.rockspec$"))
    assert.equal(VERSION, folders.read("rockspec/" .. rockspec):match('\nversion = "(.-)%-%d+"'))
  end)
end)

describe("the loader, with a release", function()
  local SYSTEMS = {
    { os = "Linux", arch = "x64", platform = "linux-x64", path = "/lua/surefoot/native/linux-x64/core.so" },
    { os = "Linux", arch = "arm64", platform = "linux-arm64", path = "/lua/surefoot/native/linux-arm64/core.so" },
    { os = "OSX", arch = "x64", platform = "macos", path = "/lua/surefoot/native/macos/core.so" },
    { os = "OSX", arch = "arm64", platform = "macos", path = "/lua/surefoot/native/macos/core.so" },
    { os = "Windows", arch = "x64", platform = "windows-x64", path = [[\lua\surefoot\native\windows-x64\core.dll]] },
  }
  local function linux(changes)
    return { platform = "linux-x64", jit = LINUX, disk = standIns.release("/lua/", changes) }
  end

  for _, each in ipairs(SYSTEMS) do
    it(("picks the module for %s %s, with and without LuaJIT"):format(each.os, each.arch), function()
      assert.equal(each.path, loadedPath({ platform = each.platform, jit = each, disk = standIns.release("/lua/") }))
      assert.equal(each.path, loadedPath({ platform = each.platform, disk = standIns.release("/lua/") }))
    end)
  end

  it("loads a module once, through its own entry point", function()
    local loader = standIns.loader(linux())
    assert.equal("luaopen_surefoot_importer", loader.load("importer").symbol)
    assert.equal(loader.load("importer"), loader.load("importer"))
  end)

  it("takes the importer from the core's release, wherever the search path leads by then", function()
    local system = linux()
    local loader = standIns.loader(system)
    assert(loader.load("core"))
    assert.is_not_nil(system.disk["/lua/surefoot/loader.lua"])
    system.disk["/lua/surefoot/loader.lua"] = nil
    assert.equal("/lua/surefoot/native/linux-x64/importer.so", assert(loader.load("importer")).path)
  end)

  it("names a system that has no module, and says what to do", function()
    local system = linux()
    system.jit = { os = "Windows", arch = "x86" }
    assertRefused(system, "core", "no module surefoot.core for Windows x86", "build surefoot")
    assertRefused(linux({ platforms = { "macos" } }), "core", "no module surefoot.core for Linux x64")
  end)

  it("gives the cause for each module that it tried", function()
    local system = { platform = "bsd", disk = standIns.release("/lua/") }
    assertRefused(system, "core", "linux-x64/core.so: not for this", "macos/core.so: not for this", "build surefoot")
  end)

  it("refuses the zip for another Lua", function()
    assertRefused(linux({ lua = "Lua 5.0" }), "core", "is for Lua 5.0, but it is running in LuaJIT", "zip for this Lua")
  end)

  it("refuses a manifest or a module of another version", function()
    assertRefused(linux({ version = "9.9.9" }), "core", "are version " .. VERSION, "is version 9.9.9", "install")
    local system = linux()
    system.disk["/lua/surefoot/native/linux-x64/importer.so"] = "linux-x64 99.99.99"
    assertRefused(system, "importer", "surefoot.importer is version 99.99.99")
  end)

  it("does not try a module that is cut short or missing", function()
    local system = linux()
    system.disk["/lua/surefoot/native/linux-x64/core.so"] = "linux-x64 0"
    system.disk["/lua/surefoot/native/linux-x64/importer.so"] = nil
    assertRefused(system, "core", "core.so: it is cut short", "unzip the release again")
    assertRefused(system, "importer", "importer.so: it is missing", "unzip the release again")
  end)
end)

describe("the loader, with no release", function()
  it("takes what require finds, even if there is a release further down the path", function()
    local system = { platform = "linux-x64", path = "/rock/?.lua;/lua/?.lua", disk = standIns.release("/lua/") }
    system.disk["/rock/surefoot/loader.lua"] = ""
    system.built = { ["surefoot.core"] = { version = VERSION, path = "built" } }
    assert.equal("built", loadedPath(system))
  end)

  it("refuses a module of another version, or with none", function()
    local system = { built = { ["surefoot.core"] = { version = "9.9.9" }, ["surefoot.importer"] = {} } }
    assertRefused(system, "core", "surefoot.core is version 9.9.9", "install surefoot again")
    assertRefused(system, "importer", "surefoot.importer is from an older build")
  end)

  it("says how to get a module that is not there", function()
    assertRefused({}, "core", "release zip", "module not found")
    assert.matches("^surefoot.core did not load", select(2, pcall(standIns.loader({}).loadCore)))
  end)
end)

describe("the loader, in a LÖVE archive", function()
  local COPY = ("/save/surefoot-modules/surefoot-core-%s-0123456789abcdef.so"):format(VERSION)
  local MODULE = "linux-x64 " .. VERSION
  local system

  before_each(function()
    system = { platform = "linux-x64", jit = LINUX, game = standIns.release("lib/"), disk = {} }
  end)

  it("loads a copy, which it writes under another name first", function()
    assert.equal(COPY, loadedPath(system))
    assert.same({ [COPY] = MODULE }, system.disk)
    assert.equal(1, #system.written)
    assert.not_equal(COPY, system.written[1])
  end)

  it("writes nothing if a true copy is there", function()
    system.disk[COPY] = MODULE
    assert.equal(COPY, loadedPath(system))
    assert.same({}, system.written)
  end)

  it("replaces a copy that is damaged or cut short", function()
    for _, bytes in ipairs({ MODULE:sub(1, -2) .. "?", MODULE:sub(1, -2), "" }) do
      system.disk[COPY] = bytes
      assert.equal(COPY, loadedPath(system))
      assert.same({ [COPY] = MODULE }, system.disk)
    end
  end)

  it("takes the copy of a game that wins the race, and removes its own", function()
    function system.afterWrite()
      system.disk[COPY], system.renameFailure = MODULE, "it is in use"
      return true
    end
    assert.equal(COPY, loadedPath(system))
    assert.same({ [COPY] = MODULE }, system.disk)
  end)

  it("never loads a damaged copy that it cannot replace", function()
    system.disk[COPY], system.renameFailure = "linux-x64 0", "it is in use"
    assertRefused(system, "core", "save folder '/save', which cannot be written (it is in use)")
  end)

  it("says so if the disk is full, and leaves nothing behind", function()
    function system.afterWrite(path)
      system.disk[path] = "linux"
      return nil, "no space"
    end
    assertRefused(system, "core", "save folder '/save', which cannot be written (no space)")
    assert.same({}, system.disk)
  end)

  it("uses a release on package.path if the game holds none", function()
    system.game, system.disk = {}, standIns.release("/lua/")
    assert.equal("/lua/surefoot/native/linux-x64/core.so", loadedPath(system))
  end)
end)
