-- Ready-made lists of policies.
local check = require("surefoot.check")
local policies = require("surefoot.policies")

check.internal()

---@param name string
---@param recipe { [1]: string, [2]: table? }[] Each policy's name, and how this preset tunes it.
---@return fun(changes?: table<string, table>): surefoot.Policy[]
local function preset(name, recipe)
  local names = {}
  for _, entry in ipairs(recipe) do
    names[entry[1]] = true
  end
  return function(changes)
    changes = changes == nil and {} or changes
    check.type(changes, "table", "the changes to the preset")
    check.keys(changes, names, "the " .. name .. " preset")
    local list = {}
    for i, entry in ipairs(recipe) do
      local own = changes[entry[1]]
      list[i] = policies[entry[1]](own)
      for key, value in pairs(entry[2] or {}) do
        if not own or own[key] == nil then
          list[i][key] = value
        end
      end
    end
    return list
  end
end

return {
  default = preset("default", { { "slope" }, { "walk" }, { "jump" }, { "gravity" }, { "platform" } }),
}
