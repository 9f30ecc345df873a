-- Fetches the bytes of a level and of its side files, within one limit on their size.
-- A side file is one that the level refers to, such as a glTF file's .bin.
local Reader = require("surefoot.reader")
local check = require("surefoot.check")

check.internal()

local MAX_MEBIBYTES = 512
local MAX_BYTES = MAX_MEBIBYTES * 1024 * 1024
local TOO_BIG = ("a level's files may hold %d MiB in all"):format(MAX_MEBIBYTES)

---@class surefoot.level.Files
---@field private path string
---@field private options surefoot.LevelOptions
---@field private reader surefoot.Reader
---@field private bytesLeft integer how many more bytes it may fetch
local Files = {}
Files.__index = Files

---@param read function the game's option
---@return surefoot.reader.Place
local function checkedRead(read)
  return function(path)
    local bytes, cause = read(path)
    if bytes and type(bytes) ~= "string" then
      check.fail("read must return a string or nil, got a %s", type(bytes))
    end
    return bytes, type(cause) == "string" and cause or "'read' did not find it"
  end
end

---@param path string
---@param options surefoot.LevelOptions
---@return surefoot.level.Files
function Files.new(path, options)
  local reader = Reader.new(options.read and checkedRead(options.read))
  return setmetatable({ path = path, options = options, reader = reader, bytesLeft = MAX_BYTES }, Files)
end

---@private
---@param path string
---@return string? bytes
---@return string? cause
function Files:fetch(path)
  if self.options.data and not self.options.read then
    return nil, "with 'data', side files come from the option 'read'"
  end
  local bytes, cause = self.reader:read(path, self.bytesLeft)
  return bytes, cause == Reader.TOO_BIG and TOO_BIG or cause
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
