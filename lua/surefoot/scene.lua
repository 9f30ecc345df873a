-- A level with more in it than triangles: `world:addScene`.
local builder = require("surefoot.scene.builder")
local check = require("surefoot.check")
local core = require("surefoot.core")
local formats = require("surefoot.level.formats")
local levelOptions = require("surefoot.level.options")
local poses = require("surefoot.scene.poses")

check.internal()

---@class surefoot.SceneOptions: surefoot.AddLevelOptions
---@field node? fun(node: surefoot.Node): table|false|nil Keys for its collider, or false for none.
---@field loop? boolean Whether each animation starts again at its end.

---@class surefoot.Node
---@field name? string
---@field parent? surefoot.Node
---@field properties table
---@field collider? surefoot.Collider
---@field position number[] In the world, as are the next two.
---@field rotation number[]
---@field scale number[]

---@class surefoot.Scene
---@field nodes surefoot.Node[] A parent comes before its children.
---@field duration number The time of the last keyframe.
---@field package _source? surefoot.level.Source It is nil once the scene is destroyed.
---@field package _entries surefoot.scene.Entry[]
---@field package _entryOf table<surefoot.Node, surefoot.scene.Entry>
---@field package _animated surefoot.scene.Entry[]
---@field package _byName table<string, surefoot.Node>
local Scene = {}
Scene.__index = Scene

local KEYS = levelOptions.setOf(levelOptions.READING .. levelOptions.POSE .. levelOptions.SHARED .. "node loop")
local MAX_TIME = 1e15

---@param scene any
---@param mayBeDestroyed? boolean
local function checkScene(scene, mayBeDestroyed)
  if getmetatable(scene) ~= Scene then
    check.fail("a scene's methods are called with a colon, as in scene:find(name)")
  elseif not (scene._source or mayBeDestroyed) then
    check.fail("the scene has been destroyed")
  end
end

---The first node with this name, or nil.
---@param name string
---@return surefoot.Node?
function Scene:find(name)
  checkScene(self, true)
  check.type(name, "string", "name")
  return self._byName[name]
end

---@param scene surefoot.Scene
---@param time number
---@param method "moveTo"|"teleport"
local function setTime(scene, time, method)
  checkScene(scene)
  check.number(time, "time", -MAX_TIME, MAX_TIME)
  for i = 1, #scene._animated do
    local entry = scene._animated[i]
    poses.setTime(entry, time)
    local collider, p, q = entry.node.collider, entry.node.position, entry.node.rotation
    if collider and not collider:isDestroyed() and collider:getType() == "kinematic" then
      collider[method](collider, p[1], p[2], p[3], q[1], q[2], q[3], q[4])
    end
  end
end

---Sends the animated nodes to their poses at this time. Their colliders travel there during the next tick.
---@param time number
function Scene:animate(time)
  setTime(self, time, "moveTo")
end

---Puts them there at once, and leaves their riders behind.
---@param time number
function Scene:seek(time)
  setTime(self, time, "teleport")
end

---A node's triangles, for drawing it at its position and rotation. Nil if it has none.
---@param node surefoot.Node
---@return surefoot.Level? level
---@return string? message why they cannot be read
function Scene:readNode(node)
  checkScene(self)
  local entry = self._entryOf[node]
  if not entry then
    core.failValue("the node", "one of this scene's nodes", node)
  elseif entry.own.triangleCount == 0 then
    return nil
  end
  local level, cause = self._source:triangles(entry.toFrame, entry.place, entry.ownToFrame)
  return level and #level.indices > 0 and level or nil, cause and "cannot read the node: " .. cause
end

---Destroys its colliders.
function Scene:destroy()
  checkScene(self, true)
  builder.destroyColliders(self._entries) -- A rewind may have brought them back.
  if self._source then
    self._source:close()
    self._source = nil
  end
end

---@return boolean
function Scene:isDestroyed()
  checkScene(self, true)
  return self._source == nil
end

---@param source surefoot.level.Source
---@param entries surefoot.scene.Entry[]
---@return surefoot.Scene
local function newScene(source, entries)
  local scene = { nodes = {}, duration = 0, _source = source, _entries = entries }
  scene._entryOf, scene._animated, scene._byName = {}, {}, {}
  for place, entry in ipairs(entries) do
    local node = entry.node
    scene.nodes[place], scene._entryOf[node] = node, entry
    scene.duration = math.max(scene.duration, entry.duration)
    scene._animated[#scene._animated + 1] = entry.isAnimated and entry or nil
    if node.name then
      scene._byName[node.name] = scene._byName[node.name] or node
    end
  end
  return (setmetatable(scene, Scene))
end

---@param path any
---@param options any
---@return surefoot.SceneOptions
local function checkOptions(path, options)
  options = levelOptions.check(path, options, KEYS, "addScene")
  if options.node ~= nil then
    check.type(options.node, "function", "node")
  end
  if options.loop ~= nil then
    check.type(options.loop, "boolean", "loop")
  end
  levelOptions.checkColliderKeys(options)
  return options --[[@as surefoot.SceneOptions]]
end

---Reads a file, and adds a collider for each node that should have one.
---@param world surefoot.World
---@param path string
---@param options? surefoot.SceneOptions
---@return surefoot.Scene? scene
---@return string? message why the file cannot be read
return function(world, path, options)
  core.worldRecord(world) -- Raises an error unless it is a living world.
  options = checkOptions(path, options)
  local source, cause, format = formats.open(path, options)
  if source and format then
    local entries, fault = builder.build(world, source, format, options)
    if entries then
      return newScene(source, entries), nil
    end
    source:close()
    cause = fault
  end
  return nil, ("cannot read scene '%s': %s"):format(path, cause)
end
