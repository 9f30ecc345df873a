-- One character's tick: its policies in order, one move in C, and the hooks for what happened.
local check = require("surefoot.check")
local core = require("surefoot.core")
local motion = require("surefoot.motion")

check.internal()

local fill, drive = motion.fill, core.drive

---@param set table
local function clear(set)
  for key in pairs(set) do
    set[key] = nil
  end
end

---@param record surefoot.CharacterRecord
---@param hook string
---@param m surefoot.Motion
---@param x? number
---@param y? number
---@param z? number
local function runHook(record, hook, m, x, y, z)
  local policies = record.hooks[hook]
  for i = 1, #policies do
    local policy = policies[i]
    policy[hook](policy, m, policy.state, x, y, z)
  end
end

---@param record surefoot.CharacterRecord
---@param m surefoot.Motion
local function runGroundHook(record, m)
  record.wasGrounded = m.grounded
  if m.grounded then
    runHook(record, "onLand", m, core.getImpactSpeed(record.character))
  else
    runHook(record, "onLeaveGround", m)
  end
end

---@param record surefoot.CharacterRecord
---@param m surefoot.Motion
local function runHitHooks(record, m)
  local character = record.character
  local i = 1
  while not character:isDestroyed() and i <= character:getContactCount() do
    local _, _, _, _, nx, ny, nz = character:getContact(i)
    runHook(record, "onHit", m, nx, ny, nz)
    i = i + 1
  end
end

---Hooks see the body as the move left it, and may change the velocity that it ends the tick with.
---@param record surefoot.CharacterRecord
---@param m surefoot.Motion
---@param isCrushed boolean?
local function runHooksAfterMove(record, m, isCrushed)
  fill(m, record)
  local character, grounded, vx, vy, vz = record.character, m.grounded, m.vx, m.vy, m.vz
  if grounded ~= record.wasGrounded then
    runGroundHook(record, m)
  end
  if record.wantsHits then
    runHitHooks(record, m)
  end
  if isCrushed then
    runHook(record, "onCrush", m)
  end
  if character:isDestroyed() then
    return
  end
  if grounded and not m.grounded then
    character:leaveGround()
  end
  if m.vx ~= vx or m.vy ~= vy or m.vz ~= vz then
    core.amendVelocity(character, m.vx, m.vy, m.vz)
  end
end

---Returns false if the character has been destroyed.
---@param record surefoot.CharacterRecord
---@param m surefoot.Motion
---@param dt number
---@return boolean
return function(record, m, dt)
  if not fill(m, record) then
    return false
  end
  -- The ground may have come or gone before the rules run: a lift arrives, a platform is destroyed.
  if m.grounded ~= record.wasGrounded then
    clear(record.skipped) -- the last tick's, which no snapshot holds
    runGroundHook(record, m)
  end
  if record.hasSkipped then
    record.hasSkipped = false
    clear(record.skipped)
  end
  local policies = record.hooks.tick
  for i = 1, #policies do
    local policy = policies[i]
    if not (record.hasSkipped and record.skipped[policy.name]) then
      policy:tick(m, policy.state, dt)
    end
  end
  if record.hasPresses then
    record.hasPresses = false
    clear(record.input.pressed)
  end
  local grounded, isCrushed =
    drive(record.character, dt, m.grounded, m.climbSteep, m.vx, m.vy, m.vz, m.ax, m.ay, m.az, m.dvx, m.dvy, m.dvz)
  if grounded ~= nil and (grounded ~= record.wasGrounded or isCrushed or record.wantsHits) then
    runHooksAfterMove(record, m, isCrushed)
  end
  return grounded ~= nil
end
