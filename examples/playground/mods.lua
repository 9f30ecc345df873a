-- The list of mod files, watched for changes. Each is { path, name, isOn, policy, problem }.
local surefoot = require("surefoot")

local CHECK_INTERVAL = 0.25

local Mods = {}
Mods.__index = Mods

-- LÖVE lists only the folders inside a game, and Lua lists none.
local function listFiles(folder)
  local isWindows = love.system.getOS() == "Windows"
  local command = isWindows and ('dir /b "%s" 2>nul'):format((folder:gsub("/", "\\")))
    or ("ls '%s' 2>/dev/null"):format((folder:gsub("'", "'\\''")))
  local listing, paths = assert(io.popen(command)), {}
  for name in listing:lines() do
    paths[#paths + 1] = name:find("%.lua$") and folder .. "/" .. name or nil
  end
  listing:close()
  return paths
end

-- They start switched off.
function Mods.new(folder)
  local mods = setmetatable({ sinceCheck = 0 }, Mods)
  for _, path in ipairs(listFiles(folder)) do
    mods:add(path)
  end
  return mods
end

local function loadFromFile(mod)
  mod.policy, mod.problem = surefoot.loadPolicyFile(mod.path, { fileName = mod.name, print = print })
end

-- It takes the place of any mod with the same file name.
function Mods:add(path)
  local mod, place = { path = path, name = path:match("[^/\\]*$") }, #self + 1
  for index, other in ipairs(self) do
    place = other.name == mod.name and index or place
  end
  loadFromFile(mod)
  self[place] = mod
  return mod
end

-- Returns whether the file has changed.
local function refresh(mod)
  if not mod.policy then
    local problem = mod.problem
    loadFromFile(mod)
    return mod.problem ~= problem
  end
  local isReloaded, problem = mod.policy:reloadIfChanged()
  if isReloaded ~= false then
    mod.problem = problem
  end
  return isReloaded ~= false
end

-- Saving a mod's file switches it on.
function Mods:update(game, frameTime)
  self.sinceCheck = self.sinceCheck + frameTime
  if self.sinceCheck < CHECK_INTERVAL then
    return
  end
  self.sinceCheck = 0
  for _, mod in ipairs(self) do
    local wasRunning = mod.isOn and mod.policy
    if refresh(mod) then
      mod.isOn = true
      if not wasRunning then
        game.loadout:applyTo(game.hero)
      end
      if not mod.problem then
        game:notify("Reloaded " .. mod.name)
      end
    end
  end
end

function Mods:noteFailure(policyName, message)
  for _, mod in ipairs(self) do
    if mod.isOn and mod.policy and mod.policy.name == policyName then
      mod.problem = message
    end
  end
end

return Mods
