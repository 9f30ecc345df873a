local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

-- Each tile covers 2 m by 2 m from its `x`, and has its top at y = 0.
local function box(x, material)
  return { shape = "box", size = { 2, 1, 2 }, position = { x + 1, -0.5, 1 }, material = material }
end

local function mesh(x, keys)
  local vertices, indices = { 0, 0, 0, 0, 0, 2, 2, 0, 0, 2, 0, 2 }, { 1, 2, 3, 3, 2, 4 }
  return Scene.merge({ shape = "mesh", vertices = vertices, indices = indices, position = { x, 0, 0 } }, keys)
end

local function field(x, keys)
  local grid = { shape = "heightfield", columns = 2, rows = 2, cellSize = 2, heights = { 0, 0, 0, 0 } }
  return Scene.merge(grid, { position = { x, 0, 0 } }, keys)
end

local function addPath(world, material)
  local inner = { shape = "compound", parts = { box(6), field(8, { materials = { { first = 1, count = 1 } } }) } }
  return world:addCompound({
    material = material,
    parts = {
      box(0),
      box(2, "ice"),
      mesh(4, { material = "mud", materials = { { first = 2, count = 1, material = "tar" } } }),
      { shape = "compound", material = "sand", parts = { inner, box(10, "iron") } },
      mesh(12, { materials = { { first = 1, count = 1, material = "moss" } } }),
    },
  })
end

-- For each triangle in order: an x over it at z = 1, and its material.
local PATH = {
  { 1, "wood" },
  { 3, "ice" },
  { 4.5, "mud" },
  { 5.5, "tar" },
  { 7, "sand" },
  { 8.5, "sand" },
  { 9.5, "sand" },
  { 11, "iron" },
  { 12.5, "moss" },
  { 13.5, "wood" },
}

describe("a compound whose parts have materials", function()
  it("numbers its triangles through all the parts, for rays, sweeps, ground and contacts", function()
    local world = surefoot.newWorld()
    local path = addPath(world, "wood")
    for triangle, place in ipairs(PATH) do
      assert.equal(place[2], path:getMaterial(triangle))
      assert.equal(triangle, select(9, world:raycast(place[1], 1, 1, 0, -2, 0)))
      assert.equal(triangle, select(9, world:sweep(surefoot.newSphere(0.1), place[1], 1, 1, 0, -2, 0)))
      local body = world:newController({ position = { place[1], 1, 1 }, flatFoot = triangle % 2 == 0 })
      body:move(0, -2, 0)
      assert.same({ path, triangle }, { body:getGround() })
      assert.equal(triangle, (select(8, body:getContact(1))))
      body:destroy()
    end
    assert.equal("wood", path:getMaterial())
    assert.error_matches(function()
      path:getMaterial(#PATH + 1)
    end, "triangle must be")
  end)

  it("has no material where neither a part nor the collider gives one", function()
    local path = addPath(surefoot.newWorld())
    assert.same(
      { nil, nil, nil, "ice" },
      { path:getMaterial(), path:getMaterial(1), path:getMaterial(10), path:getMaterial(2) }
    )
  end)

  it("tells the surface and footsteps policies", function()
    local world = surefoot.newWorld()
    addPath(world, "wood")
    local hero = world:newCharacter({ position = { 0.5, 0, 1 }, policies = Scene.policies({ walk = { speed = 2 } }) })
    hero:addPolicy(surefoot.policies.surface({ speedScale = { mud = 1 } }), "auto")
    hero:addPolicy(surefoot.policies.footsteps({ stride = 0.4 }), "auto")
    local heard, felt = {}, {}
    local function note(list, name)
      list[#list + 1] = list[#list] ~= name and name or nil
    end
    hero:setCallback("event", function(_, name, value)
      if name == "footstep" then
        note(heard, value)
      end
    end)
    world:step(1 / 60)
    hero:setMove(1, 0, 0)
    for _ = 1, 400 do
      world:step(1 / 60)
      note(felt, hero:getPolicyState("surface").name)
    end
    assert.equal("wood ice mud tar sand iron moss wood", table.concat(felt, " "))
    assert.same(felt, heard)
  end)

  it("keeps the ground's triangle through a snapshot, a checkpoint and a state", function()
    local world = surefoot.newWorld()
    addPath(world)
    local hero = world:newCharacter({ position = { 13.5, 0, 1 } })
    world:step(1 / 60)
    local snapshot, checkpoint, state = world:save(), world:checkpoint(), hero:saveState()
    for _, goBack in ipairs({
      function()
        assert(world:restore(snapshot))
      end,
      function()
        world:rewind(checkpoint)
      end,
      function()
        assert(hero:loadState(state))
      end,
    }) do
      hero:teleport(3, 0, 1)
      world:step(1 / 60)
      assert.equal(2, select(2, hero:getGround()))
      goBack()
      assert.equal(10, select(2, hero:getGround()))
    end
  end)

  it("refuses materials where they cannot apply", function()
    local runs = { { first = 1, count = 1, material = "ice" } }
    for message, keys in pairs({
      ["give it to a part"] = { parts = { mesh(0, { material = "mud" }) }, materials = runs },
      ["materials"] = { parts = { Scene.merge(box(0), { materials = runs }) } },
      ["count, in materials"] = { parts = { box(0), mesh(2, { materials = { { first = 2, count = 2 } } }) } },
    }) do
      assert.error_matches(function()
        surefoot.newWorld():addCompound(keys)
      end, message)
    end
  end)
end)

describe("a compound whose parts have no materials", function()
  it("counts each mesh from 1, and gives no triangle for a convex part", function()
    local world = surefoot.newWorld()
    local path = world:addCompound({ material = "wood", parts = { mesh(0), box(2), mesh(4) } })
    assert.is_nil(select(9, world:raycast(3, 1, 1, 0, -2, 0)))
    assert.equal(2, select(9, world:raycast(5.5, 1, 1, 0, -2, 0)))
    assert.equal("wood", path:getMaterial(2))
  end)
end)
