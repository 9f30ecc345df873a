-- A level's file, with the side files that it refers to. It notices when one of them is saved.
local buildStage = require("level")

-- Lua cannot ask when a file was changed, so a check reads all of it. Big files are checked less often.
local CHECK_INTERVAL, BYTES_PER_SECOND = 0.25, 20e6

local LevelFile = {}
LevelFile.__index = LevelFile

-- `options` has the `scale` and the `upAxis`, if any.
function LevelFile.new(path, options)
  return setmetatable({ path = path, options = options, contents = {}, untilCheck = 0 }, LevelFile)
end

local function readBytes(path)
  local file = io.open(path, "rb")
  if not file then
    return nil, "it cannot be opened"
  end
  local bytes, problem = file:read("*a")
  file:close()
  return bytes, problem
end

-- Returns a stage, or nil and a message.
function LevelFile:load()
  self.contents = {}
  local function read(path)
    local bytes, problem = readBytes(path)
    self.contents[path] = bytes or false
    return bytes, problem
  end
  -- On Windows, surefoot can open paths that Lua cannot. Such a level is played, but not watched.
  local options = { loop = true, read = read(self.path) and read }
  options.scale, options.upAxis = self.options.scale, self.options.upAxis
  local stage, problem = buildStage(self.path, options)
  if stage then
    stage.file = self
  end
  return stage, problem
end

-- Call it once per frame.
function LevelFile:wasSaved(frameTime)
  self.untilCheck = self.untilCheck - frameTime
  if self.untilCheck > 0 then
    return false
  end
  self.untilCheck = CHECK_INTERVAL
  for path, bytes in pairs(self.contents) do
    self.untilCheck = self.untilCheck + #(bytes or "") / BYTES_PER_SECOND
    if (readBytes(path) or false) ~= bytes then
      return true
    end
  end
  return false
end

return LevelFile
