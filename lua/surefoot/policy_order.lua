-- Where a policy belongs in a list, by its `phase` and its `priority`.
local check = require("surefoot.check")
local core = require("surefoot.core")

check.internal()

---@alias surefoot.Phase "orient"|"input"|"mode"|"steer"|"jump"|"force"|"correct"|"report"

local order = {}

---In the order in which they run.
order.PHASES = { "orient", "input", "mode", "steer", "jump", "force", "correct", "report" }

---The place of each phase in that order.
---@type table<any, integer>
order.RANKS = {}
for rank, phase in ipairs(order.PHASES) do
  order.RANKS[phase] = rank
end

---@param each surefoot.Policy
---@return number
local function priorityOf(each)
  return type(each.priority) == "number" and each.priority or 0
end

---@param added surefoot.Policy
---@param other surefoot.Policy
---@return boolean
local function goesBefore(added, other)
  local own, theirs = order.RANKS[added.phase], order.RANKS[other.phase]
  return theirs ~= nil and (own < theirs or (own == theirs and priorityOf(added) > priorityOf(other)))
end

---The index before the first policy that belongs after this one. A policy with no phase goes last.
---@param list surefoot.Policy[]
---@param added surefoot.Policy
---@return integer
function order.indexFor(list, added)
  if added.phase == nil then
    return #list + 1
  elseif not order.RANKS[added.phase] then
    core.failValue(added.name .. ".phase", 'one of "' .. table.concat(order.PHASES, '", "') .. '"', added.phase)
  elseif added.priority ~= nil then
    check.number(added.priority, added.name .. ".priority")
  end
  for i, other in ipairs(list) do
    if goesBefore(added, other) then
      return i
    end
  end
  return #list + 1
end

return order
