-- What the brushes and entities of a Quake map are for, by the customs of its compilers.

---@alias surefoot.map.Role "solid"|"water"|"slime"|"lava"|"origin"|"nothing"

local roles = {}

-- By a texture's name without its folder. One face with any of these decides for its whole brush.
---@type table<string, surefoot.map.Role>
local BY_TEXTURE = {
  origin = "origin",
  hint = "nothing",
  areaportal = "nothing",
  clusterportal = "nothing",
  donotenter = "nothing",
  lightgrid = "nothing",
  nodrop = "nothing",
  botclip = "nothing",
  watercaulk = "water",
  slimecaulk = "slime",
  lavacaulk = "lava",
}
-- A brush with these on every face is nothing. On some faces, they only hide those.
local SKIPPED = { skip = true, hintskip = true, nodrawnonsolid = true }
-- These name no material if the brush has another texture.
local HIDDEN = { skip = true, caulk = true, nodraw = true, null = true, __tb_empty = true }

-- The content flags of Quake 2 and 3. The first that a brush has decides.
local BY_FLAG = {
  { 0x1000000, "origin" },
  { 0x1, "solid" },
  { 0x10000, "solid" }, -- It clips players.
  { 0x8, "lava" },
  { 0x10, "slime" },
  { 0x20, "water" },
  { 0x40, "nothing" }, -- Mist, or fog.
  { 0x8000, "nothing" }, -- An area portal.
  { 0x20000, "nothing" }, -- It clips only monsters.
}

---@class surefoot.map.Texture
---@field role? surefoot.map.Role
---@field isSkipped? boolean
---@field isHidden? boolean

---The name of a liquid starts with "*" in Quake, with "!" in Half-Life, and with "liquids/" in Quake 3.
---@param texture string
---@return surefoot.map.Texture
local function describe(texture)
  local path = texture:lower()
  local name = path:match("^.*/(.*)") or path
  local role = BY_TEXTURE[name]
  if name:find("^[*!]") or ("/" .. path):find("/liquids/", 1, true) then
    role = name:find("lava", 1, true) and "lava" or name:find("slime", 1, true) and "slime" or "water"
  end
  return { role = role, isSkipped = SKIPPED[name], isHidden = HIDDEN[name] }
end

---Returns a table that describes any texture, and remembers the answer.
---@return table<string, surefoot.map.Texture>
function roles.newTextures()
  return setmetatable({}, {
    __index = function(known, texture)
      known[texture] = describe(texture)
      return known[texture]
    end,
  })
end

---@param brush surefoot.map.Brush
---@param textures table<string, surefoot.map.Texture>
---@return surefoot.map.Role
function roles.ofBrush(brush, textures)
  for _, flag in ipairs(BY_FLAG) do
    if math.floor(brush.contents / flag[1]) % 2 == 1 then
      return flag[2]
    end
  end
  local isSkipped = #brush.textures > 0
  for _, name in ipairs(brush.textures) do
    local texture = textures[name]
    if texture.role then
      return texture.role
    end
    isSkipped = isSkipped and texture.isSkipped == true
  end
  return isSkipped and "nothing" or "solid"
end

---A hull has one material, so it is the texture that is walked on: that of the visible face that points most upward.
---@param brush surefoot.map.Brush
---@param textures table<string, surefoot.map.Texture>
---@return string
function roles.materialOf(brush, textures)
  local planes, material, best = brush.planes, brush.textures[1], -math.huge
  for i, name in ipairs(brush.textures) do
    local x, y, z = planes[4 * i - 3], planes[4 * i - 2], planes[4 * i - 1]
    local upward = z / math.sqrt(x * x + y * y + z * z)
    if upward > best and not textures[name].isHidden then
      material, best = name, upward
    end
  end
  return material
end

---The keys that an entity's collider gets from its class.
---@param classname string
---@return table
function roles.keysOfClass(classname)
  local class = classname:lower()
  if class:find("^trigger_") then
    return { sensor = true }
  elseif class == "func_water" or class == "func_ladder" then
    return { sensor = true, name = class:match("_(.*)") }
  elseif class:find("^func_.*illusionary") or class == "func_areaportal" then
    return { collide = false }
  end
  return {}
end

-- It has no id of its own. Its keys are those of `worldspawn`.
local DEFAULT_LAYER = "default"

---@param entity surefoot.map.Entity
---@return boolean
function roles.isWorld(entity)
  return (entity.properties.classname or ""):lower() == "worldspawn"
end

---Which entities are in a layer that TrenchBroom is told to leave out of exports, directly or within groups.
---@param entities surefoot.map.Entity[]
---@return table<surefoot.map.Entity, boolean>
function roles.findOmitted(entities)
  local members, omitted, queue = {}, {}, {}
  for _, entity in ipairs(entities) do
    local properties = entity.properties
    local isLayer = properties._tb_type == "_tb_layer" or roles.isWorld(entity)
    local owner = not isLayer and (properties._tb_group or properties._tb_layer or DEFAULT_LAYER)
    if owner then
      members[owner] = members[owner] or {}
      table.insert(members[owner], entity)
    elseif properties._tb_layer_omit_from_export == "1" then
      table.insert(queue, entity)
    end
  end
  for _, entity in ipairs(queue) do -- The queue grows meanwhile.
    local id = roles.isWorld(entity) and DEFAULT_LAYER or entity.properties._tb_id or ""
    for _, member in ipairs(members[id] or {}) do
      table.insert(queue, member)
    end
    omitted[entity], members[id] = true, nil
  end
  return omitted
end

return roles
