-- Jumps again in the air, with a press that no earlier policy has used.

---@type surefoot.Policy
local airJump = {
  name = "airJump",
  role = "airJump",
  phase = "jump",
  priority = 10,
  count = 1, -- how many air jumps it has between landings
  height = 1,
  limits = { count = { 0, math.huge } },
  state = { used = 0 },
}

---@param m surefoot.Motion
---@param state table
function airJump:tick(m, state)
  if not m.grounded and state.used + 1 <= self.count and m:consume("jump") then
    local speed = m:speedToRise(self.height)
    m:setUpwardSpeed(math.max(speed, m:upwardSpeed()))
    state.used = state.used + 1
    m:emit("airJump")
  end
end

---@param state table
function airJump.onLand(_, _, state)
  state.used = 0
end

return airJump
