local files = require("spec.support.level_files")
local lfs = require("lfs")
local surefoot = require("surefoot")

-- A 2 by 3 floor that faces up, after a vertex that shows any slip in the counting.
local FLOOR = "v 0.5 0 0.5\nv 0 0 0\nv 0 0 3\nv 2 0 3\nv 2 0 0\nf 2 3 4 5\n"

local function read(name, data, options)
  options = options or {}
  options.data = data
  return assert(surefoot.readLevel(name, options))
end

local function assertHas(text, part)
  assert(text:find(part, 1, true), ("'%s' should say '%s'"):format(text, part))
end

local function assertRefused(cause, path, options)
  local level, message = surefoot.readLevel(path, options)
  assert.is_nil(level)
  assertHas(message, path)
  assertHas(message, cause)
end

local function assertMistake(cause, call)
  local ok, message = pcall(call)
  assert.is_false(ok)
  assertHas(message, cause)
  assert.matches("^[^:]*level_spec.lua:%d+: [^:]*$", message)
end

describe("an OBJ level", function()
  local spellings = {
    ["as it is"] = FLOOR,
    ["with CRLF and a byte order mark"] = "\239\187\191" .. FLOOR:gsub("\n", "\r\n"),
    ["with a last zero byte"] = FLOOR .. "\0",
    ["with a last Ctrl-Z"] = FLOOR:sub(1, -2) .. "\26",
    ["as UTF-16"] = "\255\254" .. FLOOR:gsub(".", "%0\0"),
    ["as big-endian UTF-16"] = "\254\255" .. FLOOR:gsub(".", "\0%0"),
    ["as UTF-16 with no byte order mark"] = FLOOR:gsub(".", "%0\0"),
    ["in capitals"] = FLOOR:upper(),
    ["with CR alone"] = FLOOR:gsub("\n", "\r"),
    ["with no last newline"] = FLOOR:sub(1, -2),
    ["indented with tabs"] = "\t" .. FLOOR:gsub(" ", "\t"):gsub("\n", " \n\t"),
    ["with comments after lines"] = "# C:\\levels\\\n" .. FLOOR:gsub("\n", " # 1 note\n"),
    ["with no digit before a point"] = FLOOR:gsub("0%.5", ".5"),
    ["with decimal commas"] = FLOOR:gsub("v 2 ", "v 2,0 "),
    ["with exponents"] = FLOOR:gsub("v 2 ", "v +0.2E+01 "),
    ["with vertex colours and alpha"] = FLOOR:gsub("0.5\n", "0.5 1 1 1 1\n"),
    ["with a continued line"] = FLOOR:gsub("f 2 3", "f 2 \\\n3"),
    ["with indices from the end"] = FLOOR:gsub("f .*", "f -4 -3 -2 -1"),
    ["with normals and texture coordinates"] = FLOOR:gsub("f .*", "vt 0 0\nvn 0 1 0\nf 2/1/1 3/1/1 4//1 5/1"),
    ["with loose edges and points"] = "o wire\n" .. FLOOR:gsub("f ", "l 1 2\np 1\no floor\nf "),
    ["with a missing material library"] = "mtllib ../absent.mtl\nusemtl stone\n" .. FLOOR,
  }
  for name, text in pairs(spellings) do
    it("is read " .. name, function()
      local level = read("floor.obj", text)
      assert.same({ up = 6, down = 0 }, files.areas(level))
      assert.same({ 0, 0, 0, 2, 0, 3 }, files.bounds(level))
      assert.equal(4 * 3, #level.vertices)
    end)
  end

  it("names the object and material of each run of triangles", function()
    local text = FLOOR .. "o Great Hall\nusemtl old stone\nf 2 3 4\nusemtl glacé\nf 2 3 4 5\ng yard\nf 2 3 4\n"
    assert.same({
      { first = 1, count = 2 },
      { first = 3, count = 1, object = "Great Hall", material = "old stone" },
      { first = 4, count = 2, object = "Great Hall", material = "glacé" },
      { first = 6, count = 1, object = "yard", material = "glacé" },
    }, read("castle.obj", text).groups)
  end)

  it("leaves faces before the first material without one", function()
    assert.same({
      { first = 1, count = 2 },
      { first = 3, count = 1, material = "ice" },
    }, read("pond.obj", FLOOR .. "usemtl ice\nf 2 3 4\n").groups)
  end)

  it("covers each concave face on a grid exactly", function()
    for code = 0, 3 ^ 5 - 1 do
      local corners, area = { 5, 0, 0, 0 }, 0
      for x = 0, 4 do
        local depth = 1 + math.floor(code / 3 ^ x) % 3
        for _, value in ipairs({ x, depth, x + 1, depth }) do
          table.insert(corners, value)
        end
        area = area + depth
      end
      assert.same({ up = area, down = 0 }, files.areas(read("skyline.obj", files.polygon(corners))))
    end
  end)

  it("keeps the hole in a face, and the side that it faces", function()
    local ring = files.polygon({ 0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1 })
    assert.same({ up = 0, down = 16 - 4 }, files.areas(read("ring.obj", ring)))
  end)

  it("is refused with the line that is damaged", function()
    assertRefused("line 2: a vertex needs three numbers", "a.obj", { data = FLOOR:gsub("v 0 0 0", "v 0 0") .. "" })
    assertRefused("line 1: a vertex", "a.obj", { data = "v nan 0 0\n" .. FLOOR })
    assertRefused("line 7: a face", "a.obj", { data = FLOOR .. "f 1 2" })
    assertRefused("out of range", "a.obj", { data = FLOOR .. "f 1 2 6" })
    assertRefused("no faces", "a.obj", { data = "v 0 0 0" })
    assertRefused("zero byte", "a.obj", { data = "\0\0\0" .. FLOOR })
  end)

  it("keeps a name in any encoding as it is, and the face after it", function()
    -- In Shift JIS, the second byte of some characters is a backslash.
    for _, name in ipairs({ "\149\92", "caf\233", "C:\\art\\stone", "\131\92 1" }) do
      local level = read("a.obj", FLOOR:gsub("f ", "o " .. name .. "\nusemtl " .. name .. "\nf ") .. "")
      assert.same({ { first = 1, count = 2, object = name, material = name } }, level.groups)
    end
  end)

  it("converts the names of a UTF-16 file to UTF-8", function()
    local wide = "\255\254"
      .. ("o "):gsub(".", "%0\0")
      .. "\233\0\127\78\61\216\0\222"
      .. ("\n" .. FLOOR):gsub(".", "%0\0")
    assert.equal("é乿😀", read("a.obj", wide).groups[1].object)
  end)
end)

describe("a glTF level", function()
  it("is read from a GLB file whose texture is missing", function()
    local level = read("SLAB.GLB", files.glb())
    assert.same({ 0, 0, 0, 0, 0, 1, 2, 0, 0 }, level.vertices)
    assert.same({ 1, 2, 3 }, level.indices)
    assert.same({ { first = 1, count = 1, object = "slab", material = "moss" } }, level.groups)
  end)

  it("is read with its buffer embedded, after a byte order mark", function()
    local uri = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAQAAAAAAAAAAA"
    assert.same({ 0, 0, 0, 2, 0, 1 }, files.bounds(read("slab.gltf", "\239\187\191" .. files.gltf({ uri = uri }))))
  end)

  it("places a mesh by its node and that node's parents", function()
    local nodes = [[ [{ "children": [1], "translation": [10, 20, 30], "rotation": [0, 0.70710678, 0, 0.70710678] },
      { "mesh": 0, "scale": [3, 1, 1], "translation": [1, 0, 0] }] ]]
    -- x runs from 1 to 7 in the parent, whose quarter turn takes +X to -Z and +Z to +X.
    assert.same({ 10, 20, 23, 11, 20, 29 }, files.bounds(read("a.glb", files.glb({ nodes = nodes }))))
  end)

  it("repeats a mesh for each node, and keeps a mirrored one facing up", function()
    local nodes = '[{ "mesh": 0, "children": [1] }, { "mesh": 0, "name": "twin", "scale": [-2, 1, 1] }]'
    local level = read("a.glb", files.glb({ nodes = nodes }))
    assert.same({ up = 3, down = 0 }, files.areas(level))
    assert.same({ -4, 0, 0, 2, 0, 1 }, files.bounds(level))
    assert.is_nil(level.groups[1].object)
    assert.same({ first = 2, count = 1, object = "twin", material = "moss" }, level.groups[2])
  end)

  it("asks 'read' for itself and its buffer, and for no texture", function()
    local contents = { ["maps/a.gltf"] = files.gltf({ uri = "my%20slab.bin" }), ["maps/my slab.bin"] = files.buffer }
    local asked = {}
    local level = surefoot.readLevel("maps/a.gltf", {
      read = function(path)
        table.insert(asked, path)
        return contents[path]
      end,
    })
    assert.same({ "maps/a.gltf", "maps/my slab.bin" }, asked)
    assert.same({ up = 1, down = 0 }, files.areas(level))
  end)

  it("names a side file that it cannot have", function()
    local data = files.gltf({ uri = "slab.bin" })
    assertRefused("'slab.bin': with 'data'", "a.gltf", { data = data })
    assertRefused("'slab.bin': it is empty", "a.gltf", {
      data = data,
      read = function()
        return ""
      end,
    })
    assertRefused("relative to the level", "a.gltf", { data = files.gltf({ uri = "/slab.bin" }), read = error })
  end)

  it("is refused when a part is missing", function()
    assertRefused("sparse", "a.glb", { data = files.glb({ accessor = ', "sparse": { "count": 1 }' }) })
    assertRefused("not a well-formed .gltf", "a.gltf", { data = files.gltf({ top = "," }) })
    assertRefused("not glTF 2", "a.gltf", { data = FLOOR })
    assertRefused("does not start as a GLB", "a.glb", { data = FLOOR })
  end)

  it("is refused wherever it is cut short", function()
    local glb = files.glb()
    for length = 20, #glb - 1, 7 do
      assertRefused("cut short", "a.glb", { data = glb:sub(1, length) })
    end
  end)

  it("gives a sound level or a message whichever byte is damaged", function()
    local glb, refusals = files.glb(), 0
    for position = 17, #glb do
      local level, message =
        surefoot.readLevel("a.glb", { data = glb:sub(1, position - 1) .. "7" .. glb:sub(position + 1) })
      if level then
        assert.equal(3, #level.indices)
      else
        assertHas(message, "a.glb")
        refusals = refusals + 1
      end
    end
    assert.is_true(refusals > 0)
  end)
end)

describe("readLevel", function()
  local folder, written = os.tmpname(), {}

  local function write(name, bytes, offset)
    local file = assert(io.open(folder .. "/" .. name, "wb"))
    file:seek("set", offset or 0)
    file:write(bytes)
    file:close()
    table.insert(written, folder .. "/" .. name)
    return written[#written]
  end

  setup(function()
    os.remove(folder)
    assert(lfs.mkdir(folder) and lfs.mkdir(folder .. "/dir.obj"))
  end)

  teardown(function()
    for _, path in ipairs(written) do
      os.remove(path)
    end
    lfs.rmdir(folder .. "/dir.obj")
    lfs.rmdir(folder)
  end)

  it("reads paths with spaces, accents, capitals and '..'", function()
    write("Château fort.OBJ", "mtllib absent.mtl\n" .. FLOOR)
    assert.equal(6, files.areas(assert(surefoot.readLevel(folder .. "/dir.obj/../Château fort.OBJ"))).up)
    write("île 1.bin", files.buffer)
    local path = write("île.gltf", files.gltf({ uri = "%C3%AEle%201.bin" }))
    assert.equal(1, files.areas(assert(surefoot.readLevel(path))).up)
  end)

  it("says why a file cannot be read", function()
    assertRefused("No such file", folder .. "/absent.obj")
    assertRefused(package.config:find("^/") and "directory" or "Permission denied", folder .. "/dir.obj")
    assertRefused("it is empty", write("empty.glb", ""))
    assertRefused("512 MiB", write("huge.obj", "\n", 512 * 1024 * 1024))
    assertRefused("must end in .obj", "castle.blend")
    assertRefused("beyond 1e7", "a.obj", { data = FLOOR, scale = 1e7 })
  end)

  it("reads STL", function()
    assert.same({ 0, 0, 0, 0, 0, 1, 2, 0, 0 }, read("slab.stl", files.stl).vertices)
  end)

  it("reads STL text, also as UTF-16", function()
    local text =
      "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 1\nvertex 2 0 0\nendloop\nendfacet\nendsolid\n"
    for _, data in ipairs({ text, text:upper(), "\239\187\191" .. text, "\255\254" .. text:gsub(".", "%0\0") }) do
      assert.same({ 0, 0, 0, 0, 0, 1, 2, 0, 0 }, read("slab.stl", data).vertices)
    end
  end)

  it("leaves a Z-up FBX as it is, whatever it says of its axes and unit", function()
    assert.same({ 0, 0, 5, 2, 3, 5 }, files.bounds(read("a.fbx", files.zUpFbx)))
    assert.same({ 0, 5, -3, 2, 5, 0 }, files.bounds(read("a.fbx", files.zUpFbx, { upAxis = "z" })))
  end)

  it("scales by a number or a vector, and keeps mirrored faces facing up", function()
    assert.same({ 0, 0, 0, 1, 0, 1.5 }, files.bounds(read("a.obj", FLOOR, { scale = 0.5 })))
    assert.same({ 0, 0, 0, 4, 0, 9 }, files.bounds(read("a.obj", FLOOR, { scale = { x = 2, y = 1, z = 3 } })))
    assert.same({ up = 6, down = 0 }, files.areas(read("a.obj", FLOOR, { scale = { -1, 1, 1 } })))
  end)

  it("stands a Z-up file upright, and then scales it", function()
    local level = read("a.obj", "v 0 0 5\nv 2 0 5\nv 0 3 5\nf 1 2 3", { upAxis = "z", scale = { 1, 10, 1 } })
    assert.same({ 0, 50, -3, 2, 50, 0 }, files.bounds(level))
    assert.same({ up = 3, down = 0 }, files.areas(level))
  end)

  it("raises a mistake at the caller's line", function()
    local mistakes = {
      { "upAxis", { upAxs = "z" } },
      { "upAxis", { upAxis = "x" } },
      { "scale", { scale = 0 } },
      { "scale", { scale = { 1, 0 / 0, 1 } } },
      { "scale", { scale = true } },
      { "data", { data = 5 } },
      { "read", { read = "file" } },
      { "must return a string", { read = string.len } },
      { "options", "z" },
    }
    for _, mistake in ipairs(mistakes) do
      assertMistake(mistake[1], function()
        surefoot.readLevel("a.obj", mistake[2])
      end)
    end
    assertMistake("path", function()
      surefoot.readLevel()
    end)
  end)

  it("says how to get the importer when it is not there", function()
    local importer = package.loaded["surefoot.importer"]
    finally(function()
      package.loaded["surefoot.importer"], package.preload["surefoot.importer"] = importer, nil
    end)
    package.loaded["surefoot.importer"], package.preload["surefoot.importer"] = nil, error
    assertRefused("libassimp-dev", "a.obj", { data = FLOOR })
  end)
end)

describe("addLevel", function()
  local world

  before_each(function()
    world = surefoot.newWorld()
  end)

  after_each(function()
    world:destroy()
  end)

  it("scales once, places the level and names its surfaces", function()
    local text = FLOOR .. "v 5 0 0\nv 5 0 1\nv 6 0 0\nusemtl ice\nf 6 7 8\n"
    local collider, level = world:addLevel("a.obj", { data = text, scale = 2, position = { 0, 1, 0 }, userData = "a" })
    assert.same({ 0, 0, 0, 12, 0, 6 }, files.bounds(level))
    assert.equal("a", collider:getUserData())

    local function materialUnder(x, z)
      local object, fraction, _, _, _, _, _, _, triangle = world:raycast(x, 5, z, 0, -8, 0)
      assert.equal(collider, object)
      assert.near(0.5, fraction, 1e-9)
      return collider:getMaterial(triangle)
    end
    assert.equal("ice", materialUnder(10.5, 0.5))
    assert.is_nil(materialUnder(3, 5.5))
  end)

  it("gives its material to the triangles that have none", function()
    local collider =
      world:addLevel("a.obj", { data = FLOOR .. "usemtl ice\nf 2 3 4\n", material = "grass", id = "yard" })
    assert.same({ "grass", "ice" }, { collider:getMaterial(1), collider:getMaterial(3) })
    assert.equal(collider, world:getObject("yard"))
  end)

  it("gives nil and a message for a file that cannot be read", function()
    local collider, message = world:addLevel("a.obj", { data = "" })
    assert.is_nil(collider)
    assertHas(message, "a.obj")
  end)

  it("raises a mistake in a collider's key at the caller's line, and adds nothing", function()
    assertMistake("position", function()
      world:addLevel("a.obj", { data = FLOOR, position = { 0, 0 / 0, 0 } })
    end)
    assertMistake("position", function()
      world:addLevel("absent.obj", { positon = { 0, 0, 0 } })
    end)
    assert.is_nil(world:raycast(1, 1, 1, 0, -2, 0))
  end)

  it("is not needed for a g3d model, whose rows go straight into addMesh", function()
    local verts = {}
    for i, corner in ipairs({ { 0, 0 }, { 0, 3 }, { 3, 0 } }) do
      verts[i] = { corner[1], 2, corner[2], 0.5, 0.5, 0, 1, 0 }
    end
    world:addMesh({ vertices = verts })
    assert.near(0.25, select(2, world:raycast(1, 3, 1, 0, -4, 0)), 1e-9)
  end)
end)
