-- The built-in policies. Each is a file under policies/, and uses only what a mod can use.
local define = require("surefoot.policy").defineBuiltIn

return {
  crouch = define(require("surefoot.policies.crouch")),
  sprint = define(require("surefoot.policies.sprint")),
  surface = define(require("surefoot.policies.surface")),
  follow = define(require("surefoot.policies.follow")),
  avoid = define(require("surefoot.policies.avoid")),
  ladder = define(require("surefoot.policies.ladder")),
  swim = define(require("surefoot.policies.swim")),
  dash = define(require("surefoot.policies.dash")),
  slope = define(require("surefoot.policies.slope")),
  wallJump = define(require("surefoot.policies.wallJump")),
  walk = define(require("surefoot.policies.walk")),
  jump = define(require("surefoot.policies.jump")),
  airJump = define(require("surefoot.policies.airJump")),
  quake = define(require("surefoot.policies.quake")),
  gravity = define(require("surefoot.policies.gravity")),
  ledgeGuard = define(require("surefoot.policies.ledgeGuard")),
  platform = define(require("surefoot.policies.platform")),
}
