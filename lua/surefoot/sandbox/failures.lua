-- Tells the game that a mod has failed and is switched off. The news waits in a queue until the tick is over.
local check = require("surefoot.check")

check.internal()

---@alias surefoot.ModFailure { record: surefoot.CharacterRecord, name: string, message: string }

local failures = {}

---@param record surefoot.CharacterRecord
---@param name string The policy's name.
---@param message string
function failures.queue(record, name, message)
  table.insert(record.world.failures, { record = record, name = name, message = message })
end

---@param failure surefoot.ModFailure
function failures.report(failure)
  local record = failure.record
  if record.character:isDestroyed() then
    return
  elseif record.onPolicyError then
    record.onPolicyError(record.character, failure.name, failure.message)
  else
    io.stderr:write('surefoot: the policy "', failure.name, '" is switched off: ', failure.message, "\n")
  end
end

return failures
