---@meta _

---The point that stays where it is in a `resize`.
---@alias surefoot.Anchor "foot"|"center"|"head"

---@alias surefoot.Cause
---| "recovery" # Depenetration, and being pushed.
---| "carry" # Riding its ground.
---| "active" # Its own move.

---@alias surefoot.Status
---| "free"
---| "crushed" # Squeezed by a moving collider.
---| "stuck" # In any other overlap that depenetration cannot resolve.

---@alias surefoot.CallbackName
---| "hit" # `(controller, ...)` with what `getContact` returns, for each contact.
---| "filter" # `(controller, object)`: return false to pass through it.
---| "ride" # `(controller, object)`: return a `ride` to override the object's.
---| "crush" # `(controller, object)`
---| "stuck" # `(controller)`: may return a foot position to try.
---| "policyError" # `(character, name, message)`: a sandboxed policy was switched off.

---One sweep of the body. The last five fields are nil if it hit nothing.
---@class surefoot.TraceEntry
---@field phase "push"|"carry"|"slide"|"step"|"snap"
---@field from number[] Where the foot started.
---@field displacement number[] The requested displacement.
---@field fraction number The fraction of that before the hit.
---@field object? surefoot.Collider|surefoot.Controller
---@field point? number[]
---@field normal? number[]
---@field gap? number From the body to the object, where it stopped.
---@field refusal? "too high"|"no tread"|"no headroom"|"no landing"|"not ground" Why it did not step over.

---A body that slides, steps and stays out of other objects.
---@class surefoot.Controller: surefoot.Object
local Controller = {}

---Moves by a displacement, with sliding, step-up and ground snapping. Returns on which sides it was blocked.
---@param dx number
---@param dy number
---@param dz number
---@return boolean down, boolean sides, boolean up
function Controller:move(dx, dy, dz) end

---As `move`, from a velocity relative to its ground and an acceleration, so the end velocity is known.
---@param dt number
---@param vx number
---@param vy number
---@param vz number
---@param ax? number
---@param ay? number
---@param az? number
---@return boolean down, boolean sides, boolean up
function Controller:advance(dt, vx, vy, vz, ax, ay, az) end

---Puts it in the air, with no ground snapping in its next move.
function Controller:leaveGround() end

---Falls through the one-way collider that it stands on.
---@return boolean hasDropped False if its ground is anything else.
function Controller:dropThrough() end

---Sets the foot, and forgets ground and velocity.
---@param x number
---@param y number
---@param z number
function Controller:teleport(x, y, z) end

---@param height number
---@param radius? number
---@param anchor? surefoot.Anchor "foot"
---@return boolean hadRoom If not, nothing has changed.
function Controller:resize(height, radius, anchor) end

---Whether the body would overlap nothing with its foot there.
---@param x number
---@param y number
---@param z number
---@return boolean
function Controller:fits(x, y, z) end

---Turns the body.
---@param x number
---@param y number
---@param z number
---@return boolean hadRoom If not, nothing has changed.
function Controller:setUp(x, y, z) end

---@return number x, number y, number z
function Controller:getUp() end

---@return surefoot.BodyShape
function Controller:getShape() end

---@return number
function Controller:getRadius() end

---@return number
function Controller:getHeight() end

---@return surefoot.Climbing
function Controller:getClimbing() end

---@param climbing surefoot.Climbing
function Controller:setClimbing(climbing) end

---@return number
function Controller:getSkin() end

---@param skin number
function Controller:setSkin(skin) end

---@return number
function Controller:getStepHeight() end

---@param stepHeight number
function Controller:setStepHeight(stepHeight) end

---@return number
function Controller:getSnapDistance() end

---@param snapDistance number
function Controller:setSnapDistance(snapDistance) end

---@return number
function Controller:getMaxSlope() end

---@param maxSlope number In radians.
function Controller:setMaxSlope(maxSlope) end

---@return number
function Controller:getMass() end

---@param mass number
function Controller:setMass(mass) end

---@return number
function Controller:getPushForce() end

---@param pushForce number
function Controller:setPushForce(pushForce) end

---@return boolean
function Controller:getStepInAir() end

---@param stepInAir boolean
function Controller:setStepInAir(stepInAir) end

---@return boolean
function Controller:getFlatFoot() end

---@param flatFoot boolean
function Controller:setFlatFoot(flatFoot) end

---@return boolean
function Controller:getPushable() end

---@param pushable boolean
function Controller:setPushable(pushable) end

---@return number x, number y, number z
function Controller:getCenter() end

---As `getRenderPosition`, with steps eased out, for a camera.
---@return number x, number y, number z
function Controller:getSmoothPosition() end

---@return boolean
function Controller:isGrounded() end

---Nil in the air.
---@return surefoot.Collider|surefoot.Controller|nil object, integer? triangle
function Controller:getGround() end

---Nil in the air.
---@return number? x, number? y, number? z
function Controller:getGroundNormal() end

---In world space, at the end of the tick. Nil after `move`.
---@return number? x, number? y, number? z
function Controller:getVelocity() end

---As `getVelocity`, minus the ground's velocity.
---@return number? x, number? y, number? z
function Controller:getRelativeVelocity() end

---The velocity of the ground at the foot, including that from its rotation.
---@return number x, number y, number z
function Controller:getGroundVelocity() end

---How far the ground turned about `up` in this tick.
---@return number radians
function Controller:getGroundTurn() end

---How far it went in this tick.
---@param part? surefoot.Cause All three if left out.
---@return number x, number y, number z
function Controller:getDisplacement(part) end

---That displacement divided by the tick's length. Nil if no tick has given it a length.
---@param part? surefoot.Cause
---@return number? x, number? y, number? z
function Controller:getAverageVelocity(part) end

---The height that step-up and ground snapping added in this tick.
---@return number
function Controller:getStepOffset() end

---@return surefoot.Status
function Controller:getStatus() end

---@return integer
function Controller:getContactCount() end

---One of this tick's contacts. The normal points at the controller; d is the relative displacement at the hit.
---@param index integer
---@return surefoot.Collider|surefoot.Controller|nil object Nil if it has been destroyed since.
---@return number px, number py, number pz, number nx, number ny, number nz, integer? triangle
---@return number dx, number dy, number dz, number fraction
function Controller:getContact(index) end

---Nil clears it.
---@param name surefoot.CallbackName
---@param callback? fun(controller: surefoot.Controller, ...: any): ...
function Controller:setCallback(name, callback) end

---Records the sweeps of each tick from now on, for `getTrace`.
---@param tracing boolean
function Controller:setTracing(tracing) end

---@return boolean
function Controller:isTracing() end

---This tick's sweeps, in order.
---@return surefoot.TraceEntry[]
function Controller:getTrace() end
