---@meta
-- The private functions of the C half behind snapshots, checkpoints and a character's state.

---@class surefoot.core
local core = {}

---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@return string
function core.save(world, records) end

---Returns true and a report, or nil, a problem and the object that it is about. If some characters need a lineup
---first, it returns false and a table from their records to the ids of their saved policies.
---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@param hooks string[] The names of a policy's hooks, which no saved setting may have.
---@param isById? boolean
---@param keepsTuning boolean
---@param lineups? table<surefoot.CharacterRecord, surefoot.Lineup>
---@return boolean? isRestored, any detail, any object
function core.restore(world, records, bytes, hooks, isById, keepsTuning, lineups) end

---The bytes that a snapshot holds for a policy's settings.
---@param policy surefoot.Policy
---@return string
function core.writeSettings(policy) end

---@param first string
---@param second string
---@return boolean? areSame, string? subjectOrProblem, string? field
function core.compareSnapshots(first, second) end

---@param snapshot string
---@return string? hash, string? message
function core.hashSnapshot(snapshot) end

---@param world surefoot.World
---@param old? surefoot.Checkpoint
---@return surefoot.Checkpoint checkpoint, table list
function core.beginCheckpoint(world, old) end

---@param world surefoot.World
---@param checkpoint surefoot.Checkpoint
function core.finishCheckpoint(world, checkpoint) end

---@param world surefoot.World
---@param checkpoint surefoot.Checkpoint
---@return table list
function core.rewind(world, checkpoint) end

---@param character surefoot.Character
---@param data table
---@param rules string
---@return string
function core.saveState(character, data, rules) end

---Checks a state, and changes nothing.
---@param character surefoot.Character
---@param state string
---@param rules string
---@return table? data, string? problem
function core.readState(character, state, rules) end

---@param character surefoot.Character
---@param state string
---@param rules string
---@return true? isLoaded, string? problem
function core.loadBody(character, state, rules) end
