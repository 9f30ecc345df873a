-- A character is in one mode at a time: the one that a policy has claimed in this tick, or else "ground" or "air".
local modes = {}

---The mode that the record's saved fields stand for.
---@param record surefoot.CharacterRecord
---@return string
function modes.of(record)
  return record.claimedMode ~= "" and record.claimedMode or record.wasGrounded and "ground" or "air"
end

---Goes on from the mode in a snapshot, with no event and no hook.
---@param record surefoot.CharacterRecord
function modes.resume(record)
  record.mode, record.needsAfterMove = modes.of(record), true
  record.claim = record.claimedMode ~= "" and record.claimedMode
  record.hasSkipped = true -- so that the next tick forgets that claim
  record.hasPresses = true -- The input that came with the mode may hold presses.
end

return modes
