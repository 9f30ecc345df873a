-- Loads a policy from text that is not trusted, and loads it again when its file changes.
local Reader = require("surefoot.reader")
local check = require("surefoot.check")
local core = require("surefoot.core")
local library = require("surefoot.sandbox.library")
local loadText = require("surefoot.sandbox.load_text")
local mods = require("surefoot.sandbox.mod")
local policy = require("surefoot.policy")
local run = require("surefoot.sandbox.run")
local views = require("surefoot.sandbox.views")

check.internal()

---@class surefoot.ModOptions
---@field instructions? number The most VM instructions per call of one of its functions; 100,000.
---@field queries? number The most queries of the world per call; 128.
---@field queryWork? number The most work of those queries, in tests of a shape against a triangle; see the manual.
---@field memory? number The bytes that it may allocate in a call, hold, or keep in one character's state; 256 KiB.
---@field maxSpeed? number The greatest speed along an axis that it may ask for; 10,000.
---@field sourceSize? number The most bytes of text; 64 KiB.
---@field fileName? string What messages call it; its path, or "mod".
---@field print? fun(line: string) Gets what it prints, which otherwise goes nowhere.

---@class surefoot.ModFileOptions: surefoot.ModOptions
---@field read? fun(path: string): string?, any Gives the file's text, as `love.filesystem.read` does.

---@class surefoot.ModBudgets
---@field instructions number
---@field queries number
---@field queryWork number
---@field memory number
---@field maxSpeed number
---@field sourceSize number

---@class surefoot.ModPolicy: surefoot.Policy
---@field switchedOff? boolean In a character's copy, true once it has failed.

---@class surefoot.ModFilePolicy: surefoot.ModPolicy
---@field reload fun(self: surefoot.ModFilePolicy): boolean?, string? Replaces the code, if the text loads.
---@field reloadIfChanged fun(self: surefoot.ModFilePolicy): boolean?, string? False if the text has not changed.

-- A game that allows more queries also allows more work, unless it sets `queryWork` itself.
local WORK_PER_QUERY = 1024

local BUDGETS = {
  instructions = { default = 100000, min = 1000, max = 1e12 },
  queries = { default = 128, min = 0, max = 1e9 },
  queryWork = { default = 128 * WORK_PER_QUERY, min = 0, max = 1e13 },
  memory = { default = 256 * 1024, min = 16 * 1024, max = 2 ^ 28 },
  maxSpeed = { default = 1e4, min = 0, max = 1e6 },
  sourceSize = { default = 64 * 1024, min = 0, max = 2 ^ 24 },
}

---@param options any
---@param types table<string, type> The type of each option that is not a budget.
---@return table
local function checkOptions(options, types)
  options = options == nil and {} or options
  check.type(options, "table", "options")
  local checked = {}
  for key, budget in pairs(BUDGETS) do
    checked[key] = options[key] == nil and budget.default or options[key]
    check.number(checked[key], key, budget.min, budget.max)
  end
  if options.queryWork == nil then
    checked.queryWork = math.max(checked.queryWork, checked.queries * WORK_PER_QUERY)
  end
  for key, kind in pairs(types) do
    if options[key] ~= nil then
      check.type(options[key], kind, key)
    end
    checked[key] = options[key] or false
  end
  check.keys(options, checked, "the table of options")
  checked.memory = math.floor(checked.memory)
  return checked
end

---Splits the table that a mod returned. Its functions go into `code`, and its data becomes a policy.
---@param returned any
---@param code surefoot.ModCode
---@return surefoot.Policy? original, string? problem
local function splitPolicy(returned, code)
  if type(returned) ~= "table" then
    return nil, "it must return a policy, which is a table, but it returned " .. type(returned)
  end
  local data = {}
  for key, value in pairs(returned) do
    if views.RESERVED[key] then
      return nil, ("the key %q is kept for surefoot's own use"):format(key)
    end
    local place = type(value) == "function" and type(key) == "string" and code.functions or data
    place[key] = value
  end
  local problem = core.findUnsavable({ state = data }, code.budgets.memory)
  if problem then
    return nil, (problem:gsub("^the state", "the data of a policy"))
  end
  for key, value in pairs(code.functions) do
    data[key] = key ~= "state" and value or nil -- Not only the hooks, so that a misspelt one is noticed.
  end
  local isPolicy, original = pcall(policy.instantiate, data)
  if not isPolicy then
    return nil, (tostring(original):gsub("^.-:%d+: ", ""))
  end
  for key in pairs(code.functions) do
    if type(original[key]) == "function" and not policy.IS_HOOK[key] then
      original[key] = nil
    end
  end
  return original
