local Modded = require("spec.support.modded")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local function version(keys, body)
  local text = "return { name = 'mod', %s, tick = function(self, motion, state) state.ticks = state.ticks + 1 %s end }"
  return text:format(keys, body or "")
end

local FIRST = version("speed = 1, grip = 1, old = 1, list = { 1 }, state = { ticks = 0 }", "motion.vz = self.speed")

describe("a policy from a file", function()
  local text, scene, mod, hero, failures

  local function read()
    return text, "no such file"
  end

  local function speedOf(character)
    scene:ticks(1)
    return (select(3, character:getVelocity()))
  end

  before_each(function()
    text, scene = FIRST, Scene.new()
    scene:floor()
    mod = assert(surefoot.loadPolicyFile("mods/drift.lua", { read = read }))
    hero, failures = Modded.join(scene, mod)
    scene:ticks(5)
  end)

  it("swaps its code for every character, present and to come, and each keeps its state", function()
    local second = Modded.join(scene, mod, { 5, 0, 0 })
    text = version("state = { ticks = 0, added = 7 }", "motion.vz = state.added")
    assert.is_true(mod:reload())
    local third = Modded.join(scene, mod, { 10, 0, 0 })
    Scene.near({ 7, 7, 7 }, { speedOf(hero), speedOf(second), speedOf(third) })
    assert.are.same({ 8, 3 }, { hero:getPolicyState("mod").ticks, second:getPolicyState("mod").ticks })
  end)

  it("takes the settings that the edit changed, and keeps those that only the game tuned", function()
    local copy = hero:getPolicy("mod")
    copy.speed, copy.grip, copy.list[1] = 5, 5, 5
    text = version("speed = 2, grip = 1, new = 3, list = { 1 }, state = { ticks = 0 }")
    assert(mod:reload())
    assert.are.same({ 2, 5, 3, { 5 } }, { copy.speed, copy.grip, copy.new, copy.list, copy.old })
    assert.are.equal(2, mod.speed)
  end)

  it("gains and loses hooks", function()
    text = "return { name = 'mod', onHit = function(_, _, state, _, ny) state.ny = ny end }"
    assert(hero:getPolicy("mod"):reload())
    scene:ticks(1)
    assert.are.same({ ticks = 5, ny = 1 }, hero:getPolicyState("mod"))
  end)

  it("keeps the old code when the new text does not load", function()
    for _, broken in ipairs({ "return {", "error('no')", "return 1", FIRST:gsub("'mod'", "'other'"), false }) do
      text = broken or nil
      local isReloaded, message = mod:reload()
      assert.is_nil(isReloaded)
      assert.matches("^mods/drift.lua:", message)
      Scene.near(1, speedOf(hero))
    end
  end)

  it("gives one that was switched off another chance", function()
    hero:getPolicy("mod").speed = "fast"
    scene:ticks(2)
    assert(mod:reload())
    scene:ticks(2)
    assert.are.equal(2, #failures)
    text = FIRST:gsub("speed = 1", "speed = 3")
    assert(mod:reload())
    Scene.near(3, speedOf(hero))
  end)

  it("reloads if changed, and speaks of each change once", function()
    local answers = {}
    for _, each in ipairs({ FIRST, "return {", "return {", false, false, FIRST .. " ", FIRST .. " " }) do
      text = each or nil
      answers[#answers + 1] = tostring((mod:reloadIfChanged()))
    end
    assert.are.equal("false nil false nil false true false", table.concat(answers, " "))
  end)

  it("brings a snapshot from before the reload up to the new text", function()
    local snapshot = scene.world:save()
    text = version("speed = 2, boost = 3, state = { ticks = 0 }", "motion.vz = self.speed * self.boost")
    assert(mod:reload())
    scene:ticks(9)
    assert(scene.world:restore(snapshot))
    Scene.near({ 6, 6 }, { speedOf(hero), hero:getPolicyState("mod").ticks })
  end)

  it("does not keep a character or its world alive", function()
    local weak = setmetatable({}, { __mode = "v" })
    coroutine.wrap(function()
      local other = Scene.new()
      weak.world, weak.hero = other.world, Modded.join(other, mod)
      other:ticks(1)
    end)()
    collectgarbage()
    collectgarbage()
    assert.are.same({}, weak)
  end)

  it("is read from the disk unless the game gives its own read function", function()
    local path = os.tmpname()
    local function write(content)
      local file = assert(io.open(path, "wb"))
      assert(file:write(content))
      file:close()
    end
    write(FIRST)
    local loaded = assert(surefoot.loadPolicyFile(path))
    write((FIRST:gsub("speed = 1", "speed = 4")))
    assert.are.same({ true, 4 }, { loaded:reloadIfChanged(), loaded.speed })
    assert.matches("longer than 9 bytes", select(2, surefoot.loadPolicyFile(path, { sourceSize = 9 })))
    os.remove(path)
    for _, unreadable in ipairs({ path, "spec" }) do
      local policy, message = surefoot.loadPolicyFile(unreadable)
      assert.is_nil(policy)
      assert.are.equal(1, (message:find(unreadable, 1, true)))
    end
  end)
end)
