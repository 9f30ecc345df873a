-- Works out where a scene's nodes are in the world: at rest, and at a time in their animation.
local keyframes = require("surefoot.scene.keyframes")
local matrix = require("surefoot.level.matrix")

---A node of a scene, with what only the scene needs to know of it.
---@class surefoot.scene.Entry
---@field node surefoot.Node
---@field own surefoot.level.Node
---@field place integer In the file's list of nodes.
---@field parent? surefoot.scene.Entry
---@field outer surefoot.Matrix Its parent's `world`, or the whole file's.
---@field relative surefoot.Matrix From its own frame to its parent's.
---@field world surefoot.Matrix
---@field toFrame surefoot.Matrix From the file's coordinates, with every node at rest, to the frame of its collider.
---@field ownToFrame surefoot.Matrix From its own coordinates to that frame.
---@field keptScale? number[] Its scale at rest, which its collider keeps if it grows from nothing.
---@field channels? table<string, surefoot.level.Channel> If it has any.
---@field duration number Of those.
---@field loops? boolean
---@field isAnimated? boolean It or an ancestor has channels.

local poses = {}

---Without models, the file's axes and unit are only a way to write places down, so a node must not take them on.
---@param own surefoot.level.Node
---@param outer surefoot.Matrix
---@param undoAxes? surefoot.Matrix
---@return surefoot.scene.Entry
local function newEntry(own, outer, undoAxes)
  local relative = own.matrix and matrix.fromColumns(own.matrix)
    or matrix.fromPose(own.translation, own.rotation, own.scale)
  local world = matrix.compose(outer, relative)
  local node = { name = own.name, properties = own.properties or {}, position = {}, rotation = {}, scale = {} }
  matrix.toPose(undoAxes and matrix.compose(world, undoAxes) or world, node.position, node.rotation, node.scale)
  return { node = node, own = own, outer = outer, relative = relative, world = world, duration = 0 }
end

---@param node surefoot.Node
---@param toWorld surefoot.Matrix
---@return surefoot.Matrix
local function toFrameOf(node, toWorld)
  return matrix.compose(matrix.inverse(matrix.fromPose(node.position, node.rotation)), toWorld)
end

---@param nodes surefoot.level.Node[]
---@param toWorld surefoot.Matrix From the file's coordinates.
---@param undoAxes? surefoot.Matrix
---@return surefoot.scene.Entry[]
function poses.placeAll(nodes, toWorld, undoAxes)
  local entries = {}
  for place, own in ipairs(nodes) do
    local parent = entries[own.parent]
    local entry = newEntry(own, parent and parent.world or toWorld, undoAxes)
    entry.place, entry.parent, entry.node.parent = place, parent, parent and parent.node
    if own.triangleCount > 0 then
      entry.toFrame, entry.ownToFrame = toFrameOf(entry.node, toWorld), toFrameOf(entry.node, entry.world)
    end
    entries[place] = entry
  end
  return entries
end

---Gives an entry its channels, and the pose that they write to.
---@param entry surefoot.scene.Entry
---@param channels table<string, surefoot.level.Channel>
function poses.setChannels(entry, channels)
  local own = entry.own
  own.translation, own.rotation, own.scale =
    own.translation or { 0, 0, 0 }, own.rotation or { 0, 0, 0, 1 }, own.scale or { 1, 1, 1 }
  if own.matrix then
    matrix.toPose(entry.relative, own.translation, own.rotation, own.scale)
  end
  entry.channels = channels
  for _, channel in pairs(channels) do
    entry.duration = math.max(entry.duration, channel.times[#channel.times])
  end
end

local PATHS = { "translation", "rotation", "scale" }

---Its parent must be at that time already.
---@param entry surefoot.scene.Entry
---@param time number
function poses.setTime(entry, time)
  local own, node, channels = entry.own, entry.node, entry.channels
  if channels then
    if entry.loops and entry.duration > 0 then
      time = time - math.floor(time / entry.duration) * entry.duration
    end
    for i = 1, #PATHS do
      if channels[PATHS[i]] then
        keyframes.sample(channels[PATHS[i]], time, own[PATHS[i]])
      end
    end
    matrix.fromPose(own.translation, own.rotation, own.scale, entry.relative)
  end
  matrix.toPose(matrix.compose(entry.outer, entry.relative, entry.world), node.position, node.rotation, node.scale)
end

---Puts a node at the time 0, which gives its collider its shape. Its parent must be there already.
---@param entry surefoot.scene.Entry
function poses.begin(entry)
  if not entry.isAnimated then
    return
  end
  local scale = entry.node.scale
  local scaleAtRest = { scale[1], scale[2], scale[3] }
  poses.setTime(entry, 0)
  if matrix.isFlat(entry.world) then
    entry.keptScale = scaleAtRest
  elseif entry.own.triangleCount > 0 then
    entry.ownToFrame = toFrameOf(entry.node, entry.world)
  end
end

return poses
