-- Level files: `surefoot.readLevel` and `world:addLevel`.
local Files = require("surefoot.level.files")
local check = require("surefoot.check")
local core = require("surefoot.core")
local formats = require("surefoot.level.formats")
local loader = require("surefoot.loader")

check.internal()

---@class surefoot.Level
---@field vertices number[] x, y, z of each vertex
---@field indices integer[] three vertices per triangle, counted from 1
---@field groups surefoot.LevelGroup[] runs of consecutive triangles, which together cover them all

---@class surefoot.LevelGroup
---@field first integer its first triangle
---@field count integer
---@field object? string
---@field material? string

---@class surefoot.LevelOptions
---@field data? string the file's bytes; the path then only names the format
---@field read? fun(path: string): string?, any fetches files, in place of the disk and love.filesystem
---@field scale? number|table|userdata a number or a vector, applied after `upAxis`
---@field upAxis? "y"|"z" the file's up, which becomes +Y

---@class surefoot.AddLevelOptions: surefoot.LevelOptions
---@field [string] any a collider's keys

local level = {}

local MAX_SCALE = 1e7

---@param words string
---@return table<string, true>
local function setOf(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

local READ_WORDS = "data read scale upAxis"
local COLLIDER_WORDS =
  "position rotation type mass friction restitution layer mask sensor detectDynamic name ride userData"
local READ_KEYS, COLLIDER_KEYS = setOf(READ_WORDS), setOf(COLLIDER_WORDS)
local ADD_KEYS = setOf(READ_WORDS .. " " .. COLLIDER_WORDS)

-- What Assimp and exporters call things that have no name.
local PLACEHOLDER_NAMES =
  { "^$", "^defaultobject$", "^DefaultMaterial$", "^%(null%)$", "^nodes%[%d+%]$", "^<STL_%u+>$" }

---@param vector any
---@return any, any, any
local function components(vector)
  if vector.x then
    return vector.x, vector.y, vector.z
  end
  return vector[1], vector[2], vector[3]
end

---@param scale any
---@return number[]
local function checkScale(scale)
  local factors = type(scale) == "number" and { scale, scale, scale } or { select(2, pcall(components, scale)) }
  for axis = 1, 3 do
    local factor = factors[axis]
    if type(factor) ~= "number" or factor ~= factor or factor == 0 or math.abs(factor) > MAX_SCALE then
      check.fail("scale must be a number or a vector, with no part zero, NaN or beyond 1e7")
    end
  end
  return factors
end

---@param path any
---@param options any
---@param keys table<string, true>
---@param what string
---@return surefoot.AddLevelOptions
local function checkArguments(path, options, keys, what)
  check.type(path, "string", "path")
  if options == nil then
    return {}
  end
  check.type(options, "table", "options")
  check.keys(options, keys, what)
  if options.data ~= nil then
    check.type(options.data, "string", "data")
  end
  if options.read ~= nil then
    check.type(options.read, "function", "read")
  end
  if options.upAxis ~= nil and options.upAxis ~= "y" and options.upAxis ~= "z" then
    check.fail('upAxis must be "y" or "z", got %s', tostring(options.upAxis))
  end
  return options
end

---Nil in place of a placeholder.
---@param name string?
---@return string?
local function realName(name)
  for _, placeholder in ipairs(PLACEHOLDER_NAMES) do
    if not name or name:find(placeholder) then
      return nil
    end
  end
  return name
end

---How Assimp words a syntax error depends on which of its readers were built in.
---@param fault string
---@param extension string
---@return string
local function describeFault(fault, extension)
  local malformed = "it is not a well-formed ." .. extension .. " file"
  return (fault:gsub("^No suitable reader.*", malformed):gsub("^GLTF(: JSON parse error)", malformed .. "%1"))
end

---Assimp sees only the bytes that it is given. If it needs a side file, this fetches that and tries again.
---@param path string
---@param options surefoot.LevelOptions
---@param scale number[]
---@return surefoot.Level? level
---@return string? cause
local function import(path, options, scale)
  local extension = (path:match("%.(%w+)$") or ""):lower()
  local format = formats[extension]
  if not format then
    return nil, "its name must end in .obj, .gltf, .glb, .fbx or .stl"
  end
  local importer, loadFailure = loader.load("importer")
  if not importer then
    return nil, loadFailure
  end

  local files = Files.new(path, options)
  local bytes, cause = files:readMain()
  if bytes then
    bytes, cause = format.prepare(bytes)
  end
  if not bytes then
    return nil, cause
  end

  local names, contents = { "level." .. extension }, { bytes }
  while #names <= importer.maxFiles do
    local result, fault, missing = importer.read(names, contents, scale[1], scale[2], scale[3], options.upAxis == "z")
    if result then
      return result
    elseif not (missing and format.hasSideFiles) then
      return nil, describeFault(fault, extension)
    end
    bytes, cause = files:readSide(missing)
    if not bytes then
      return nil, ("its side file '%s': %s"):format(missing, cause)
    end
    names[#names + 1], contents[#contents + 1] = missing, bytes
  end
  return nil, ("it has more than %d side files"):format(importer.maxFiles - 1)
end

---@param path string
---@param options surefoot.LevelOptions
---@return surefoot.Level? level
---@return string? message
local function readChecked(path, options)
  local result, cause = import(path, options, checkScale(options.scale == nil and 1 or options.scale))
  if not result then
    return nil, ("cannot read level '%s': %s"):format(path, cause)
  end
  for _, group in ipairs(result.groups) do
    group.object, group.material = realName(group.object), realName(group.material)
  end
  return result
end

---Reads a file's triangles.
---@param path string
---@param options? surefoot.LevelOptions
---@return surefoot.Level? level
---@return string? message why the file cannot be read
function level.read(path, options)
  local result, message = readChecked(path, checkArguments(path, options, READ_KEYS, "readLevel"))
  return result, message -- Not a tail call, which would hide the caller's line from an error.
end

---Reads a file and adds it to the world as one mesh.
---@param world surefoot.World
---@param path string
---@param options? surefoot.AddLevelOptions
---@return surefoot.Collider? collider
---@return surefoot.Level|string levelOrMessage
function level.add(world, path, options)
  core.worldRecord(world) -- Raises an error unless it is a living world.
  options = checkArguments(path, options, ADD_KEYS, "addLevel")
  local result, message = readChecked(path, options)
  if not result then
    return nil, tostring(message)
  end
  local mesh = { vertices = result.vertices, indices = result.indices, materials = {} }
  for _, group in ipairs(result.groups) do
    if group.material then
      table.insert(mesh.materials, group)
    end
  end
  for key in pairs(COLLIDER_KEYS) do
    mesh[key] = options[key]
  end
  return world:addMesh(mesh), result
end

return level
