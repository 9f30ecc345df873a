-- This build's modules, laid out as a release and loaded by real programs.
local folders = require("spec.support.folders")

-- Returns what the command printed. It must succeed.
local function shell(format, ...)
  local pipe = assert(io.popen(("(%s) 2>&1; echo $?"):format(format:format(...))))
  local output, status = pipe:read("*a"):match("^(.-)(%d+)\n$")
  pipe:close()
  assert(status == "0", output)
  return output
end

local function makeRelease(folder)
  local platform = shell("uname -m"):find("x86_64") and "linux-x64" or "linux-arm64"
  shell("cp -R lua/. '%s'", folder)
  local entries = {}
  for _, name in ipairs({ "core", "importer" }) do
    local built = assert(package.searchpath("surefoot." .. name, package.cpath))
    local file, bytes = ("%s/%s.so"):format(platform, name), folders.read(built)
    folders.write(folder .. "/surefoot/native/" .. file, bytes)
    local checksum = shell("sha256sum '%s'", built):match("^%x+")
    table.insert(entries, ("[%q] = { size = %d, sha256 = %q }"):format(file, #bytes, checksum))
  end
  local manifest = "return { version = %q, lua = %q, files = { %s } }"
  folders.write(
    folder .. "/surefoot/native/manifest.lua",
    manifest:format(require("surefoot.version"), _VERSION, table.concat(entries, ", "))
  )
end

describe("a release's layout #unix #checkout", function()
  local folder

  lazy_setup(function()
    folder = folders.new()
    makeRelease(folder)
  end)

  lazy_teardown(function()
    folders.remove(folder)
  end)

  local function run(source)
    local lua = assert(os.getenv("SUREFOOT_INTERPRETER"))
    return shell("LUA_PATH='%s/?.lua' LUA_CPATH= '%s' -e '%s'", folder, lua, source)
  end

  it("loads the importer only for the first level", function()
    local output = run([[
      local surefoot = require("surefoot")
      print(package.loaded["surefoot.importer"], #surefoot.readLevel("spec/fixtures/Zoë_雪/sól.obj").indices)]])
    assert.equal("nil\t6\n", output)
  end)

  it("lets a game require any public file first", function()
    for _, name in ipairs({ "maths", "presets", "policies", "policies.swim" }) do
      assert.equal("table\n", run(('print(type((require("surefoot.%s"))))'):format(name)))
    end
  end)

  it("works in LÖVE in every way #love", function()
    assert.matches("The release works in LÖVE", shell("spec/shipping/check-love '%s'", folder))
  end)
end)
