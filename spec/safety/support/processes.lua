-- Runs Lua in a process of its own, where a crash, a hang or a sanitizer's report fails one spec.
local processes = {}

-- Debian's name for this Lua, as a command and as a package of pkg-config.
local LUA_NAME = jit and "luajit" or "lua" .. _VERSION:match("[%d.]+")
local INTERPRETER = os.getenv("SUREFOOT_INTERPRETER") or LUA_NAME
local IS_WINDOWS = package.config:sub(1, 1) == "\\"
local SECONDS_UNTIL_HUNG = 120
local OUTPUT_SHOWN = 4000

local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

local function readOutput(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

-- Windows cannot pass several lines as an argument, or print a command's status on the same line. So both go in files.
local function writeWindowsFile(extension, text)
  local path = ("%s\\%s%s"):format(os.getenv("TEMP"), os.tmpname():match("[^\\]*$"), extension)
  local file = assert(io.open(path, "w"))
  assert(file:write(text))
  file:close()
  return path
end

-- Returns what the command prints, followed by a space, its status and a line break.
local function run(command, seconds)
  if not IS_WINDOWS then
    return readOutput(('timeout %d %s 2>&1; echo " $?"'):format(seconds or SECONDS_UNTIL_HUNG, command))
  end
  local batch = writeWindowsFile(".bat", ("@%s 2>&1\n@echo  %%errorlevel%%\n"):format(command))
  local output = readOutput(batch)
  os.remove(batch)
  return output
end

-- Returns what the command prints, and raises unless it succeeds.
function processes.shell(command, seconds)
  local output, status = run(command, seconds):match("^(.*) (%-?%d+)\n$")
  if status ~= "0" then
    local lastSeed = output:match(".*(seed %d+)") or ""
    error(("%s ended with status %s %s\n%s"):format(command, status, lastSeed, output:sub(-OUTPUT_SHOWN)), 2)
  end
  return output
end

function processes.source(source)
  if not IS_WINDOWS then
    return processes.shell(INTERPRETER .. " -e " .. quoted(source))
  end
  local path = writeWindowsFile(".lua", source)
  local succeeded, output = pcall(processes.shell, ('%s "%s"'):format(INTERPRETER, path))
  os.remove(path)
  return succeeded and output or error(output, 0)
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
