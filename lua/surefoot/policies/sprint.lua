-- Runs faster while "sprint" is held. A sprint carries on through a jump, but cannot begin in one.

---@type surefoot.Policy
local sprint = {
  name = "sprint",
  role = "sprint",
  phase = "input",
  priority = 40,
  speedScale = 1.6,
  state = { active = false },
}

---@param m surefoot.Motion
---@param state table
function sprint:tick(m, state)
  state.active = m:held("sprint") and (m.grounded or state.active) and not m:state("crouch", "active")
  if state.active then
    m.speedScale = m.speedScale * self.speedScale
  end
end

return sprint
