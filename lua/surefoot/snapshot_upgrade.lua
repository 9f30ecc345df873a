-- The built-in policies gain settings and state keys, which a snapshot in an older format lacks. Restoring one would
-- erase them. So a new setting keeps the value that it had before the restore, and a new state key starts afresh.
local policy = require("surefoot.policy")

local upgrade = {}

-- The first bytes of a snapshot in the latest format.
local LATEST_HEADER = "SFSN\2\0\0\0"

---A value to put back if the restore leaves none.
---@class surefoot.Fallback
---@field owner table
---@field key string
---@field value any

---@param fallbacks surefoot.Fallback[]
---@param each surefoot.Policy
---@param template surefoot.Policy
local function addFallbacks(fallbacks, each, template)
  for key in pairs(template) do
    fallbacks[#fallbacks + 1] = { owner = each, key = key, value = each[key] }
  end
  for key, initial in pairs(type(each.state) == "table" and template.state or {}) do
    if each.state[key] ~= nil then
      fallbacks[#fallbacks + 1] = { owner = each.state, key = key, value = initial }
    end
  end
end

---To be called before the restore. Returns nil if the snapshot needs no upgrade.
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@return surefoot.Fallback[]?
function upgrade.prepare(records, bytes)
  if bytes:sub(1, #LATEST_HEADER) == LATEST_HEADER then
    return nil
  end
  local fallbacks = {}
  for _, record in ipairs(records) do
    for _, each in pairs(record.policyHistory) do
      local template = not each.textChecksum and policy.templateOf(each)
      if template then
        addFallbacks(fallbacks, each, template)
      end
    end
  end
  return fallbacks
end

---@param fallbacks surefoot.Fallback[]
function upgrade.finish(fallbacks)
  for _, fallback in ipairs(fallbacks) do
    if fallback.owner[fallback.key] == nil then
      fallback.owner[fallback.key] = fallback.value
    end
  end
end

return upgrade
