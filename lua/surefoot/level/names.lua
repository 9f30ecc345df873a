-- Takes the names that mean "no name" out of a level's groups.

-- What Assimp and exporters call things that have no name.
local PLACEHOLDERS = { "^defaultobject$", "^DefaultMaterial$", "^%(null%)$", "^nodes%[%d+%]$", "^<STL_%u+>$" }

---@param name string?
---@return string?
local function realName(name)
  for _, placeholder in ipairs(PLACEHOLDERS) do
    if not name or name:find(placeholder) then
      return nil
    end
  end
  return name
end

---@param level surefoot.Level
---@param originals? table<string, string> The names that others have stood in for.
---@return surefoot.Level
return function(level, originals)
  originals = originals or {}
  for _, group in ipairs(level.groups) do
    group.object = realName(originals[group.object] or group.object)
    group.material = realName(originals[group.material] or group.material)
  end
  return level
end
