-- Hold jump in the air to fly for as long as the fuel lasts. The ground fills the tank.
return {
  name = "jetpack",
  thrust = 16,
  tank = 1.5, -- seconds of flight
  state = { fuel = 0 },

  tick = function(self, motion, state, dt)
    if motion.grounded then
      state.fuel = self.tank
    elseif motion:held("jump") and state.fuel > 0 then
      local burnt = math.min(state.fuel, dt)
      local push = self.thrust * burnt / dt
      state.fuel = state.fuel - burnt
      motion.ax = motion.ax + push * motion.upX
      motion.ay = motion.ay + push * motion.upY
      motion.az = motion.az + push * motion.upZ
    end
  end,
}
