-- Every hard landing bounces, unless crouch is held.
return {
  name = "bounce",
  restitution = 0.7, -- the fraction of the landing speed that it bounces back with
  minSpeed = 3,

  onLand = function(self, motion, _, impactSpeed)
    if impactSpeed >= self.minSpeed and not motion:held("crouch") then
      motion:setUpwardSpeed(self.restitution * impactSpeed)
      motion:leaveGround()
    end
  end,
}
