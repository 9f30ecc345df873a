-- Adds advice to Lua's message about a nil value, when a mod has used a name that it does not have.
-- The name must stay nil until then, because a mod may test for it.
local core = require("surefoot.core")

-- The count of instructions must not depend on what the JIT has compiled.
if jit then
  jit.off(true, true)
end

local hints = {}

local LIBRARIES = { "math", "string", "table", "surefoot" }
local BREAKS_REPLAYS = "because it would break replays; keep a seed in the state, and for each number take "
  .. "state.seed = state.seed * 16807 % 2147483647"
local NO_PATTERNS = "because matching a pattern can take any length of time"
local NO_CATCHING = "because a mod may not catch an error"
local REASONS = {
  ["math.random"] = BREAKS_REPLAYS,
  ["math.randomseed"] = BREAKS_REPLAYS,
  ["string.find"] = NO_PATTERNS,
  ["string.gmatch"] = NO_PATTERNS,
  ["string.gsub"] = NO_PATTERNS,
  ["string.match"] = NO_PATTERNS,
  os = "because a clock would break replays; add up dt in the state",
  pcall = NO_CATCHING,
  require = "because a mod is one file",
  xpcall = NO_CATCHING,
}
-- Lua's own names that are left out. A name that is spelled like one of these would be no help.
local WITHHELD = { _G = true, coroutine = true, debug = true, getmetatable = true, io = true, setmetatable = true }

-- A message does not say what the nil was read from, so the latest such read of a view or a string is kept.
---@type string?, any, (fun(): table)?
local missedOwner, missedName, findKnownNames

---@param owner? string Such as "motion". Nil forgets the last one.
---@param name? any
---@param namesOf? fun(): table Gives a table whose keys are the names that the owner has.
---@return nil
function hints.noteMiss(owner, name, namesOf)
  missedOwner, missedName, findKnownNames = owner, name, namesOf
  return nil
end

---@param message string
---@return string? kind, string name Such as "global" and its name.
local function findNilName(message)
  local kind, name = message:match("attempt to .- a nil value %((%a+) '([%w_]+)'%)$")
  if not kind then
    kind, name = message:match("attempt to .- (%a+) '([%w_]+)' %(a nil value%)$") -- LuaJIT and Lua 5.1
  end
  return kind, name
end

---@param prefix string Such as "math.", or "" for a global.
---@param name string
---@param meant? string
---@return string
local function describe(prefix, name, meant)
  local absent, reason = "a mod has no " .. prefix .. name, REASONS[prefix .. name]
  if reason then
    return absent .. ", " .. reason
  end
  return meant and ('%s; did you mean "%s"?'):format(absent, meant) or absent
end

---@param name string
---@param globals table
---@return string? hint
local function explainGlobal(name, globals)
  for _, owner in ipairs(LIBRARIES) do
    if type(globals[owner]) == "table" and rawget(globals[owner], name) ~= nil then
      return describe("", name, owner .. "." .. name)
    end
  end
  return describe("", name, not WITHHELD[name] and core.suggest(name, globals) or nil)
end

---Looks in the text for `math.name` and its kind, or for `name = math.other` if the name is a variable's.
---@param code surefoot.ModCode
---@param kind string
---@param name string
---@return string? hint
local function explainLibraryName(code, kind, name)
  local pattern = kind == "field" and "%%f[%%w_]%s%%.(" .. name .. ")%%f[^%%w_]"
    or "%%f[%%w_]" .. name .. " *= *%s%%.([%%w_]+)"
  for _, owner in ipairs(LIBRARIES) do
    local known, key = code.globals[owner], code.text:match(pattern:format(owner))
    if key and type(known) == "table" and rawget(known, key) == nil then
      return describe(owner .. ".", key, core.suggest(key, known))
    end
  end
  return nil
end

---@param name string
---@return string hint
local function explainMiss(name)
  local meant = findKnownNames and core.suggest(name, findKnownNames())
  if missedOwner == "string" then
    return describe("string.", name, meant)
  end
  local absent = ('%s has no "%s"'):format(missedOwner, name)
  return meant and ('%s; did you mean "%s"?'):format(absent, meant) or absent
end

---@param code surefoot.ModCode
---@param message string
---@return string
function hints.addTo(code, message)
  local kind, name = findNilName(message)
  local hint
  if kind == "global" then
    hint = explainGlobal(name, code.globals)
  elseif kind then
    hint = name == missedName and explainMiss(name) or explainLibraryName(code, kind, name)
  end
  return hint and message .. ": " .. hint or message
end

return hints
