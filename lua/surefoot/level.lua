-- Level files as one mesh: `surefoot.readLevel` and `world:addLevel`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local formats = require("surefoot.level.formats")
local levelOptions = require("surefoot.level.options")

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

local level = {}

local COLLIDER_WORDS = levelOptions.POSE .. levelOptions.SHARED .. "id"
local READ_KEYS, COLLIDER_KEYS = levelOptions.setOf(levelOptions.READING), levelOptions.setOf(COLLIDER_WORDS)
local ADD_KEYS = levelOptions.setOf(levelOptions.READING .. COLLIDER_WORDS)

---@param path string
---@param options surefoot.LevelOptions
---@return surefoot.Level? level
---@return string? message
local function readChecked(path, options)
  local result
  local source, cause, format = formats.open(path, options)
  if source and format then
    result, cause = source:triangles(levelOptions.fileMatrix(options, format))
    source:close()
  end
  if not result or #result.indices == 0 then
    return nil, ("cannot read level '%s': %s"):format(path, cause or "it has no triangles")
  end
  return result
end

---A level as the keys of `addMesh`.
---@param result surefoot.Level
---@param otherwise? string The material of the groups that have none.
---@return table
function level.toMesh(result, otherwise)
  local materials = {}
  for _, group in ipairs(result.groups) do
    local material = group.material or otherwise
    materials[#materials + 1] = material and { first = group.first, count = group.count, material = material }
  end
  return { vertices = result.vertices, indices = result.indices, materials = materials[1] and materials }
end

---Reads a file's triangles.
---@param path string
---@param options? surefoot.LevelOptions
---@return surefoot.Level? level
---@return string? message why the file cannot be read
function level.read(path, options)
  local result, message = readChecked(path, levelOptions.check(path, options, READ_KEYS, "readLevel"))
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
  options = levelOptions.check(path, options, ADD_KEYS, "addLevel")
  if options.material ~= nil then
    check.type(options.material, "string", "material")
  end
  local result, message = readChecked(path, options)
  if not result then
    return nil, tostring(message)
  end
  local mesh = level.toMesh(result, options.material)
  for key in pairs(COLLIDER_KEYS) do
    mesh[key] = options[key]
  end
  return world:addMesh(mesh), result
end

return level
