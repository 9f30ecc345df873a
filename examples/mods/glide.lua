-- Hold jump while falling to sink slowly. It is a mode, so it gives way to swimming, ladders and the like.
return {
  name = "glide",
  phase = "mode",
  sinkSpeed = 1.2,
  state = { active = false },

  tick = function(self, motion, state)
    local isFalling = state.active or motion:upwardSpeed() <= -self.sinkSpeed
    state.active = isFalling and motion:held("jump") and not motion.grounded and motion:claim("glide")
    if state.active then
      motion:setUpwardSpeed(-self.sinkSpeed)
      motion:unskip("steering") -- The player still steers.
    end
  end,
}
