local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local CUBE, BY_ID = { 1, 1, 1 }, { byId = true }

local function crate(scene, id, x, keys)
  return scene:box(CUBE, { x, 0.5, 0 }, Scene.merge({ id = id, type = "dynamic" }, keys))
end

local function refusal(scene, snapshot, options)
  local before = scene.world:save()
  local isRestored, message = scene.world:restore(snapshot, options)
  assert.is_true(isRestored == nil and scene.world:save() == before)
  return message
end

describe("an id", function()
  it("is a string or an integer that finds its object, until that is destroyed", function()
    local scene = Scene.new()
    local IDS = { "7", 7, -7, "", "a\0b", "a", 2 ^ 53 - 1, ("x"):rep(255) }
    local objects = {}
    for i, id in ipairs(IDS) do
      objects[i] = i % 2 == 0 and crate(scene, id, 0) or scene:character({ 0, 0, 0 }, nil, { id = id })
    end
    for i = 1, 100 do
      crate(scene, "filler " .. i, 0)
    end
    for i, id in ipairs(IDS) do
      assert.are.same({ objects[i], id }, { scene.world:getObject(id), objects[i]:getId() })
    end
    objects[2]:destroy()
    assert.is_nil(scene.world:getObject(7))
    assert.are.equal(crate(scene, 7.0, 0), scene.world:getObject(7))
    assert.is_nil(scene:floor():getId())
  end)

  it("is refused if it is in use, too long, or of another kind", function()
    local scene = Scene.new()
    crate(scene, "vase", 0)
    local before = scene.world:save()
    for id, pattern in pairs({
      vase = 'already has .* "vase"',
      [("x"):rep(256)] = "255 bytes",
      [0.5] = "whole",
      [true] = "string",
      [2 ^ 53] = "2^53",
    }) do
      assert.error_matches(function()
        scene:controller({ 0, 0, 0 }, { id = id })
      end, pattern:gsub("%^", "%%^"))
    end
    assert.is_true(scene.world:save() == before)
  end)
end)

describe("a refusal names the first object that differs:", function()
  local function build(change)
    local scene = Scene.new()
    for i = 1, 200 do
      local keys = { name = "wall " .. i, rotation = change == "turn" and i == 137 and Scene.turn(1, 0, 0, 1) or nil }
      scene:box(CUBE, { 2 * i, 0, change == "two" and (i == 30 or i == 31) and 1 or 0 }, keys)
    end
    scene:add("Mesh", { vertices = Scene.corners(CUBE), indices = { 1, 2, change == "indices" and 4 or 3 } })
    local part = { shape = "box", size = { 1, 2, 3 }, rotation = Scene.turn(change == "part" and 30 or 0, 0, 1, 0) }
    scene:add("Compound", { parts = { part }, type = "kinematic" })
    crate(scene, change == "id" and "urn" or "vase", 0)
    if change == "again" then
      scene:controller({ 0, 9, 0 }):destroy()
    end
    scene:controller({ 0, 9, 0 }, { shape = change == "shape" and "box" or nil })
    if change == "more" then
      scene:floor()
    end
    return scene
  end

  for change, pattern in pairs({
    turn = 'static collider 137 has another shape or pose %(it is named "wall 137", and at 274, 0, 0%)',
    two = "several of the static colliders 27 to 39 differ",
    indices = "static collider 201 has another shape",
    part = "kinematic collider 1 has another shape",
    id = 'the dynamic collider "vase" is not in this world',
    shape = "controller 1 has another shape",
    again = "controller 1 was made at another point",
    more = "static collider 202 is not in the snapshot",
  }) do
    it(change, function()
      assert.matches(pattern, refusal(build(change), build().world:save()))
    end)
  end

  it("but not for a rotation that differs in its last bits, or in its sign", function()
    local function ramp(scale, nudge)
      local world = surefoot.newWorld()
      world:addBox({ size = CUBE, rotation = { 0, 0, scale * 0.6 + nudge, scale * 0.8 } })
      return world
    end
    assert(ramp(1, 0):restore(ramp(-1, 1e-15):save()))
  end)
end)

