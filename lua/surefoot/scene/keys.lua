-- Decides the keys of a node's collider. Each of these overrides the one before it: the options of `addScene`, what
-- the format says of the node, the node's properties, and the answer of the option `node`.
local check = require("surefoot.check")
local core = require("surefoot.core")
local levelOptions = require("surefoot.level.options")

check.internal()

---@class surefoot.scene.Choice
---@field keys table For `addMesh` and the like.
---@field shape? "mesh"|"hull"|"box"
---@field hasOwnMaterial boolean Whether its `material` replaces those of the file.
---@field answer? table The keys that the option `node` gave.

local keys = {}

local SHARED = levelOptions.setOf(levelOptions.SHARED)
local FOR_NODE = levelOptions.setOf(levelOptions.SHARED .. "id shape collide")
local EXCLUSIVE = { sensor = true, oneWay = true, type = "dynamic" } -- A collider can be only one of these.
local SHAPES = { mesh = true, hull = true, box = true }

-- A map has only strings, and Blender had no true and false before version 3.5.
local TRUTHS = { [0] = false, [1] = true, ["0"] = false, ["1"] = true, ["false"] = false, ["true"] = true }

---@param value any
---@return any
function keys.toBoolean(value)
  local truth = TRUTHS[type(value) == "string" and value:lower() or value]
  if truth == nil then
    return value
  end
  return truth
end

---@param value any
---@return any
local function toNumber(value)
  return type(value) == "string" and tonumber(value) or value
end

---@param value any
---@return any
local function toWord(value)
  return type(value) == "string" and value:lower() or value
end

---@param value any
---@return any
local function toText(value)
  return type(value) == "number" and ("%.14g"):format(value) or value
end

---@param value any
---@return any
local function asItIs(value)
  return value
end

-- The properties that act, and how each is read. The collider checks the values.
local READERS = {
  centerOfMass = toWord,
  collide = keys.toBoolean,
  detectDynamic = keys.toBoolean,
  friction = toNumber,
  id = asItIs,
  layer = toNumber,
  mask = toNumber,
  mass = toNumber,
  material = toText,
  name = toText,
  oneWay = keys.toBoolean,
  restitution = toNumber,
  ride = toWord,
  sensor = keys.toBoolean,
  shape = toWord,
  type = toWord,
}

---@param chosen table
---@return string? problem
local function findProblem(chosen)
  if chosen.collide ~= nil and type(chosen.collide) ~= "boolean" then
    return "collide must be true or false"
  end
  return chosen.shape ~= nil and not SHAPES[chosen.shape] and 'shape must be "mesh", "hull" or "box"' or nil
end

---@param node surefoot.Node
---@param ask? fun(node: surefoot.Node): table|false|nil
---@return table|false|nil
local function askGame(node, ask)
  local answer = ask and ask(node)
  if answer and type(answer) ~= "table" then
    core.failValue("the result of the option 'node'", "a table, false or nil", answer)
  end
  check.keys(answer or {}, FOR_NODE, "a node's collider")
  if answer and findProblem(answer) then
    check.fail("%s", findProblem(answer))
  end
  return answer
end

---@param node surefoot.Node
---@param own surefoot.level.Node
---@param answer table?
---@return table
local function gatherOwnKeys(node, own, answer)
  local gathered = {}
  for key, value in pairs(own.keys or {}) do
    gathered[key] = value
  end
  for key, read in pairs(READERS) do
    if node.properties[key] ~= nil and node.properties[key] ~= "" then
      gathered[key] = read(node.properties[key])
    end
  end
  if answer then
    gathered.collide = true
  end
  for key, value in pairs(answer or {}) do
    gathered[key] = value
  end
  return gathered
end

---Fills in the keys that the options give to all, except those that this collider could not have.
---@param chosen table
---@param options surefoot.SceneOptions
local function addSharedKeys(chosen, options)
  local hasExclusiveKey = false
  for key, value in pairs(EXCLUSIVE) do
    hasExclusiveKey = hasExclusiveKey or chosen[key] == value
  end
  local hasOwnDetection = chosen.detectDynamic ~= nil
  for key in pairs(SHARED) do
    if chosen[key] == nil and not (hasExclusiveKey and options[key] == EXCLUSIVE[key]) then
      chosen[key] = options[key]
    end
  end
  if not hasOwnDetection and not chosen.sensor then
    chosen.detectDynamic = nil
  end
end

---Returns nil if the node gets no collider, and then a problem if there is one.
---@param node surefoot.Node
---@param own surefoot.level.Node
---@param options surefoot.SceneOptions
---@return surefoot.scene.Choice? choice, string? problem
function keys.choose(node, own, options)
  local answer = askGame(node, options.node)
  local chosen = gatherOwnKeys(node, own, answer or nil)
  local shape, collide = chosen.shape, chosen.collide
  if answer == false or collide == false or (own.triangleCount == 0 and shape ~= "box") then
    return nil
  elseif findProblem(chosen) then
    return nil, findProblem(chosen)
  end
  local choice = { keys = chosen, shape = shape, hasOwnMaterial = chosen.material ~= nil, answer = answer or nil }
  chosen.shape, chosen.collide = nil, nil
  addSharedKeys(chosen, options)
  chosen.name = chosen.name or node.name
  return choice
end

return keys
