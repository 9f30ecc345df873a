---@meta _

---A piece of the world.
---@class surefoot.Collider: surefoot.Object
local Collider = {}

---Kinematic: reaches this pose during the next tick, carrying riders and pushing what is in the way.
---@param x number
---@param y number
---@param z number
---@param qx? number
---@param qy? number
---@param qz? number
---@param qw? number
function Collider:moveTo(x, y, z, qx, qy, qz, qw) end

---Moves it there instantly, without carrying its riders.
---@param x number
---@param y number
---@param z number
---@param qx? number
---@param qy? number
---@param qz? number
---@param qw? number
function Collider:teleport(x, y, z, qx, qy, qz, qw) end

---Kinematic or dynamic.
---@param x number
---@param y number
---@param z number
function Collider:setVelocity(x, y, z) end

---@return number x, number y, number z
function Collider:getVelocity() end

---Kinematic or dynamic: radians per second about each world axis.
---@param x number
---@param y number
---@param z number
function Collider:setAngularVelocity(x, y, z) end

---@return number x, number y, number z
function Collider:getAngularVelocity() end

---Carries riders without moving, as a conveyor does.
---@param x number
---@param y number
---@param z number
function Collider:setSurfaceVelocity(x, y, z) end

---@return number x, number y, number z
function Collider:getSurfaceVelocity() end

---Dynamic: at a point in the world, or at its centre.
---@param x number
---@param y number
---@param z number
---@param px? number
---@param py? number
---@param pz? number
function Collider:applyImpulse(x, y, z, px, py, pz) end

---@return number x, number y, number z, number w
function Collider:getRotation() end

---The rotation to draw it with, between the last two ticks.
---@return number x, number y, number z, number w
function Collider:getRenderRotation() end

---Moves a kinematic collider by one tick, while everything else waits. See `Character:step`.
---@param dt number
function Collider:step(dt) end

---@return boolean
function Collider:isSensor() end

---@return boolean
function Collider:detectsDynamic() end

---@return boolean
function Collider:isOneWay() end

---@return surefoot.ColliderType
function Collider:getType() end

---@return string?
function Collider:getName() end

---The name of its surface, or of one triangle.
---In a compound with materials, a convex part counts as a triangle.
---@param triangle? integer
---@return string?
function Collider:getMaterial(triangle) end

---For a sensor. Nil clears it.
---@param name "enter"|"exit"
---@param callback? fun(sensor: surefoot.Collider, visitor: surefoot.Controller|surefoot.Collider)
function Collider:setCallback(name, callback) end
