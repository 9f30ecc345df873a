-- Reads the text of a Quake map: the standard format and Valve 220, with the extra columns of Quake 2 and 3, and
-- Quake 3's patches and "brush primitives". Texture alignment is skipped.
local find, sub, byte, tonumber = string.find, string.sub, string.byte, tonumber

---@class surefoot.map.Brush
---@field at integer Where it starts in the text.
---@field planes number[] As `addHull` takes them.
---@field textures string[] One for each plane.
---@field contents number The flags of Quake 2 and 3, or 0.
---@field corners? number[] Once they have been found.

---@class surefoot.map.Patch
---@field at integer
---@field texture string
---@field rows integer
---@field columns integer
---@field points number[] The control points, row by row.

---@class surefoot.map.Entity
---@field at integer
---@field properties table<string, string>
---@field brushes surefoot.map.Brush[]
---@field patches surefoot.map.Patch[]

local parser = {}

local MAX_ENTITIES, MAX_FACES, MAX_PATCH_SIDE, MAX_COORDINATE = 250000, 1024, 255, 1e7

local MAX_SHAPES, MAX_SHAPES_IN_ENTITY = 250000, 65536
-- The keys that the reader itself looks at may be in any letter case.
local OWN_KEYS = { classname = true, targetname = true, origin = true, angle = true, angles = true }

local NUMBER = "([-+.%deE]+)"
local POINT = "%s*%(%s*" .. NUMBER .. "%s+" .. NUMBER .. "%s+" .. NUMBER
local FACE = "^" .. (POINT .. "%s*%)"):rep(3) .. "%s*()([^%s]*)([^\n(){}/]*)"
local OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, QUOTE, BACKSLASH = byte('{}("\\', 1, -1)

---@param text string
---@param at integer
---@param problem string
---@return string cause
function parser.describe(text, at, problem)
  local _, earlierLines = sub(text, 1, at - 1):gsub("\n", "")
  return ("line %d: %s"):format(earlierLines + 1, problem)
end

---`parser.parse` catches this.
---@param at integer
---@param problem string
local function fail(at, problem)
  error({ at = at, problem = problem }, 0)
end

