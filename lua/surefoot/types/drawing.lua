---@meta

---@alias surefoot.LineKind
---| "static" # A static collider.
---| "moving" # A kinematic or dynamic collider.
---| "sensor"
---| "body" # A controller, without its skin.
---| "skin"
---| "contact" # From one of this tick's contacts, along its normal.
---| "ground" # From where a controller stands, along the ground's normal.

-- luacheck: push no max line length
---@alias surefoot.DrawLine fun(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, kind: surefoot.LineKind)
-- luacheck: pop

---@class surefoot.World
local World = {}

---Draws the world as a wireframe, as the last tick left it. With a centre and a distance, it draws only the
---shapes and triangles that come that near along each axis.
---@param drawLine surefoot.DrawLine It may read the world but not change it.
---@param x? number
---@param y? number
---@param z? number
---@param distance? number
function World:debugDraw(drawLine, x, y, z, distance) end
