-- The library of rules. Each is a file under policies/ that a mod could have been.
local constructor = require("surefoot.policy").constructor

return {
  slope = constructor(require("surefoot.policies.slope")),
  walk = constructor(require("surefoot.policies.walk")),
  jump = constructor(require("surefoot.policies.jump")),
  gravity = constructor(require("surefoot.policies.gravity")),
  platform = constructor(require("surefoot.policies.platform")),
}
