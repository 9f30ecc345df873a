-- Every hard landing bounces, unless crouch is held.
return {
  name = "bounce",
  share = 0.7, -- of the landing speed
  leastSpeed = 3,

  onLand = function(self, motion, _, impactSpeed)
    if impactSpeed >= self.leastSpeed and not motion:held("crouch") then
      motion:setUpwardSpeed(self.share * impactSpeed)
      motion:leaveGround()
    end
  end,
}
