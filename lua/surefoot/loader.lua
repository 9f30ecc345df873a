-- Loads the C modules. A release zip holds them for several systems, in surefoot/native/. In every other
-- kind of install there is one of each, and `require` finds it.
local VERSION = require("surefoot.version")
local release = require("surefoot.loader.release")

local loader = {}

local IMPORTER_ADVICE = "Install Assimp and the glTF libraries, and build surefoot again. On Debian they are: "
  .. "libassimp-dev libtinygltf-dev nlohmann-json3-dev libmeshoptimizer-dev libdraco-dev"

-- The importer loads much later than the core, when the game may have changed its search path.
---@type surefoot.loader.Release?
local ownRelease

---@param name string
---@return table? module
---@return string? message
local function requireBuilt(name)
  local isLoaded, result = pcall(require, "surefoot." .. name)
  if isLoaded then
    return result
  end
  local advice = name == "importer" and IMPORTER_ADVICE
    or "Use the files of a release zip, or build surefoot: see docs/installing.md."
  return nil, ("surefoot.%s did not load. %s\n%s"):format(name, advice, tostring(result))
end

---Loads `surefoot.core` or `surefoot.importer`. After that, `require` finds it too.
---@param name "core"|"importer"
---@return table? module
---@return string? message why it does not load, and what to do
function loader.load(name)
  local fullName = "surefoot." .. name
  local isProvided = package.loaded[fullName] or package.preload[fullName]
  if not (isProvided or ownRelease) then
    ownRelease = release.find()
  end
  local found = not isProvided and ownRelease
  local module, message
  if found then
    module, message = release.load(found, name)
  else
    module, message = requireBuilt(name)
  end
  if not module then
    return nil, message
  elseif module.version ~= VERSION then
    return nil, release.describeMixedVersions(fullName, module.version)
  end
  package.loaded[fullName] = module
  return module
end

---Loads `surefoot.core`, or raises an error. A game may require any public file first, so each of them reaches
---this before it requires the module: most of them through surefoot.check.
function loader.loadCore()
  local core, message = loader.load("core")
  if not core then
    error(message, 0)
  end
end

return loader
