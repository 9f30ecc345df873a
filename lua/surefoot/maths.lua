-- A table like Lua's `math`, whose inexact functions are the C module's and not the host's.
-- With a release build, they give the same bits on every system.
require("surefoot.loader").loadCore()
local core = require("surefoot.core")

---@class surefoot.Math: mathlib
---@field atan fun(y: number, x?: number): number
---@field atan2 fun(y: number, x: number): number
---@field hypot fun(x: number, y: number): number
---@field log2 fun(x: number): number
---@field log10 fun(x: number): number
---@field pow fun(base: number, exponent: number): number Use it in place of `^`, which calls the host's library.
local maths = {}

-- Some Luas have these. They are inexact, and the module has none to put in their place.
local LEFT_OUT = { cosh = true, sinh = true, tanh = true }

for name, value in pairs(math) do
  if not LEFT_OUT[name] then
    maths[name] = value
  end
end
for name, replacement in pairs(core.maths) do
  maths[name] = replacement
end

return maths
