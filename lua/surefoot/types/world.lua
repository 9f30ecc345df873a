---@meta _

---@class surefoot.Stats
---@field sweeps integer
---@field casts integer Convex casts by Bullet.
---@field refills integer Refills of the controllers' caches.
---@field recoveries integer Depenetrations.

---Colliders and controllers, and the tick that moves them.
---@class surefoot.World
local World = {}

---@param settings surefoot.BoxSettings
---@return surefoot.Collider
function World:addBox(settings) end

---@param settings surefoot.SphereSettings
---@return surefoot.Collider
function World:addSphere(settings) end

---@param settings surefoot.ColumnSettings
---@return surefoot.Collider
function World:addCapsule(settings) end

---@param settings surefoot.ColumnSettings
---@return surefoot.Collider
function World:addCylinder(settings) end

---@param settings surefoot.HullSettings
---@return surefoot.Collider
function World:addHull(settings) end

---@param settings surefoot.MeshSettings
---@return surefoot.Collider
function World:addMesh(settings) end

---@param settings surefoot.HeightfieldSettings
---@return surefoot.Collider
function World:addHeightfield(settings) end

---@param settings surefoot.CompoundSettings
---@return surefoot.Collider
function World:addCompound(settings) end

---A body with no gravity and no policies, for the game to move.
---@param settings? surefoot.ControllerSettings
---@return surefoot.Controller
function World:newController(settings) end

---The nearest hit along a displacement, or nil. It ignores sensors, and solids that it starts inside.
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param mask? integer
---@param ignore? surefoot.Object
---@return surefoot.Collider|surefoot.Controller|nil object
---@return number fraction, number px, number py, number pz, number nx, number ny, number nz, integer? triangle
function World:raycast(x, y, z, dx, dy, dz, mask, ignore) end

---As `raycast`, for a shape whose centre starts at x, y, z.
---@param shape surefoot.Shape
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param mask? integer
---@param ignore? surefoot.Object
---@return surefoot.Collider|surefoot.Controller|nil object
---@return number fraction, number px, number py, number pz, number nx, number ny, number nz, integer? triangle
function World:sweep(shape, x, y, z, dx, dy, dz, mask, ignore) end

---The objects that a shape overlaps, sensors included.
---@param shape surefoot.Shape
---@param x number
---@param y number
---@param z number
---@param mask? integer
---@param list? table To fill, in place of a new one.
---@return (surefoot.Collider|surefoot.Controller)[]
function World:overlap(shape, x, y, z, mask, list) end

---How far `update` is between the last two ticks, from 0 to 1. After a plain `step`, it is 1.
---@return number
function World:getRenderFraction() end

---The object that has this id, or nil.
---@param id string|integer
---@return surefoot.Collider|surefoot.Controller|nil
function World:getObject(id) end

---@return number x, number y, number z
function World:getGravity() end

---@param x number
---@param y number
---@param z number
function World:setGravity(x, y, z) end

---The work done since the last call.
---@return surefoot.Stats
function World:getStats() end

---Destroys everything in it too. It is safe to call this twice.
function World:destroy() end

---@return boolean
function World:isDestroyed() end
