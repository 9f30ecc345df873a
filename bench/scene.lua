-- A .scene file holds one record per line. Y is up, and everything is static.
--
--   border cx cz hx hz               the centre and half sizes of the area that walkers keep to
--   kill y                           a walker below this height goes back to its spawn point
--   box x y z hx hy hz qx qy qz qw   a centre, half sizes and a rotation
--   mesh FILE                        an OBJ file in the same folder, of `v x y z` and `f a b c` lines
--   spawn x y z                      one walker's foot
--
-- In memory a scene is { border, kill, boxes, meshes, spawns }, each record a list of its numbers.
local scene = {}

local function appendNumbers(list, text)
  for word in text:gmatch("%S+") do
    list[#list + 1] = tonumber(word) or error(("'%s' is not a number"):format(word))
  end
  return list
end

local function readMesh(path)
  local mesh = { vertices = {}, indices = {} }
  local lists = { v = mesh.vertices, f = mesh.indices }
  for line in io.lines(path) do
    local keyword, fields = line:match("^(%S*)(.*)")
    if lists[keyword] then
      appendNumbers(lists[keyword], fields)
    end
  end
  return mesh
end

function scene.new(halfSize, kill)
  return { border = { 0, 0, halfSize, halfSize }, kill = kill, boxes = {}, meshes = {}, spawns = {} }
end

function scene.read(path)
  local result = scene.new(0, 0)
  for line in io.lines(path) do
    local keyword, fields = line:match("^%s*(%S*)%s*(.-)%s*$")
    if keyword == "border" then
      result.border = appendNumbers({}, fields)
    elseif keyword == "kill" then
      result.kill = appendNumbers({}, fields)[1]
    elseif keyword == "box" then
      table.insert(result.boxes, appendNumbers({}, fields))
    elseif keyword == "spawn" then
      table.insert(result.spawns, appendNumbers({}, fields))
    elseif keyword == "mesh" then
      table.insert(result.meshes, readMesh((path:match("^.*/") or "") .. fields))
    elseif keyword ~= "" and keyword:sub(1, 1) ~= "#" then
      error(("%s: there is no record '%s'"):format(path, keyword))
    end
  end
  assert(#result.spawns > 0, path .. " has no spawn point")
  return result
end

local function writeMesh(mesh, path)
  local file = assert(io.open(path, "w"))
  local v, f = mesh.vertices, mesh.indices
  for i = 1, #v, 3 do
    file:write(("v %.4f %.4f %.4f\n"):format(v[i], v[i + 1], v[i + 2]))
  end
  for i = 1, #f, 3 do
    file:write(("f %d %d %d\n"):format(f[i], f[i + 1], f[i + 2]))
  end
  file:close()
end

-- Writes NAME.scene and its meshes, and returns its path.
function scene.write(source, folder, name)
  local path = ("%s/%s.scene"):format(folder, name)
  local file = assert(io.open(path, "w"))
  file:write("border ", table.concat(source.border, " "), "\nkill ", source.kill, "\n")
  for index, mesh in ipairs(source.meshes) do
    local meshName = ("%s%d.obj"):format(name, index)
    writeMesh(mesh, folder .. "/" .. meshName)
    file:write("mesh ", meshName, "\n")
  end
  for _, box in ipairs(source.boxes) do
    file:write("box ", table.concat(box, " "), "\n")
  end
  for _, spawn in ipairs(source.spawns) do
    file:write("spawn ", table.concat(spawn, " "), "\n")
  end
  file:close()
  return path
end

function scene.addTo(world, source)
  for _, mesh in ipairs(source.meshes) do
    world:addMesh(mesh)
  end
  for _, box in ipairs(source.boxes) do
    world:addBox({
      position = { box[1], box[2], box[3] },
      size = { 2 * box[4], 2 * box[5], 2 * box[6] },
      rotation = { box[7], box[8], box[9], box[10] },
    })
  end
end

return scene
