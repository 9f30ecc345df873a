-- Keeps the ground's velocity on leaving it, by a jump or over an edge.

---@type surefoot.Policy
local platform = {
  name = "platform",
  role = "platform",
  phase = "correct",
  priority = -10,
  inherit = "full",
  limits = { inherit = { "full", "horizontal", "upward", "none" } },
}

---This runs after the move. The ground has already carried the body in this tick, so only the velocity changes.
---@param m surefoot.Motion
function platform:onLeaveGround(m)
  if self.inherit == "none" then
    return
  end
  local upward = m.groundVX * m.upX + m.groundVY * m.upY + m.groundVZ * m.upZ
  local dropped = (self.inherit == "horizontal" or (self.inherit == "upward" and upward < 0)) and upward or 0
  m.vx = m.vx + m.groundVX - dropped * m.upX
  m.vy = m.vy + m.groundVY - dropped * m.upY
  m.vz = m.vz + m.groundVZ - dropped * m.upZ
end

return platform
