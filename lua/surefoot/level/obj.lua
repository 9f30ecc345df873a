-- Rewrites an OBJ file in the plain form that Assimp reads correctly. Otherwise Assimp silently skips an
-- indented line, or a vertex written as ".5" or with an alpha, and every later index is then off by one.

-- This is how Blender writes "no material". Without it, faces before the first `usemtl` would get that material.
local NO_MATERIAL = "usemtl (null)"
-- The most bytes of a damaged line that a message quotes.
local MAX_QUOTED_LINE = 60

---@param word string?
---@return string?
local function plainNumber(word)
  if not word or word:find("^%-?%d+%.?%d*$") then
    return word
  end
  word = word:gsub(",", "."):gsub("^([+-]?)%.", "%10.")
  return tonumber(word) and not word:find("[^%d.eE+-]") and word or nil
end

---What to keep of each kind of line; `nil` and what was expected if it is damaged. Other kinds are dropped.
---@type table<string, fun(rest: string, aliases: table): string?, string?>
local rewrite = {}

function rewrite.v(rest)
  local x, y, z = rest:match("^(%S+)%s+(%S+)%s+([^%s#]+)")
  x, y, z = plainNumber(x), plainNumber(y), plainNumber(z)
  if not (x and y and z) then
    return nil, "a vertex needs three numbers"
  end
  return "v " .. x .. " " .. y .. " " .. z
end

function rewrite.f(rest)
  local corners = rest:gsub("#.*", ""):gsub("/%S*", "")
  if corners:find("[^%d%s-]") or not corners:find("^%S+%s+%S+%s+%S") then
    return nil, "a face needs three or more vertex numbers"
  end
  return "f " .. corners
end

---Assimp takes any backslash for the end of a line, and then drops the next one. Shift JIS has that byte within its
---characters. So a name with such bytes gets a plain alias.
---@param rest string
---@param aliases { byName: table<string, string>, originals: table<string, string>, count: integer }
---@return string
local function plainName(rest, aliases)
  local name = rest:match("^.*%S") or ""
  if name:find("[\\\128-\255]") and not aliases.byName[name] then
    aliases.count = aliases.count + 1
    local alias = "\127" .. aliases.count
    aliases.byName[name], aliases.originals[alias] = alias, name
  end
  return aliases.byName[name] or name
end

function rewrite.g(rest, aliases)
  return "g " .. plainName(rest, aliases)
end

-- Assimp cuts an object's name at its first space, but not a group's.
rewrite.o = rewrite.g

function rewrite.usemtl(rest, aliases)
  return rest == "" and NO_MATERIAL or "usemtl " .. plainName(rest, aliases)
end

---After a name, only a backslash that stands alone goes on with the next line.
---@param keyword string
---@param rest string
---@return boolean
local function isUnfinished(keyword, rest)
  return rest:sub(-1) == "\\" and (keyword == "v" or keyword == "f" or rest:sub(-2, -2):find("^%s?$") ~= nil)
end

---@param text string
---@return string? plain
---@return string? cause
---@return table<string, string>? originalNames by alias
return function(text)
  local kept, lineNumber, unfinished, hasFace = { NO_MATERIAL }, 0, "", false
  local aliases = { byName = {}, originals = {}, count = 0 }
  for part in (text:gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    lineNumber = lineNumber + 1
    local keyword, rest = (unfinished .. part):match("^%s*(%S*)%s*(.*)")
    keyword, unfinished = keyword:lower(), ""
    if rewrite[keyword] and isUnfinished(keyword, rest) then
      unfinished = keyword .. " " .. rest:sub(1, -2) .. " "
    elseif rewrite[keyword] then
      local line, expected = rewrite[keyword](rest, aliases)
      if not line then
        return nil, ("line %d: %s, not '%s'"):format(lineNumber, expected, rest:sub(1, MAX_QUOTED_LINE))
      end
      kept[#kept + 1], hasFace = line, hasFace or keyword == "f"
    end
  end
  if not hasFace then
    return nil, "it has no faces"
  end
  kept[#kept + 1] = ""
  return table.concat(kept, "\n"), nil, aliases.originals
end
