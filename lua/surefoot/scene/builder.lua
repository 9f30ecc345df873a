-- Reads a scene's nodes, and adds their colliders to a world: all of them, or none.
local check = require("surefoot.check")
local core = require("surefoot.core")
local keys = require("surefoot.scene.keys")
local levelOptions = require("surefoot.level.options")
local matrix = require("surefoot.level.matrix")
local poses = require("surefoot.scene.poses")
local shapes = require("surefoot.scene.shapes")

check.internal()

local builder = {}

local MAX_TRIANGLES = 8e6
-- Gravity below this gives no direction.
local LEAST_GRAVITY = 1e-12

---@param entry surefoot.scene.Entry
---@param problem string
---@return string cause
local function blame(entry, problem)
  local name = entry.node.name
  return ("%s: %s"):format(name and ('the node "%s"'):format(name:sub(1, 80)) or "node " .. entry.place, problem)
end

---@param world surefoot.World
---@return surefoot.Matrix
local function turnToUp(world)
  local x, y, z = world:getGravity()
  local length = math.sqrt(x * x + y * y + z * z)
  return length < LEAST_GRAVITY and matrix.scaling(1, 1, 1) or matrix.turningUpTo(-x / length, -y / length, -z / length)
end

---@param world surefoot.World
---@param source surefoot.level.Source
---@param format surefoot.level.Format
---@param options surefoot.SceneOptions
---@return surefoot.scene.Entry[]? entries, string? cause
local function readEntries(world, source, format, options)
  local nodes, cause = source:nodes()
  if not nodes then
    return nil, cause
  end
  local axes = matrix.compose(turnToUp(world), levelOptions.fileMatrix(options, format))
  local toWorld = matrix.compose(levelOptions.checkColliderKeys(options), axes)
  return poses.placeAll(nodes, toWorld, not format.hasModels and matrix.inverse(axes) or nil)
end

---@param entries surefoot.scene.Entry[]
---@param options surefoot.SceneOptions
---@return table<surefoot.scene.Entry, surefoot.scene.Choice>? choices, string? cause
local function chooseColliders(entries, options)
  local choices, triangleCount = {}, 0
  for _, entry in ipairs(entries) do
    local choice, problem = keys.choose(entry.node, entry.own, options)
    triangleCount = triangleCount + (choice and entry.own.triangleCount or 0)
    if problem or triangleCount > MAX_TRIANGLES then
      return nil, problem and blame(entry, problem) or "it has more than 8 million triangles"
    end
    choices[entry] = choice
  end
  return choices
end

---@param source surefoot.level.Source
---@param entry surefoot.scene.Entry
---@return string? cause
local function readChannels(source, entry)
  local channels, cause = source:channels(entry.place)
  if channels and next(channels) then
    poses.setChannels(entry, channels)
  end
  return cause and blame(entry, cause)
end

---An animation that cannot be read is a fault only if it would move a collider. Those come first, so that the others
---cannot use up the limit on keyframes.
---@param source surefoot.level.Source
---@param entries surefoot.scene.Entry[]
---@param choices table<surefoot.scene.Entry, surefoot.scene.Choice>
---@param options surefoot.SceneOptions
---@return string? cause
local function readAnimation(source, entries, choices, options)
  local movesCollider = {}
  for i = #entries, 1, -1 do
    local entry = entries[i]
    if choices[entry] or movesCollider[entry] then
      movesCollider[entry], movesCollider[entry.parent or entry] = true, true
      local cause = readChannels(source, entry)
      if cause then
        return cause
      end
    end
  end
  for _, entry in ipairs(entries) do
    if not movesCollider[entry] then
      readChannels(source, entry)
    end
    local loop = keys.toBoolean(entry.node.properties.loop)
    entry.loops = loop == true or (loop ~= false and options.loop)
    entry.isAnimated = entry.channels ~= nil or (entry.parent and entry.parent.isAnimated)
  end
  return nil
end

---@param entry surefoot.scene.Entry
---@param choice surefoot.scene.Choice
local function addDefaults(entry, choice)
  local chosen = choice.keys
  chosen.type = chosen.type or entry.isAnimated and "kinematic" or nil
  if chosen.type == "dynamic" then
    chosen.centerOfMass = chosen.centerOfMass or "shape"
  else
    -- Neither counts here. The game's `mass` is still checked, but not the file's: Quake 2 has one of its own.
    chosen.mass, chosen.centerOfMass = choice.answer and choice.answer.mass, nil
  end
end

---Raises an error if the game's own keys are wrong. Some keys are right only with another, which the file may give.
---@param choice surefoot.scene.Choice
local function checkAnswer(choice)
  local sample = {}
  for key, value in pairs(choice.answer or {}) do
    sample[key] = value
  end
  if sample.detectDynamic and sample.sensor == nil and choice.keys.sensor then
    sample.sensor = true
  end
  if choice.keys.type ~= "dynamic" then
    sample.centerOfMass = nil
  elseif sample.centerOfMass then
    sample.type = "dynamic"
  end
  levelOptions.checkColliderKeys(sample)
end

---@param world surefoot.World
---@param source surefoot.level.Source
---@param entry surefoot.scene.Entry
---@param choice surefoot.scene.Choice
---@return string? cause
local function addCollider(world, source, entry, choice)
  local node = entry.node
  addDefaults(entry, choice)
  local method, shape = shapes.describe(source, entry, choice)
  if type(shape) ~= "table" then
    return shape and blame(entry, shape)
  end
  for key, value in pairs(choice.keys) do
    if shape[key] == nil then
      shape[key] = value
    end
  end
  shape.position, shape.rotation = node.position, node.rotation
  local isAdded, result = pcall(world[method], world, shape)
  if isAdded then
    node.collider = result
    return nil
  end
  local problem = tostring(result):gsub("^[^\n]-:%d+: ", "")
  checkAnswer(choice)
  if problem:find("not enough memory", 1, true) or world:isDestroyed() then
    core.fail(blame(entry, problem))
  end
  return blame(entry, problem)
end

---@param entries surefoot.scene.Entry[]
function builder.destroyColliders(entries)
  for i = #entries, 1, -1 do
    local collider = entries[i].node.collider
    if collider then
      collider:destroy()
    end
  end
end

---@param world surefoot.World
---@param source surefoot.level.Source
---@param entries surefoot.scene.Entry[]
---@param options surefoot.SceneOptions
---@return string? cause
local function addColliders(world, source, entries, options)
  local choices, cause = chooseColliders(entries, options)
  if not choices then
    return cause
  end
  cause = source.channels and readAnimation(source, entries, choices, options)
  for _, entry in ipairs(entries) do
    if cause then
      break
    end
    poses.begin(entry)
    cause = choices[entry] and addCollider(world, source, entry, choices[entry])
  end
  return cause
end

---@param world surefoot.World
---@param source surefoot.level.Source
---@param format surefoot.level.Format
---@param options surefoot.SceneOptions
---@return surefoot.scene.Entry[]? entries, string? cause
function builder.build(world, source, format, options)
  local entries, cause = readEntries(world, source, format, options)
  if not entries then
    return nil, cause
  end
  local succeeded, fault = pcall(addColliders, world, source, entries, options)
  if succeeded and not fault then
    return entries
  end
  builder.destroyColliders(entries)
  if not succeeded then
    error(fault, 0)
  end
  return nil, fault
end

return builder
