-- surefoot: a 3D kinematic character controller.
local check = require("surefoot.check")
local core = require("surefoot.core")
local fusedMultiplyAdd = require("surefoot.fused_multiply_add")
local jitLimits = require("surefoot.jit_limits")
local level = require("surefoot.level")
local maths = require("surefoot.maths")
local sandbox = require("surefoot.sandbox")
local world = require("surefoot.world")

check.internal()
fusedMultiplyAdd.turnOff(jit)
jitLimits.raise(jit)

local surefoot = {
  newWorld = world.new,
  newSphere = core.newSphere,
  newCapsule = core.newCapsule,
  newBox = core.newBox,
  readLevel = level.read,
  loadPolicy = sandbox.loadPolicy,
  loadPolicyFile = sandbox.loadPolicyFile,
  definePolicy = require("surefoot.policy").define,
  setWarningHandler = require("surefoot.warnings").setHandler,
  compareSnapshots = require("surefoot.snapshot").compare,
  hashSnapshot = require("surefoot.snapshot").hash,
  newInputBuffer = require("surefoot.input_buffer").new,
  newPredictor = require("surefoot.predictor").new,
  math = maths,
  policies = require("surefoot.policies"),
  presets = require("surefoot.presets"),
}

---The quaternion that rotates by an angle, in radians, about an axis.
---@param angle number
---@param x number
---@param y number
---@param z number
---@return number qx, number qy, number qz, number qw
function surefoot.angleAxis(angle, x, y, z)
  check.number(angle, "angle")
  check.xyz(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  if length == 0 then
    check.fail("the axis must not be zero")
  end
  local scale = maths.sin(angle / 2) / length
  return x * scale, y * scale, z * scale, maths.cos(angle / 2)
end

return surefoot
