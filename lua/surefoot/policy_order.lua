-- Where a policy belongs in a list, by its `phase` and its `priority`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local warnings = require("surefoot.warnings")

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

---@param added surefoot.Policy
local function checkPlace(added)
  if not order.RANKS[added.phase] then
    core.failValue(added.name .. ".phase", 'one of "' .. table.concat(order.PHASES, '", "') .. '"', added.phase)
  elseif added.priority ~= nil then
    check.number(added.priority, added.name .. ".priority")
  end
end

---A mod's mistake must not raise an error in the game, so it gets a warning.
---@param mod surefoot.Policy
---@return boolean
local function hasValidPlace(mod)
  local isValid, problem = pcall(checkPlace, mod)
  if not isValid then
    warnings.warn("%s; the mod goes last", (tostring(problem):gsub("^.-:%d+: ", "")))
  end
  return isValid
end

---The index before the first policy that belongs after this one. A policy with no phase goes last.
---@param list surefoot.Policy[]
---@param added surefoot.Policy
---@return integer
function order.indexFor(list, added)
  local isMod = added.textChecksum ~= nil
  if added.phase == nil or (isMod and not hasValidPlace(added)) then
    return #list + 1
  end
  checkPlace(added)
  for i, other in ipairs(list) do
    if goesBefore(added, other) then
      return i
    end
  end
  return #list + 1
end

return order
