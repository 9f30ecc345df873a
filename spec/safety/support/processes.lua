-- Runs Lua in a process of its own, where a crash, a hang or a sanitizer's report fails one spec.
local processes = {}

-- Debian's name for this Lua, as a command and as a package of pkg-config.
local LUA_NAME = jit and "luajit" or "lua" .. _VERSION:match("[%d.]+")
local INTERPRETER = os.getenv("SUREFOOT_INTERPRETER") or LUA_NAME
local SECONDS_UNTIL_HUNG = 120
local OUTPUT_SHOWN = 4000

local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

-- Returns what the command prints, and raises unless it succeeds.
function processes.shell(command, seconds)
  local pipe = assert(io.popen(('timeout %d %s 2>&1; echo " $?"'):format(seconds or SECONDS_UNTIL_HUNG, command)))
  local output, status = pipe:read("*a"):match("^(.*) (%d+)\n$")
  pipe:close()
  if status ~= "0" then
    local lastSeed = output:match(".*(seed %d+)") or ""
    error(("%s ended with status %s %s\n%s"):format(command, status, lastSeed, output:sub(-OUTPUT_SHOWN)), 2)
  end
  return output
end

function processes.source(source)
  return processes.shell(INTERPRETER .. " -e " .. quoted(source))
end

-- One of spec/safety/programs, with its arguments.
function processes.program(line, seconds)
  return processes.shell(INTERPRETER .. " spec/safety/programs/" .. line, seconds)
end

-- Compiles harness.c, and returns the module's path. The caller removes it.
function processes.buildHarness()
  local path = os.tmpname()
  local headers = ("$(pkg-config --cflags %s)"):format(LUA_NAME)
  processes.shell(("cc -shared -fPIC -pthread %s spec/safety/support/harness.c -lstdc++ -o %s"):format(headers, path))
  return path
end

function processes.loadHarness(path)
  return assert(package.loadlib(path, "luaopen_harness"))()
end

return processes
