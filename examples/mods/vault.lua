-- Walking into a wall hops onto it, if its top is within reach and there is room there.
return {
  name = "vault",
  reach = 1.6,
  clearance = 0.2,

  tick = function(self, motion)
    local x, y, z, inputLength = motion:heading(motion.moveX, motion.moveY, motion.moveZ)
    local facesWall = motion.onWall and x * motion.wallX + y * motion.wallY + z * motion.wallZ < -0.5
    if not (motion.grounded and facesWall and inputLength > 0) then
      return
    end
    local ahead = 2 * motion:body("radius")
    local upX, upY, upZ = self.reach * motion.upX, self.reach * motion.upY, self.reach * motion.upZ
    x, y, z = motion.x + ahead * x + upX, motion.y + ahead * y + upY, motion.z + ahead * z + upZ
    local fraction = motion:fits(x, y, z) and motion:raycast(x, y, z, -upX, -upY, -upZ)
    if fraction then
      motion:setUpwardSpeed(motion:speedToRise((1 - fraction) * self.reach + self.clearance))
      motion:leaveGround()
    end
  end,
}