describe("a restore by id", function()
  local old, new

  before_each(function()
    old, new = Scene.new(), Scene.new()
    old:floor()
    crate(new, "scrap", 0):destroy()
    new:floor()
  end)

  it("matches in any order, says what is missing and extra, and leaves the extra alone", function()
    crate(old, "a", 1)
    crate(old, 2, 3)
    crate(old, nil, 5)
    crate(old, "b", 7)
    old:character({ 9, 0, 0 }, nil, { id = "ghost" })
    old:character({ 11, 0, 0 }):setMove(1, 0, 0)
    local hero, plain, b, a = new:character({ 0, 0, 5 }), crate(new, nil, 0), crate(new, "b", 0), crate(new, "a", 0)
    local extra, door = crate(new, "c", -9), crate(new, "door", -20, { type = "static" })
    door:setEnabled(false)
    local isRestored, report = new.world:restore(old.world:save(), BY_ID)
    assert.are.same({ true, { missing = { 2, "ghost" }, extra = { "door", "c" } } }, { isRestored, report })
    Scene.near({ 1, 5, 7, -9 }, { a:getPosition(), plain:getPosition(), b:getPosition(), (extra:getPosition()) })
    assert.are.same({ false, 1 }, { door:isEnabled(), (hero:getMove()) })
  end)

  it("plays on to the same bits for a late joiner", function()
    old:box(CUBE, { 9, 9, 9 }, { type = "dynamic" }):destroy()
    for _, scene in ipairs({ old, new }) do
      for i = 1, 3 do
        scene:box(CUBE, { 0.2 * i, 1.1 * i, 0 }, { type = "dynamic", id = i })
      end
      scene:character({ -2, 0, 0 }, nil, { id = "hero" })
    end
    old.world:getObject("hero"):setMove(1, 0, 0)
    old:run(0.6)
    assert(new.world:restore(old.world:save(), BY_ID))
    for _, scene in ipairs({ old, new }) do
      for i = 1, 4 do
        scene:character({ 5, 0, 5 }, nil, { id = "player " .. i })
      end
      scene:run(1)
    end
    assert.are.same({ true }, { surefoot.compareSnapshots(old.world:save(), new.world:save()) })
    assert.are.equal(surefoot.hashSnapshot(old.world:save()), surefoot.hashSnapshot(new.world:save()))
    new:ticks(1)
    assert.are_not.equal(surefoot.hashSnapshot(old.world:save()), surefoot.hashSnapshot(new.world:save()))
    assert.matches("not a surefoot snapshot", select(2, surefoot.hashSnapshot(("x"):rep(99))))
  end)

  it("lets a body fall whose ground is missing, or has been moved by a patch", function()
    for _, isMoved in ipairs({ false, true }) do
      local before, after = Scene.new(), Scene.new()
      before:box(CUBE, { 0, -0.5, 0 }, { id = "perch" })
      before:character({ 0, 0, 0 })
      before:ticks(2)
      local hero = after:character({ 5, 5, 5 })
      if isMoved then
        after:box(CUBE, { 9, 0, 0 }, { id = "perch" })
      end
      assert(after.world:restore(before.world:save(), BY_ID))
      after:run(1)
      Scene.near({ 0, -Scene.GRAVITY / 2, 0 }, after:at(hero))
    end
  end)

  it("wakes a sleeper whose support is missing", function()
    crate(old, "low", 0)
    old:box(CUBE, { 0, 1.5, 0 }, { type = "dynamic", id = "high" })
    old:run(3)
    local high = crate(new, "high", 0)
    assert(new.world:restore(old.world:save(), BY_ID))
    new:run(2)
    Scene.near(0.5, new:at(high)[2], 0.01)
  end)

  it("keeps a rope on what it hit", function()
    new:box(CUBE, { 30, 0, 0 }, { type = "kinematic", id = "other" })
    for _, scene in ipairs({ old, new }) do
      scene:box(CUBE, { 0, 9, 0 }, { type = "kinematic", id = "hook" })
      scene:character({ 0, 3, 0 }, nil, { id = "hero", policies = surefoot.presets.adventure() })
    end
    old.world:getObject("hero"):setLook(0, 1, 0)
    old.world:getObject("hero"):setAction("grapple", true)
    old:ticks(2)
    assert(new.world:restore(old.world:save(), BY_ID))
    Scene.near(0, new:drift(new.world:getObject("hero"), 1))
  end)

  it("is refused for objects with no id that do not match, and for an id of another type", function()
    crate(old, "vase", 0)
    local snapshot = old.world:save()
    local stray = crate(new, nil, 0)
    assert.matches("dynamic collider 1 is not in the snapshot", refusal(new, snapshot, BY_ID))
    stray:destroy()
    crate(new, "vase", 0, { type = "kinematic" })
    assert.matches('"vase" is of another type', refusal(new, snapshot, BY_ID))
  end)
end)

describe("a restore with settings = false", function()
  local function build(isPatched)
    local world = surefoot.newWorld({ gravity = { 0, isPatched and -20 or -10, 0 } })
    world:addBox({ size = { 99, 1, 99 }, position = { 0, -0.5, 0 } })
    local list = surefoot.presets.shooter({ walk = { speed = isPatched and 9 or 5 } })
    table.insert(list, surefoot.policies[isPatched and "dash" or "airJump"]())
    local state = { coins = 0, gems = isPatched and { 3 } or nil }
    table.insert(list, 1, { name = "purse", price = isPatched and 2 or 1, state = state, tick = type })
    local size = isPatched and 2 or 1.8
    return world, world:newCharacter({ policies = list, height = size, stepHeight = size / 4 })
  end

  local old, saved, new, hero

  before_each(function()
    old, saved = build(false)
    new, hero = build(true)
  end)

  it("keeps a patched game's tuning and policies, and restores the rest", function()
    saved:teleport(3, 0, 0)
    saved:getPolicyState("purse").coins = 7
    hero:getPolicyState("purse").gems[1] = 99
    hero:resize(1)
    new:setGravity(0, 0, 0)
    assert(new:restore(old:save(), { settings = false }))
    assert.are.same({ 9, 2 }, { hero:getPolicy("walk").speed, hero:getPolicy("purse").price })
    assert.are.same({ 2, 0.5, 3 }, { hero:getHeight(), hero:getStepHeight(), (hero:getPosition()) })
    assert.are.same(
      { { 0, -20, 0 }, { coins = 7, gems = { 3 } } },
      { { new:getGravity() }, hero:getPolicyState("purse") }
    )
    assert.is_true(hero:getPolicy("dash") ~= nil and hero:getPolicy("airJump") == nil)
  end)

  it("restores a size, an up and a gravity that had changed in play", function()
    saved:resize(1.1)
    saved:setUp(1, 0, 0)
    old:setGravity(1, 2, 3)
    assert(new:restore(old:save(), { settings = false }))
    assert.are.same({ 1.1, { 1, 0, 0 }, { 1, 2, 3 } }, { hero:getHeight(), { hero:getUp() }, { new:getGravity() } })
  end)
end)
