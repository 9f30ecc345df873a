---@meta _

---What colliders and controllers have in common.
---@class surefoot.Object
local Object = {}

---A collider's origin, or a controller's foot.
---@return number x, number y, number z
function Object:getPosition() end

---The position to draw it at, between the last two ticks.
---@return number x, number y, number z
function Object:getRenderPosition() end

---The `id` that it was made with.
---@return string|integer|nil
function Object:getId() end

---Nothing collides with a disabled object. A disabled controller does not move, and runs no policy.
---@param enabled boolean
function Object:setEnabled(enabled) end

---@return boolean
function Object:isEnabled() end

---@return integer
function Object:getLayer() end

---@param layer integer
function Object:setLayer(layer) end

---@return integer
function Object:getMask() end

---Two objects collide only if the mask of each has a layer of the other.
---@param mask integer
function Object:setMask(mask) end

---@return surefoot.Ride
function Object:getRide() end

---@param ride surefoot.Ride
function Object:setRide(ride) end

---@return any
function Object:getUserData() end

---@param value any
function Object:setUserData(value) end

---It is safe to call this twice.
function Object:destroy() end

---@return boolean
function Object:isDestroyed() end
