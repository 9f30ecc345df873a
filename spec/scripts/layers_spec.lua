local lfs = require("lfs")
local processes = require("spec.safety.support.processes")

-- Writes the files under a temporary csrc/, and returns whether the check passed and what it printed.
local function check(files)
  local root, paths = os.tmpname(), {}
  assert(os.remove(root) and lfs.mkdir(root))
  for name, text in pairs(files) do
    local path = root .. "/csrc/" .. name
    processes.shell("mkdir -p " .. path:match("^(.*)/"))
    local file = assert(io.open(path, "w"))
    assert(file:write(text))
    file:close()
    paths[#paths + 1] = path
  end
  table.sort(paths)
  local hasPassed, output = pcall(processes.shell, "lua5.4 scripts/lib/check_layers.lua " .. table.concat(paths, " "))
  processes.shell("rm -r " .. root)
  return hasPassed, output
end

local function refuses(fault, files)
  return function()
    local hasPassed, output = check(files)
    assert.is_false(hasPassed)
    assert.matches(fault, output, 1, true)
  end
end

describe("the check of the layers #unix", function()
  it("accepts includes and calls that go down, and ignores comments", function()
    assert.is_true((check({
      ["base/a.c"] = "void sf_a(void) {\n  /* sf_b calls this. */\n}\n",
      ["world/b.c"] = '#include "base/a.h"\nvoid sf_b(void) {\n  sf_a();\n}\n',
    })))
  end)

  it("refuses an include that goes up", refuses("base/a uses world/b", { ["base/a.c"] = '#include "world/b.h"' }))

  it(
    "refuses an include that goes sideways",
    refuses("importer/a uses binding/b", { ["importer/a.c"] = '#include "binding/b.h"' })
  )

  it(
    "refuses an include that goes up within a layer",
    refuses("move/a uses controller/resolve/b", { ["controller/move/a.c"] = '#include "controller/resolve/b.h"' })
  )

  it(
    "refuses an include of a file that is above its own folder",
    refuses("move/a uses controller/tick", { ["controller/move/a.c"] = '#include "controller/tick.h"' })
  )

  it("refuses a folder that is no layer", refuses("misc/a is in no layer", { ["misc/a.c"] = "" }))

  it(
    "finds a circle of calls that a shared header hides",
    refuses("a circle: world/a -> world/b -> world/a", {
      ["world/both.h"] = "void sf_a(void);\nvoid sf_b(void);\n",
      ["world/a.c"] = '#include "world/both.h"\nvoid sf_a(void) {\n  sf_b();\n}\n',
      ["world/b.c"] = '#include "world/both.h"\nvoid sf_b(void) {\n  sf_a();\n}\n',
    })
  )

  it(
    "refuses one name for two numbers",
    refuses("NEAR is defined in both", { ["world/a.c"] = "#define NEAR 0.02", ["world/b.c"] = "#define NEAR 0.25" })
  )
end)
