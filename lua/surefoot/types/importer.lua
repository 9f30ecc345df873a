---@meta surefoot.importer

-- The C module behind `surefoot.readLevel`. It is private.
local importer = {}

---The version of surefoot that it was built from.
---@type string
importer.version = ""

---The most files that one call takes.
---@type integer
importer.maxFiles = 0

---Reads `names[1]`, whose extension picks the format. The other names are its side files.
---@param names string[]
---@param contents string[] the bytes of each, none empty
---@param scaleX number
---@param scaleY number
---@param scaleZ number
---@param zIsUp boolean
---@return surefoot.Level? level
---@return string cause why there is no level
---@return string? missingFile the first file that was asked for and not given
function importer.read(names, contents, scaleX, scaleY, scaleZ, zIsUp) end

return importer
