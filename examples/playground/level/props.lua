-- Makes the props that show a node of a level.
local meshes = require("draw.meshes")
local palette = require("palette")

local COLOURS = { palette.paving, palette.stone, palette.green, palette.blue, palette.wood, palette.purple }
local WATER, SENSOR = { colour = palette.water, pattern = "ripples" }, { colour = palette.field, pattern = "glow" }
local BARRIER = { colour = palette.barrier, pattern = "glow" }
-- A game does not draw these textures of a map. It does not draw the sky as a wall either, which would hide the sun.
local UNSEEN = { caulk = true, hint = true, nodraw = true, null = true, origin = true, skip = true, trigger = true }

-- It depends only on the name, so a material keeps its colour when the level is reloaded.
local function colourOf(name)
  local sum = 0
  for i = 1, #name do
    sum = sum + name:byte(i)
  end
  return palette[name] or COLOURS[sum % #COLOURS + 1]
end

-- Returns nil for what is not drawn.
local function lookOf(collider, material, isMap)
  local name = material:lower():match("[^/]*$")
  if collider and collider:isSensor() then
    return collider:getName() == "water" and WATER or SENSOR
  elseif isMap and (name:find("^clip") or name:find("clip$")) then
    return BARRIER
  elseif isMap and (UNSEEN[name] or name:find("^sky")) then
    return nil
  end
  return { colour = colourOf(name), pattern = "grid" }
end

-- A map has a group for each brush or face, and a mesh for each of those would be slow to draw.
local function gatherByMaterial(triangles)
  local lists, listOf = {}, {}
  for _, group in ipairs(triangles.groups) do
    local material = group.material or ""
    if not listOf[material] then
      listOf[material] = { material = material }
      table.insert(lists, listOf[material])
    end
    for i = 3 * group.first - 2, 3 * (group.first + group.count - 1) do
      table.insert(listOf[material], triangles.indices[i])
    end
  end
  return lists
end

-- The scene changes a node's lists in place, so a prop that shares them follows the animation.
local function addProp(stage, node, look, prop)
  local collider = node.collider
  prop.position, prop.rotation, prop.colour, prop.pattern = node.position, node.rotation, look.colour, look.pattern
  prop.collider, prop.home = collider, collider and collider:getType() ~= "static" and { unpack(node.position) }
  table.insert(stage.props, prop)
end

-- A collider with no triangles is the box of an empty node.
local function addBox(stage, node)
  local size = { 2 * math.abs(node.scale[1]), 2 * node.scale[2], 2 * node.scale[3] }
  addProp(
    stage,
    node,
    node.collider:isSensor() and lookOf(node.collider, "") or BARRIER,
    { shape = "box", size = size }
  )
end

return function(stage, node, triangles, isMap)
  if not triangles then
    return node.collider and addBox(stage, node)
  end
  for _, indices in ipairs(gatherByMaterial(triangles)) do
    local look = lookOf(node.collider, indices.material, isMap)
    if look then
      addProp(stage, node, look, { mesh = meshes.fromTriangles(triangles.vertices, indices), size = { 1, 1, 1 } })
    end
  end
end
