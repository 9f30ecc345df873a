-- Hold jump while falling to sink slowly. Put it before `gravity` in the list of policies.
return {
  name = "glide",
  sinkSpeed = 1.2,
  state = { active = false },

  tick = function(self, motion, state)
    local isFalling = state.active or motion:upwardSpeed() <= -self.sinkSpeed
    state.active = isFalling and motion:held("jump") and not motion.grounded
    if state.active then
      motion:setUpwardSpeed(-self.sinkSpeed)
      motion:skip("gravity")
    end
  end,
}
