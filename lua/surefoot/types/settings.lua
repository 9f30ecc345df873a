---@meta _

-- The tables that constructors take.

---`{ 1, 2, 3 }`, or anything with `.x`, `.y` and `.z`.
---@alias surefoot.Vector number[]|{ x: number, y: number, z: number }|userdata

---A quaternion: `{ x, y, z, w }`, or anything with those fields.
---@alias surefoot.Rotation number[]|{ x: number, y: number, z: number, w: number }|userdata

---A flat list of numbers, or a list of vectors.
---@alias surefoot.Points number[]|surefoot.Vector[]

---@alias surefoot.Ride
---| "carry" # Ground that takes its riders along.
---| "none" # Ground that leaves them where they are.
---| "slide" # Never ground.

---@alias surefoot.ColliderType
---| "static"
---| "kinematic" # Moved by the game.
---| "dynamic" # A rigid body.

---@alias surefoot.BodyShape "capsule"|"box"

---@alias surefoot.Climbing
---| "constrained" # No ledge above `stepHeight` is climbed.
---| "easy" # A capsule's round bottom adds to `stepHeight`.

---@class surefoot.WorldSettings
---@field gravity? surefoot.Vector `{ 0, -9.81, 0 }`
---@field tickRate? number Ticks per second in `update`: 60.
---@field maxTicks? integer The most ticks in one `update`: 8.
---@field shortcuts? boolean False sends every sweep to Bullet, uncached: slow, for checking.

---@class surefoot.ObjectSettings
---@field position? surefoot.Vector A primitive's centre, or a controller's foot.
---@field layer? integer 32 bits: 1.
---@field mask? integer The layers that it collides with: all.
---@field ride? surefoot.Ride "carry" for a collider, "slide" for a controller.
---@field id? string|integer The game's own name for it. It must be unique in its world.
---@field userData? any

---@class surefoot.ColliderSettings: surefoot.ObjectSettings
---@field rotation? surefoot.Rotation
---@field scale? number|surefoot.Vector A vector only for a mesh or a hull.
---@field type? surefoot.ColliderType "static"
---@field sensor? boolean It blocks nothing, and tells who enters and leaves.
---@field detectDynamic? boolean A sensor tells of dynamic colliders too.
---@field oneWay? boolean It blocks only a controller whose foot is above it.
---@field name? string What `motion:inSensor` knows it by.
---@field material? string The name of its whole surface.
---@field materials? { first: integer, count: integer, material: string? }[] Names for runs of triangles.
---@field mass? number Of a dynamic collider: 1.
---@field centerOfMass? "position"|"shape"|surefoot.Vector Of a dynamic collider: "position".
---@field friction? number Against dynamic colliders: 0.5.
---@field restitution? number From 0 to 1.

---@class surefoot.BoxSettings: surefoot.ColliderSettings
---@field size surefoot.Vector Full extents.

---@class surefoot.SphereSettings: surefoot.ColliderSettings
---@field radius number

---A capsule or a cylinder, along its own Y axis.
---@class surefoot.ColumnSettings: surefoot.ColliderSettings
---@field radius number
---@field height number From end to end.

---One flat list nx, ny, nz, d, nx, ..., or a list of { nx, ny, nz, d }. Inside is where n . p <= d.
---@alias surefoot.Planes number[]|number[][]

---It needs either `points` or `planes`.
---@class surefoot.HullSettings: surefoot.ColliderSettings
---@field points? surefoot.Points
---@field planes? surefoot.Planes

---@class surefoot.MeshSettings: surefoot.ColliderSettings
---@field vertices surefoot.Points
---@field indices? integer[] Three per triangle, from 1. Without them, every three vertices are a triangle.

---@class surefoot.HeightfieldSettings: surefoot.ColliderSettings
---@field heights number[] Row after row, from the sample at `position`.
---@field columns integer Samples along X.
---@field rows integer Samples along Z.
---@field cellSize number

---One part of a compound. It also has the keys that its shape needs, such as `size`.
---@class surefoot.Part
---@field shape "box"|"sphere"|"capsule"|"cylinder"|"hull"|"mesh"|"heightfield"|"compound"
---@field position? surefoot.Vector In the compound's frame.
---@field rotation? surefoot.Rotation
---@field scale? number|surefoot.Vector
---@field material? string Without one, it has that of the compound around it.
---@field materials? { first: integer, count: integer, material: string? }[] For runs of this part's own triangles.
---@field [string] any

---@class surefoot.CompoundSettings: surefoot.ColliderSettings
---@field parts surefoot.Part[]

---@class surefoot.ControllerSettings: surefoot.ObjectSettings
---@field shape? surefoot.BodyShape "capsule"
---@field radius? number 0.3
---@field height? number From end to end: 1.8.
---@field skin? number The gap kept around the body: 0.02.
---@field stepHeight? number The tallest ledge that it walks onto: 0.35.
---@field climbing? surefoot.Climbing "constrained"
---@field snapDistance? number The reach of ground snapping: `stepHeight`.
---@field maxSlope? number The steepest ground, in radians: `math.rad(50)`.
---@field up? surefoot.Vector Against gravity, or +Y without any.
---@field mass? number Against dynamic colliders: 70.
---@field pushForce? number The greatest force that it pushes them with: 500.
---@field stepInAir? boolean Whether it also steps onto a ledge from the air.
---@field flatFoot? boolean Whether a capsule stands level at a ledge, until its axis is a radius past it.
---@field pushable? boolean Whether controllers that walk into it move it.

---@class surefoot.CharacterSettings: surefoot.ControllerSettings
---@field policies? surefoot.Policy[] `surefoot.presets.default()`
