---@meta
-- The private functions of the C half behind snapshots and the sandbox.

---@class surefoot.core
local core = {}

---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@return string
function core.save(world, records) end

---True; or nil and a problem; or false and, by record, the rosters that must be installed first.
---@param world surefoot.World
---@param records surefoot.CharacterRecord[]
---@param bytes string
---@return boolean? isRestored, any detail
function core.restore(world, records, bytes) end

---Why a snapshot could not hold the policy within so many bytes, if it could not.
---@param policy table
---@param limit integer
---@return string? problem
function core.findUnsavable(policy, limit) end

---@param text string
---@return string eightBytes
function core.checksum(text) end
