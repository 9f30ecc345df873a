-- The built-in policies. Each is a file under policies/, and uses only what a mod can use.
local constructor = require("surefoot.policy").constructor

return {
  crouch = constructor(require("surefoot.policies.crouch")),
  sprint = constructor(require("surefoot.policies.sprint")),
  surface = constructor(require("surefoot.policies.surface")),
  follow = constructor(require("surefoot.policies.follow")),
  avoid = constructor(require("surefoot.policies.avoid")),
  ladder = constructor(require("surefoot.policies.ladder")),
  swim = constructor(require("surefoot.policies.swim")),
  dash = constructor(require("surefoot.policies.dash")),
  slope = constructor(require("surefoot.policies.slope")),
  wallJump = constructor(require("surefoot.policies.wallJump")),
  walk = constructor(require("surefoot.policies.walk")),
  jump = constructor(require("surefoot.policies.jump")),
  airJump = constructor(require("surefoot.policies.airJump")),
  quake = constructor(require("surefoot.policies.quake")),
  gravity = constructor(require("surefoot.policies.gravity")),
  ledgeGuard = constructor(require("surefoot.policies.ledgeGuard")),
  platform = constructor(require("surefoot.policies.platform")),
}
