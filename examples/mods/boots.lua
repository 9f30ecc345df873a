-- Gravity boots: walk into a wall, and it becomes the floor. Crouch, or fall for a while, to turn back.

-- The input must point into a wall by at least this much.
local MIN_PUSH = 0.7

local function turnBack(motion, state)
  state.active = state.active and not motion:setUp(state.homeX, state.homeY, state.homeZ, "center")
end

local function stepOntoWall(motion, state)
  local upX, upY, upZ = motion.upX, motion.upY, motion.upZ
  if motion:setUp(motion.wallX, motion.wallY, motion.wallZ, "center") and not state.active then
    state.active, state.homeX, state.homeY, state.homeZ = true, upX, upY, upZ
  end
end

return {
  name = "boots",
  phase = "orient", -- The other policies must see the new `up`.
  holdTime = 1.2, -- how long they hold in the air, which is enough for a jump
  state = { active = false, airTime = 0, homeX = 0, homeY = 0, homeZ = 0 },

  tick = function(self, motion, state, dt)
    local push = -(motion.moveX * motion.wallX + motion.moveY * motion.wallY + motion.moveZ * motion.wallZ)
    state.airTime = motion.grounded and 0 or state.airTime + dt
    if motion:held("crouch") or state.airTime > self.holdTime then
      turnBack(motion, state)
    elseif motion.grounded and motion.onWall and push >= MIN_PUSH then
      stepOntoWall(motion, state)
    end
  end,

  onRemove = function(_, motion, state)
    turnBack(motion, state)
  end,
}