---Skips spaces and comments. Returns the position and the byte there, which is nil at the end.
---@param text string
---@param at integer
---@return integer at, integer? byte
local function skip(text, at)
  at = find(text, "%S", at) or #text + 1
  while find(text, "^//", at) or find(text, "^;", at) do
    at = find(text, "%S", find(text, "\n", at, true) or #text + 1) or #text + 1
  end
  return at, byte(text, at)
end

---@param text string
---@param at integer
---@param sign string
---@return integer at After the sign.
local function expect(text, at, sign)
  at = skip(text, at)
  if sub(text, at, at) ~= sign then
    fail(at, at > #text and "it is cut short" or ("'%s' is expected"):format(sign))
  end
  return at + 1
end

---@param word string
---@param at integer
---@return number
local function coordinate(word, at)
  local number = tonumber(word)
  if not (number and number >= -MAX_COORDINATE and number <= MAX_COORDINATE) then
    fail(at, "a coordinate is not a number, or lies beyond 1e7")
  end
  return number + 0.0
end

---A quote after a backslash is part of the text, unless it ends the line: a path may end in a backslash.
---@param text string
---@param at integer
---@return string, integer at
local function readQuoted(text, at)
  local first = expect(text, at, '"')
  local last = find(text, '"', first, true)
  while last and byte(text, last - 1) == BACKSLASH and not find(text, "^[ \t]*[\n}]", last + 1) do
    last = find(text, '"', last + 1, true)
  end
  if not last then
    fail(at, "it is cut short, or a quote is missing")
  end
  return (sub(text, first, last - 1):gsub('\\"', '"')), last + 1
end

---@param text string
---@param at integer
---@return string, integer at
local function readWord(text, at)
  at = skip(text, at)
  if byte(text, at) == QUOTE then
    return readQuoted(text, at)
  end
  local finish = find(text, "%s", at) or #text + 1
  return sub(text, at, finish - 1), finish
end

-- ---- Brushes ----

---For a texture that is in quotes, or that comes after the matrix of a brush primitive.
---@param text string
---@param at integer
---@return string texture, string columns, integer last
local function readUnusualTexture(text, at)
  local _, matrixEnd = find(text, "^%b()", at)
  local texture, after = readWord(text, (matrixEnd or at - 1) + 1)
  local _, last, columns = find(text, "^([^\n(){}/]*)", after)
  return texture, matrixEnd and " 0 0 0 0 0" .. columns or columns, last --[[@as integer]]
end

---Five columns align the texture. Valve's format has brackets in place of the first two. Three more may follow.
---@param columns string
---@return number
local function contentsIn(columns)
  local flags = columns:gsub("%[[^%[%]]*%]", " 0 "):match("^%s*%S+%s+%S+%s+%S+%s+%S+%s+%S+%s+(%-?%d+)%s+%S+%s+%S")
  return flags and #flags <= 11 and tonumber(flags) or 0
end

---The three points run clockwise when the face is seen from outside.
---@param text string
---@param at integer
---@param brush surefoot.map.Brush
---@return integer at
local function readFace(text, at, brush)
  local _, last, x1, y1, z1, x2, y2, z2, x3, y3, z3, textureAt, texture, columns = find(text, FACE, at)
  local count = #brush.textures
  if not last or count == MAX_FACES then
    fail(
      at,
      last and "a brush has more than 1,024 faces" or "a face needs three points, each with three numbers in brackets"
    )
  end
  local first = byte(texture)
  if first == QUOTE or first == OPEN_BRACKET then
    texture, columns, last = readUnusualTexture(text, textureAt)
  end
  local x, y, z = coordinate(x2, at), coordinate(y2, at), coordinate(z2, at)
  local ax, ay, az = coordinate(x1, at) - x, coordinate(y1, at) - y, coordinate(z1, at) - z
  local bx, by, bz = coordinate(x3, at) - x, coordinate(y3, at) - y, coordinate(z3, at) - z
  local nx, ny, nz = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
  local planes = brush.planes
  planes[4 * count + 1] = nx
  planes[4 * count + 2] = ny
  planes[4 * count + 3] = nz
  planes[4 * count + 4] = nx * x + ny * y + nz * z
  brush.textures[count + 1] = texture
  brush.contents = count == 0 and contentsIn(columns) or brush.contents
  return last + 1
end

---@param text string
---@param start integer
---@param entity surefoot.map.Entity
---@return integer at After its closing brace.
local function readBrush(text, start, entity)
  local at, sign = skip(text, start)
  local brush = { at = at, planes = {}, textures = {}, contents = 0 }
  while sign == OPEN_BRACKET do
    at, sign = skip(text, readFace(text, at, brush))
  end
  entity.brushes[#entity.brushes + 1] = brush
  return expect(text, at, "}")
end

-- ---- Patches ----

---@param text string
---@param at integer
---@param patch surefoot.map.Patch
---@return integer at
local function readPatchRow(text, at, patch)
  at = expect(text, at, "(")
  for _ = 1, patch.columns do
    at = skip(text, at)
    local _, last, x, y, z = find(text, "^" .. POINT, at)
    last = last and select(2, find(text, "^[^()]*%)", last + 1))
    if not last then
      fail(at, "a patch's point needs three numbers in brackets")
    end
    table.insert(patch.points, coordinate(x, at))
    table.insert(patch.points, coordinate(y, at))
    table.insert(patch.points, coordinate(z, at))
    at = last + 1
  end
  return expect(text, at, ")")
end

---@param word string?
---@param at integer
---@return integer
local function patchSide(word, at)
  local count = tonumber(word or "") or 0
  if count < 3 or count > MAX_PATCH_SIDE or count % 2 ~= 1 then
    fail(at, "each side of a patch needs an odd number of points, from 3 to 255")
  end
  return math.floor(count)
end

---@param text string
---@param start integer
---@param entity surefoot.map.Entity
---@return integer at After its closing brace.
local function readPatch(text, start, entity)
  local texture, at = readWord(text, start)
  at = skip(text, at)
  local _, last, rows, columns = find(text, "^%(%s*(%d+)%s+(%d+)%s[^()]*%)", at)
  local patch =
    { at = start, texture = texture, rows = patchSide(rows, at), columns = patchSide(columns, at), points = {} }
  at = expect(text, last + 1, "(")
  for _ = 1, patch.rows do
    at = readPatchRow(text, at, patch)
  end
  table.insert(entity.patches, patch)
  return expect(text, expect(text, at, ")"), "}")
end

-- ---- Entities ----

local READERS = { brushdef = readBrush, patchdef2 = readPatch }

---@param text string
---@param start integer After an opening brace.
---@param entity surefoot.map.Entity
---@return integer at
local function readShape(text, start, entity)
  local at = skip(text, start)
  local _, last, kind = find(text, "^(%a%w*)", at)
  if not kind then
    return readBrush(text, at, entity)
  elseif not READERS[kind:lower()] then
    fail(at, ("'%s' is not a brush or a patch of Quake 1, 2 or 3"):format(sub(kind, 1, 40)))
  end
  return expect(text, READERS[kind:lower()](text, expect(text, last + 1, "{"), entity), "}")
end

---@param text string
---@param start integer
---@return surefoot.map.Entity, integer at
local function readEntity(text, start)
  local entity = { at = start, properties = {}, brushes = {}, patches = {} }
  local at, sign = skip(text, expect(text, start, "{"))
  while sign ~= CLOSE_BRACE do
    if sign == OPEN_BRACE then
      if #entity.brushes + #entity.patches == MAX_SHAPES_IN_ENTITY then
        fail(at, "an entity has more than 65,536 brushes and patches")
      end
      at = readShape(text, at + 1, entity)
    elseif sign == QUOTE then
      local key, after = readQuoted(text, at)
      entity.properties[OWN_KEYS[key:lower()] and key:lower() or key], at = readQuoted(text, after)
    else
      fail(at, sign and "a key in quotes, a brush or '}' is expected" or "it is cut short")
    end
    at, sign = skip(text, at)
  end
  return entity, at + 1
end

---@param text string
---@return surefoot.map.Entity[]
local function readEntities(text)
  local entities, shapeCount, at = {}, 0, skip(text, 1)
  while at <= #text do
    if #entities == MAX_ENTITIES then
      fail(at, "it has more than 250,000 entities")
    end
    entities[#entities + 1], at = readEntity(text, at)
    shapeCount = shapeCount + #entities[#entities].brushes + #entities[#entities].patches
    if shapeCount > MAX_SHAPES then
      fail(at, "it has more than 250,000 brushes and patches")
    end
    at = skip(text, at)
  end
  return entities
end

---@param text string Its lines end in "\n".
---@return surefoot.map.Entity[]? entities
---@return string? cause
function parser.parse(text)
  ---@type boolean, any
  local isRead, result = pcall(readEntities, text)
  if isRead then
    return result
  elseif type(result) ~= "table" then
    error(result, 0)
  end
  return nil, parser.describe(text, result.at, result.problem)
end

return parser