end

---@param options table
---@return string
local function describeTooLong(options)
  return ("it is longer than %d bytes"):format(math.floor(options.sourceSize))
end

---@param text string
---@param options table
---@return surefoot.ModCode? code, any originalOrProblem
local function compile(text, options)
  if #text > options.sourceSize then
    return nil, describeTooLong(options)
  end
  ---@type surefoot.ModCode
  local code = {
    text = text,
    chunkName = "@" .. options.fileName,
    budgets = options,
    globals = library.newGlobals(options.print),
    functions = {},
    bytesSinceMeasured = 0,
  }
  local chunk, syntaxError = loadText(text, code.chunkName, code.globals)
  if not chunk then
    return nil, syntaxError
  end
  local succeeded, returned = run(code, chunk)
  if not succeeded then
    return nil, returned
  end
  local original, problem = splitPolicy(returned, code)
  if not original then
    return nil, problem
  end
  original.textChecksum = core.checksum(text):gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end)
  return code, original
end

---@param mod surefoot.Mod
---@param text string
---@param options table
---@return true? isLoaded, string? message
local function loadInto(mod, text, options)
  local code, original = compile(text, options)
  if code and mod.original and original.name ~= mod.original.name then
    code, original = nil, ("a reload cannot rename the policy %q"):format(mod.original.name)
  end
  if not code then
    return nil, original:find("^[^\n]-:%d+: ") and original or options.fileName .. ": " .. original
  end
  mod:useVersion(code, original)
  return true
end

---@param read function The game's option.
---@return surefoot.reader.Place
local function textOnly(read)
  return function(path)
    local text, message = read(path)
    if type(text) == "string" then
      return text
    end
    return nil, type(message) == "string" and message or "it cannot be read"
  end
end

---@param reader surefoot.Reader
---@param path string
---@param options table
---@return string? text, string? message
local function readText(reader, path, options)
  local text, cause = reader:read(path, math.floor(options.sourceSize))
  if cause == Reader.TOO_BIG then
    return nil, options.fileName .. ": " .. describeTooLong(options)
  end
  return text, cause and path .. ": " .. cause
end

local sandbox = {}

---Runs a mod's text in a sandbox, and gives the policy that it returns.
---@param source string
---@param options? surefoot.ModOptions
---@return surefoot.ModPolicy? policy, string? message
function sandbox.loadPolicy(source, options)
  check.type(source, "string", "source")
  local checked, mod = checkOptions(options, { fileName = "string", print = "function" }), mods.new()
  checked.fileName = checked.fileName or "mod"
  local isLoaded, message = loadInto(mod, source, checked)
  if not isLoaded then
    return nil, message
  end
  local loaded = policy.instantiate(mod.original) --[[@as surefoot.ModPolicy]]
  return loaded
end

---The same for a file. The policy has the methods `reload` and `reloadIfChanged`.
---@param path string
---@param options? surefoot.ModFileOptions
---@return surefoot.ModFilePolicy? policy, string? message
function sandbox.loadPolicyFile(path, options)
  check.type(path, "string", "path")
  local checked = checkOptions(options, { fileName = "string", print = "function", read = "function" })
  checked.fileName = checked.fileName or path
  local reader = Reader.new(checked.read and textOnly(checked.read))
  local mod, loaded, lastOutcome = mods.new(), nil, nil

  local function loadFile(isForced)
    local text, message = readText(reader, path, checked)
    if not isForced and (text or message) == lastOutcome then
      return false
    end
    lastOutcome = text or message
    if not text then
      return nil, message
    end
    local isLoaded, problem = loadInto(mod, text, checked)
    if isLoaded and loaded then
      mod:upgrade(loaded)
    end
    return isLoaded, problem
  end

  local isLoaded, message = loadFile(true)
  if not isLoaded then
    return nil, message
  end
  loaded = policy.instantiate(mod.original) --[[@as surefoot.ModFilePolicy]]
  function loaded.reload()
    return loadFile(true)
  end
  function loaded.reloadIfChanged()
    return loadFile(false)
  end
  return loaded
end

return sandbox
