local Scene = require("spec.support.scene")
local files = require("spec.support.level_files")
local maps = require("spec.support.maps")
local surefoot = require("surefoot")

local near, DT = Scene.near, 1 / 60
local world

local function add(data, options)
  return world:addScene("a.map", Scene.merge({ data = data }, options))
end

-- The height of whatever is below a point, and its material there.
local function below(x, z)
  local object, _, _, y, _, _, _, _, triangle = world:raycast(x, 50, z or 0, 0, -100, 0)
  return y, object and object:getMaterial(triangle)
end

-- It covers x from 1 to 2 and z from -1 to 1, and is 1 high.
local function step(textures, columns)
  return maps.box({ 32, -32, 0 }, { 64, 32, 32 }, textures, columns)
end

local function run(seconds, afterTick)
  for _ = 1, seconds / DT do
    world:step(DT)
    if afterTick then
      afterTick()
    end
  end
end

describe("a Quake map", function()
  before_each(function()
    world = surefoot.newWorld()
  end)

  after_each(function()
    world:destroy()
  end)

  local PLAIN = maps.world(step("moss"))
  for name, text in pairs({
    ["in the standard format"] = PLAIN,
    ["in Valve's format"] = maps.world(step("moss", maps.VALVE)),
    ["with the columns of Quake 2"] = maps.world(step("moss", maps.STANDARD .. " 1 0 32")),
    ["with those of Quake 3, after Valve's"] = maps.world(step("moss", maps.VALVE .. " 134217728 8 0")),
    ["with the column of Hexen 2"] = maps.world(step("moss", maps.STANDARD .. " -1")),
    ["with brush primitives"] = maps.world(
      "{\nbrushDef\n" .. step("( ( 0.1 0 0 ) ( 0 0.1 0 ) ) moss", "0 0 0") .. "}\n"
    ),
    ["with a texture in quotes"] = maps.world(step('"moss"')),
    ["with comments"] = '// Game: "Quake" {\n' .. PLAIN:gsub("\n", " // a (note) }\n"),
    ["on one line, with few spaces"] = PLAIN:gsub("\n", " "):gsub("%( ", "("):gsub(" %) ?", ")"),
    ["with exponents and signs"] = PLAIN:gsub(" 64 ", " +6.4E1 "),
    ["with CRLF and a byte order mark"] = "\239\187\191" .. PLAIN:gsub("\n", "\r\n"),
    ["with CR alone"] = ("// a\n" .. PLAIN):gsub("\n", "\r"),
    ["as UTF-16"] = "\255\254" .. PLAIN:gsub(".", "%0\0"),
  }) do
    it("is read " .. name, function()
      assert(world:addScene("A.MAP", { data = text }))
      assert.same({ { 1, "moss" }, { 0, "stone" } }, { { below(1.01, 0.99) }, { below(0.99) } })
    end)
  end

  it("has a node for each entity, with its keys, its place and its angle", function()
    local start = maps.entity("info_player_start", [[origin=32 -64 24;angle=90;note=say \"hi\";wad=C:\quake\]])
    local scene = assert(add(PLAIN .. start .. maps.entity("light", "targetname=lamp;angles=90 0 0")))
    local node = scene:find("info_player_start")
    assert.same(
      { classname = "info_player_start", origin = "32 -64 24", angle = "90", note = 'say "hi"', wad = "C:\\quake\\" },
      node.properties
    )
    near({ 1, 0.75, 2 }, node.position, 0)
    near({ 0, 0, -1 }, { Scene.rotate(node.rotation, 1, 0, 0) })
    near({ 0, -1, 0 }, { Scene.rotate(scene:find("lamp").rotation, 1, 0, 0) })
    near({ 1, 1, 1 }, node.scale)
    assert.same({ 3, { 0, 0, 0, 1 } }, { #scene.nodes, scene:find("worldspawn").rotation })
  end)

  it("keeps its axes in a Z-up world, and takes another scale", function()
    world:setGravity(0, 0, -9.81)
    local scene = assert(add(PLAIN .. maps.entity("marker", "origin=32 -64 24"), { scale = 0.5 }))
    near({ 16, -32, 12 }, scene:find("marker").position, 0)
    near(16, select(5, world:raycast(20, 0, 50, 0, 0, -100)))
  end)

  it("makes a brush entity a collider at its middle, or at its origin brush", function()
    local hinge = maps.box({ 24, -8, 0 }, { 40, 8, 16 }, "ORIGIN")
    local scene = assert(
      add(maps.entity("func_plat", "type=kinematic;angle=90", step()) .. maps.entity("func_door", nil, step(), hinge))
    )
    near({ 1.5, 0.5, 0 }, { scene:find("func_plat").collider:getPosition() })
    near({ 1, 0.25, 0 }, { scene:find("func_door").collider:getPosition() })
    assert.same({ "kinematic", 1 }, { scene:find("func_plat").collider:getType(), (below(1.5, 0.9)) })
    assert.is_nil(below(0.9))
  end)

  it("takes a brush's material from the visible face that is walked on", function()
    assert(add(maps.world(step({ "a", "b", "c", "d", "e", "{grate" }))))
    assert.equal("{grate", select(2, below(1.5)))
    assert(
      add(maps.world(step({ "caulk", "wall", "skip", "caulk", "base", "common/caulk" })), { position = { 0, 5, 0 } })
    )
    assert.equal("wall", select(2, below(1.5)))
  end)

  for name, case in pairs({
    clip = { 1, step("CLIP") },
    ["common/playerclip"] = { 1, step("common/playerclip") },
    ["skip on some faces"] = { 1, step({ "skip", "skip", "skip", "skip", "skip", "moss" }) },
    skip = { 0, step("SKIP") },
    hint = { 0, step({ "skip", "skip", "e1u1/hint", "skip", "skip", "skip" }) },
    origin = { 0, step("common/origin") },
    ["the flag for mist"] = { 0, step("fog", maps.STANDARD .. " 64 0 0") },
    ["the flags that clip both players and monsters"] = { 1, step("a", maps.STANDARD .. " 196608 0 0") },
  }) do
    it(("has %s brush for %s"):format(case[1] == 1 and "a solid" or "no", name), function()
      local scene = assert(add(maps.world(case[2])))
      assert.same({ case[1], 1 }, { below(1.5), #scene.nodes })
    end)
  end

  it("leaves out what is only for show, and layers that are not exported", function()
    local layer = maps.entity("func_group", "_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export=1", step())
    local group = maps.entity("func_group", "_tb_id=2;_tb_layer=1", step())
      .. maps.entity("func_door", "_tb_group=2", step())
    local scene = assert(add(maps.world() .. group .. layer .. maps.entity("func_illusionary", nil, step())))
    assert.same({ 0, 2 }, { below(1.5), #scene.nodes })
  end)

  it("leaves out the default layer too, if that is not exported", function()
    local hidden = maps.entity("WorldSpawn", "_tb_layer_omit_from_export=1", maps.FLOOR) .. maps.entity("light")
    local scene = assert(add(hidden .. maps.entity("func_group", "_tb_type=_tb_layer;_tb_id=1", step())))
    assert.same({ 1, 1 }, { #scene.nodes, (below(1.5)) })
    assert.is_nil(below(0))
  end)

  it("takes an entity's own material, and ignores keys that cannot apply", function()
    local wall = maps.entity("func_wall", "material=ice;type=;mass=0", step())
    local trigger = maps.entity("trigger_once", nil, maps.FLOOR):gsub("classname", "ClassName")
    assert(add(wall .. trigger, { oneWay = true }))
    assert.same({ 1, "ice" }, { below(1.5) })
    assert.is_nil(below(0))
  end)

  it("turns a marker up for the angle -1, and rolls it about its own X", function()
    local nodes = assert(add(maps.entity("a", "angle=-1") .. maps.entity("b", "angles=0 90 90"))).nodes
    near({ 0, 1, 0 }, { Scene.rotate(nodes[1].rotation, 1, 0, 0) })
    near({ 1, 0, 0 }, { Scene.rotate(nodes[2].rotation, 0, 1, 0) })
  end)

  it("keeps its faces outward in a mirror", function()
    local data = maps.entity("worldspawn", nil, step({ "a", "a", "a", "a", "a", "top" }))
    local level = assert(surefoot.readLevel("a.map", { data = data, scale = { -1, 1, 1 } }))
    local top = level.groups[#level.groups]
    level.indices = { (table.unpack or unpack)(level.indices, 3 * top.first - 2) }
    assert.same({ "top", { up = 32 * 64, down = 0 } }, { top.material, files.areas(level) })
  end)

  it("joins the curves of a long patch, and leaves out a patch that is a hint", function()
    local rows = "( ( 192 -64 -64 0 0 ) ( 192 0 -64 0 0 ) ( 192 64 -64 0 0 ) )\n"
      .. "( ( 256 -64 0 0 0 ) ( 256 0 0 0 0 ) ( 256 64 0 0 0 ) )\n)\n}"
    assert(add(maps.entity("worldspawn", nil, (maps.PATCH:gsub("3 3", "5 3"):gsub("\n%)\n}", "\n" .. rows)))))
    near({ 1, -1, -0.75 }, { below(2), below(6), (below(7)) })
    assert(add(maps.entity("worldspawn", nil, (maps.PATCH:gsub("base/curve", "hint"))), { position = { 0, 9, 0 } }))
    near(1, (below(2)))
  end)

  it("makes a trigger a sensor", function()
    local scene, events =
      assert(add(maps.world() .. maps.entity("TRIGGER_once", "targetname=gate", step("trigger")))), {}
    local hero = world:newCharacter()
    for _, event in ipairs({ "enter", "exit" }) do
      scene:find("gate").collider:setCallback(event, function()
        table.insert(events, event)
      end)
    end
    hero:setMove(1, 0, 0)
    run(1)
    assert.same({ "enter", "exit" }, events)
  end)

  for liquid, case in pairs({
    water = { "*04water1" },
    lava = { "textures/liquids/LavaHell" },
    slime = { "e1u1/goo", maps.VALVE .. " 16 0 0" },
  }) do
    it("has " .. liquid .. " to swim in, across two brushes", function()
      local lower = maps.box({ -99, -99, 0 }, { 99, 99, 96 }, case[1], case[2])
      local scene = assert(add(maps.world(lower, maps.box({ -99, -99, 96 }, { 99, 99, 128 }, case[1], case[2]))))
      assert.is_true(scene:find(liquid).parent == scene:find("worldspawn") and scene:find(liquid).collider:isSensor())
      local hero = world:newCharacter({ policies = surefoot.presets.platformer() })
      run(10)
      near(4 - 0.7 * 1.8, select(2, hero:getPosition()), 0.03)
    end)
  end

  it("makes an entity that is all liquid the sensor itself", function()
    local scene = assert(
      add(maps.entity("func_group", "targetname=pond", step("!water")) .. maps.entity("func_ladder", nil, step()))
    )
    assert.same(
      { 2, "water", "ladder" },
      { #scene.nodes, scene:find("pond").collider:getName(), scene:find("func_ladder").collider:getName() }
    )
    assert.is_nil(below(1.5))
  end)

  it("makes a patch a surface", function()
    assert(add(maps.world(maps.PATCH)))
    for x = 0.5, 3.5, 0.5 do
      near(x * (4 - x) / 4, (below(x, 1)))
    end
    assert.equal("base/curve", select(2, below(2)))
  end)

  for _, shape in ipairs({ "capsule", "box" }) do
    it("lets a " .. shape .. " run smoothly over the seams of its brushes, level and sloping", function()
      local brushes = {}
      for i = 0, 39 do
        local x, z, rise = 8 * i, 2 * math.max(i - 20, 0), i >= 20 and 2 or 0
        for y = -64, 48, 16 do
          local faces = maps.boxFaces({ x, y, -16 }, { x + 8, y + 16, z })
          faces[6][9], faces[1][9], faces[2][6], faces[3][6], faces[4][9] = z + rise, 99, 99, 99, 99
          table.insert(brushes, maps.brush(faces, "stone"))
        end
      end
      assert(add(maps.entity("worldspawn", nil, table.concat(brushes))))
      local body = world:newController({ position = { 0.5, 0, -1 }, shape = shape })
      for tick = 1, 120 do
        body:move(0.07, -0.01, 0.015)
        local x, y, z = body:getPosition()
        near({ 0.5 + 0.07 * tick, -1 + 0.015 * tick }, { x, z })
        local ramp = (x - 5) / 4
          + (shape == "box" and 0.3 / 4 or 0)
          + (shape == "box" and 0.02 or 0.32) * (math.sqrt(17) / 4 - 1)
        near(math.max(ramp, 0), y, 1e-4)
        assert.is_true(body:isGrounded())
      end
    end)
  end

  it("is one mesh of what is solid to readLevel, with each face's texture", function()
    local data = maps.entity(
      "worldspawn",
      nil,
      step({ "a", "a", "a", "a", "a", "top" }),
      maps.box({ 0, 0, 0 }, { 9, 9, 99 }, "*water")
    )
    local level = assert(surefoot.readLevel("a.map", { data = data .. maps.entity("trigger_once", nil, maps.FLOOR) }))
    assert.same({ 1, 0, -1, 2, 1, 1 }, files.bounds(level))
    assert.same({ up = 2, down = 2 }, files.areas(level))
    local collider = assert(world:addLevel("a.map", { data = data }))
    assert.same(
      { "top", "a" },
      { select(2, below(1.5)), collider:getMaterial(select(9, world:raycast(0, 0.5, 0, 9, 0, 0))) }
    )
  end)

  it("is refused whole, with the line of the fault", function()
    local open, straight = maps.boxFaces({ 0, 0, 0 }, { 9, 9, 9 }), maps.boxFaces({ 0, 0, 0 }, { 9, 9, 9 })
    open[6], straight[2] = nil, { 0, 0, 0, 1, 1, 1, 2, 2, 2 }
    for cause, data in pairs({
      ["line 12: a brush is open"] = maps.world(maps.brush(open, "a")),
      ["line 12: a brush has a face whose three points are in a line"] = maps.world(maps.brush(straight, "a")),
      ["line 15: a brush has no volume"] = maps.world()
        .. maps.entity("func_wall", nil, maps.box({ 9, 0, 0 }, { 0, 9, 9 })),
      ["line 4: a face needs three points"] = PLAIN:gsub("%( %-320 ", "( ", 1),
      ["line 4: a coordinate is not a number"] = PLAIN:gsub("%-320", "1e9", 1),
      ["line 19: it is cut short"] = PLAIN:sub(1, -3),
      ["line 12: 'brushDef3' is not"] = maps.world("{\nbrushDef3\n{\n}\n}\n"),
      ["odd number of points"] = maps.world((maps.PATCH:gsub("3 3", "4 3"))),
      ["line 1: '{' is expected"] = "v 0 0 0",
      ["it has no entities"] = "// empty",
    }) do
      local scene, message = add(data)
      assert.is_nil(scene, cause)
      assert(message:find(cause, 1, true), ("'%s' should say '%s'"):format(message, cause))
      assert.is_nil(below(0))
    end
  end)
end)
