-- Names mistakes that cannot be errors, because a program that makes them has always run. Each is told once.
local check = require("surefoot.check")
local core = require("surefoot.core")

check.internal()

local warnings = {}

-- A mod could make up names without end. After this many, no new name of that kind is looked at.
local MAX_REMEMBERED = 1024

---@param message string
local function writeToStandardError(message)
  io.stderr:write("surefoot: ", message, "\n")
end

local handler = writeToStandardError

---Sets the function that gets surefoot's warnings. With none, they go to the standard error stream.
---@param newHandler? fun(message: string)
function warnings.setHandler(newHandler)
  if newHandler ~= nil then
    check.type(newHandler, "function", "the handler")
  end
  handler = newHandler or writeToStandardError
end

---Returns a function that says whether it is given a string for the first time.
---@return fun(name: any): boolean
function warnings.newMemory()
  local seen, count = {}, 0
  return function(name)
    if seen[name] or type(name) ~= "string" or count >= MAX_REMEMBERED or #name > MAX_REMEMBERED then
      return false
    end
    seen[name], count = true, count + 1
    return true
  end
end

local isNewMessage = warnings.newMemory()

---@param format string
---@param ... any
function warnings.warn(format, ...)
  local message = format:format(...)
  if isNewMessage(message) then
    handler(message)
  end
end

---Warns if a name looks like a misspelling of a known one. Other unknown names may be meant.
---@param problem string A format that takes the name.
---@param name string
---@param known table Its keys are the known names.
function warnings.suggest(problem, name, known)
  local meant = core.suggest(name, known)
  if meant then
    warnings.warn(problem .. '; did you mean "%s"?', name, meant)
  end
end

return warnings
