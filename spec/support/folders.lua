-- Temporary folders for the specs.
local lfs = require("lfs")

local folders = {}

function folders.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

-- Makes the folders on the way too. With an offset, the file starts with a hole of that size.
function folders.write(path, bytes, offset)
  for slash in path:gmatch("()[/\\]") do
    lfs.mkdir(path:sub(1, slash - 1))
  end
  local file = assert(io.open(path, "wb"))
  assert(file:seek("set", offset or 0) and file:write(bytes))
  file:close()
end

function folders.new()
  local folder = os.tmpname()
  os.remove(folder)
  assert(lfs.mkdir(folder))
  return folder
end

-- The names in a folder, sorted.
function folders.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = name ~= "." and name ~= ".." and name or nil
  end
  table.sort(names)
  return names
end

function folders.remove(path)
  if lfs.symlinkattributes(path, "mode") ~= "directory" then
    return assert(os.remove(path))
  end
  for _, name in ipairs(folders.list(path)) do
    folders.remove(path .. "/" .. name)
  end
  return assert(lfs.rmdir(path))
end

return folders
