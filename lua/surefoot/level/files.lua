-- Fetches the bytes of a level and of its side files, from the disk or from the caller.
-- A side file is one that the level refers to, such as a glTF file's .bin.
local check = require("surefoot.check")

check.internal()

local MAX_MEBIBYTES = 512
local MAX_BYTES = MAX_MEBIBYTES * 2 ^ 20
local TOO_BIG = ("a level's files may hold %d MiB in all"):format(MAX_MEBIBYTES)

---@class surefoot.level.Files
---@field private path string
---@field private options surefoot.LevelOptions
---@field private bytesLeft number how many more bytes it may fetch
local Files = {}
Files.__index = Files

---@param path string
---@param bytesLeft number
---@return string? bytes
---@return string? cause
local function readFromDisk(path, bytesLeft)
  local file, message = io.open(path, "rb")
  if not file then
    return nil, tostring(message):match("^.*: (.*)") -- Without the path that it starts with.
  end
  -- A folder opens, and fails only when it is read.
  local bytes, cause = file:read(0)
  local size = file:seek("end") or 0
  if not cause and size > bytesLeft then
    bytes, cause = nil, TOO_BIG
  elseif not cause then
    file:seek("set")
    bytes = file:read(size) or ""
  end
  file:close()
  return bytes, cause
end

---@param path string
---@param options surefoot.LevelOptions
---@return surefoot.level.Files
function Files.new(path, options)
  return setmetatable({ path = path, options = options, bytesLeft = MAX_BYTES }, Files)
end

---@private
---@param path string
---@return string? bytes
---@return string? cause
function Files:fetch(path)
  if self.options.read then
    local bytes, cause = self.options.read(path)
    if bytes and type(bytes) ~= "string" then
      check.fail("read must return a string or nil, got a %s", type(bytes))
    end
    return bytes, type(cause) == "string" and cause or "'read' did not find it"
  elseif self.options.data then
    return nil, "with 'data', side files come from the option 'read'"
  end
  return readFromDisk(path, self.bytesLeft)
end

---@private
---@param bytes string?
---@param cause string?
---@return string? bytes
---@return string? cause
function Files:accept(bytes, cause)
  if not bytes then
    return nil, cause
  elseif #bytes == 0 then
    return nil, "it is empty"
  elseif #bytes > self.bytesLeft then
    return nil, TOO_BIG
  end
  self.bytesLeft = self.bytesLeft - #bytes
  return bytes
end

---@return string? bytes
---@return string? cause
function Files:readMain()
  if self.options.data then
    return self:accept(self.options.data)
  end
  return self:accept(self:fetch(self.path))
end

---@param uri string as the level spells it: relative to its folder, with escapes such as %20
---@return string? bytes
---@return string? cause
function Files:readSide(uri)
  local name = uri:gsub("%%(%x%x)", function(code)
    return string.char(tonumber(code, 16))
  end)
  if name:find("^[/\\]") or name:find("^%a+:") or name:find("%c") then
    return nil, "it must be a path relative to the level"
  end
  local folder = self.path:match("^.*[/\\]") or ""
  return self:accept(self:fetch(folder .. name:gsub("^%./", "")))
end

return Files
