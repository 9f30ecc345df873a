-- Usage: lua check_layers.lua FILE...
-- Checks the C sources that docs/how-it-works.md describes, and prints each fault:
--   * A file uses only its own layer and the layers below it.
--   * No files depend on each other in a circle. x.c and x.h count as one file.
--   * No two files define a macro of the same name.
-- A file uses another if it includes it or names one of its functions, so a shared header cannot hide a circle.

-- Each folder, and the folders directly below it.
local LAYERS = {
  base = {},
  bulletc = { "base" },
  geometry = { "bulletc" },
  world = { "geometry" },
  dynamics = { "world" },
  controller = { "dynamics" },
  snapshot = { "controller" },
  debug = { "controller" },
  binding = { "snapshot", "debug" },
  importer = { "base" },
}

-- Within a layer, a file may not use those that come after it in one of these lists. Its longest prefix counts.
local INNER_ORDERS = {
  {
    "controller/",
    "controller/move/",
    "controller/resolve/",
    "controller/proxy",
    "controller/coupling",
    "controller/controller",
    "controller/scene",
    "controller/tick",
  },
  { "binding/values/", "binding/handles/", "binding/callbacks/", "binding/snapshot/", "binding/" },
}

local faults = {}

local function report(format, ...)
  faults[#faults + 1] = format:format(...)
end

local function sortedKeys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- "csrc/world/query.c" and "world/query.h" are both "world/query".
local function moduleOf(path)
  return (path:gsub("^.*csrc/", ""):gsub("%.%a+$", ""))
end

local function readCode(path)
  local file = assert(io.open(path))
  local text = file:read("*a")
  file:close()
  return "\n" .. text:gsub("/%*.-%*/", ""):gsub("//[^\n]*", "")
end

-- clang-format starts every definition at the margin, and indents every statement.
local function findFunctions(sources)
  local owners = {}
  for _, source in ipairs(sources) do
    for head, name in source.code:gmatch("\n(%a[%w_ *]-)([%w_]+)%b()[ try]*{") do
      if not head:find("static") and (name:find("^sf_") or name:find("^bc_")) then
        owners[name] = source.module
      end
    end
  end
  return owners
end

local function findUses(sources)
  local owners, uses = findFunctions(sources), {}
  for _, source in ipairs(sources) do
    local used = uses[source.module] or {}
    for path in source.code:gmatch('#include "(.-)"') do
      used[moduleOf(path)] = true
    end
    for statement in source.code:gmatch("\n ([^\n]*)") do
      for name in statement:gmatch("[%w_]+") do
        used[owners[name] or source.module] = true
      end
    end
    used[source.module], uses[source.module] = nil, used
  end
  return uses
end

local function isAtOrBelow(layer, top)
  for _, below in ipairs(LAYERS[top] or {}) do
    if isAtOrBelow(layer, below) then
      return true
    end
  end
  return layer == top
end

local function placeIn(order, module)
  local best
  for place, prefix in ipairs(order) do
    if module:sub(1, #prefix) == prefix and #prefix > #(order[best] or "") then
      best = place
    end
  end
  return best
end

local function mayUse(module, other)
  for _, order in ipairs(INNER_ORDERS) do
    if (placeIn(order, module) or math.huge) < (placeIn(order, other) or 0) then
      return false
    end
  end
  return isAtOrBelow(other:match("^[^/]*"), module:match("^[^/]*"))
end

local function checkDirections(uses)
  for _, module in ipairs(sortedKeys(uses)) do
    if not LAYERS[module:match("^[^/]*")] then
      report("%s is in no layer", module)
    end
    for _, other in ipairs(sortedKeys(uses[module])) do
      if not mayUse(module, other) then
        report("%s uses %s, which is not below it", module, other)
      end
    end
  end
end

-- A depth-first search. A module that is met again while it is on the path closes a circle.
local function checkCircles(uses)
  local path, placeOnPath, isDone = {}, {}, {}
  local function visit(module)
    if placeOnPath[module] then
      report("a circle: %s -> %s", table.concat(path, " -> ", placeOnPath[module]), module)
    elseif not isDone[module] then
      table.insert(path, module)
      placeOnPath[module] = #path
      for _, other in ipairs(sortedKeys(uses[module] or {})) do
        visit(other)
      end
      table.remove(path)
      placeOnPath[module], isDone[module] = nil, true
    end
  end
  for _, module in ipairs(sortedKeys(uses)) do
    visit(module)
  end
end

local function checkMacros(sources)
  local owners = {}
  for _, source in ipairs(sources) do
    for name in source.code:gmatch("#define ([%w_]+)") do
      if owners[name] and owners[name] ~= source.module then
        report("%s is defined in both %s and %s", name, owners[name], source.module)
      end
      owners[name] = source.module
    end
  end
end

local sources = {}
for i, path in ipairs(arg) do
  sources[i] = { module = moduleOf(path), code = readCode(path) }
end
local uses = findUses(sources)
checkDirections(uses)
checkCircles(uses)
checkMacros(sources)
for _, fault in ipairs(faults) do
  print(fault)
end
os.exit(#faults == 0 and 0 or 1)
