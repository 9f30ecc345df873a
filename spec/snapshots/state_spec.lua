local Gym = require("spec.properties.gym")
local Playfield = require("spec.support.playfield")
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local function newHero(scene, keys, changes)
  return scene:character({ 0, 0, 0 }, nil, Scene.merge({ policies = surefoot.presets.shooter(changes) }, keys))
end

local function refusal(hero, state)
  local before = hero:saveState()
  local isLoaded, message = hero:loadState(state)
  assert.is_true(isLoaded == nil and hero:saveState() == before)
  return message
end

describe("a character's state", function()
  local server, client, real

  before_each(function()
    server, client = Scene.new(), Scene.new()
    server:floor()
    real = newHero(server)
  end)

  it("holds ground, contacts, sensors, held buttons, size and mode, and calls no callback", function()
    client:box({ 1, 1, 1 }, { 50, 0, 0 })
    local wall, floor, own = client:block(1, 0, -9, 2, 3, 9), client:floor(), newHero(client)
    for _, scene in ipairs({ server, client }) do
      scene
        :box({ 9, 1, 9 }, { 0, 0, 0 }, { sensor = true, name = "mist" })
        :setCallback("enter", scene == client and error or nil)
    end
    server:block(1, 0, -9, 2, 3, 9)
    real:setMove(1, 0, 0)
    real:setAction("crouch", true)
    server:run(1)
    assert.is_true(own:loadState(real:saveState()))
    assert.are.same(
      { floor, 1, "ground", 2 },
      { own:getGround(), own:getHeight(), own:getMode(), own:getContactCount() }
    )
    assert.is_true(own:getContact(1) == wall or own:getContact(2) == wall)
    assert.is_true(own:saveState() == real:saveState())
    own:step(client.dt)
    assert.are.equal(1, own:getHeight())
  end)

  it("is refused for an infinite number in a built-in policy's state, but not for an endless stun", function()
    local own = newHero(client)
    client:floor()
    for _, hero in ipairs({ real, own }) do
      hero:addPolicy(surefoot.policies.knockback(), "auto")
    end
    real:getPolicyState("knockback").stun = math.huge
    assert(own:loadState(real:saveState()))
    real:getPolicyState("knockback").x = math.huge
    assert.matches("wrong value for x", refusal(own, real:saveState()))
  end)

  it("switches a mod on again that failed in a mispredicted tick", function()
    local mod = "return { name = 'm', tick = function(_, m) assert(not m:held('boom')) end }"
    real:addPolicy(assert(surefoot.loadPolicy(mod)))
    real:setCallback("policyError", function() end)
    local healthy = real:saveState()
    real:setAction("boom", true)
    real:step(1 / 60)
    local failed = real:saveState()
    assert(real:loadState(healthy))
    assert.is_nil(real:getPolicy("m").switchedOff)
    assert(real:loadState(failed))
    assert.is_true(real:getPolicy("m").switchedOff)
  end)

  it("leaves the settings alone, and a size that has not changed", function()
    client:floor()
    local own = newHero(client, { radius = 0.5, mass = 5, layer = 4 }, { walk = { speed = 1 } })
    assert(own:loadState(real:saveState()))
    assert.are.same({ 0.5, 5, 4, 1 }, { own:getRadius(), own:getMass(), own:getLayer(), own:getPolicy("walk").speed })
  end)

  it("takes at most 200 bytes for a run or a jump on flat ground", function()
    real:setMove(math.cos(1), 0, math.sin(1))
    real:setLook(0.3, 0.2, 0.7)
    server:run(1)
    assert.is_true(#real:saveState() <= 200)
    real:setAction("jump", true)
    server:run(0.2)
    assert.is_true(#real:saveState() <= 200)
  end)

  it("stays within 512 bytes among many contacts, and keeps the newest", function()
    local own = newHero(client)
    for _, scene in ipairs({ server, client }) do
      for i = 1, 40 do
        scene:add("Sphere", { radius = 0.3, position = { math.cos(i), 0.9, math.sin(i) } })
      end
    end
    client:floor()
    server:ticks(1)
    for i = 1, 40 do
      real:move(math.cos(i), 0, math.sin(i))
    end
    assert.is_true(real:getContactCount() > 20 and #real:saveState() <= 512)
    assert(own:loadState(real:saveState()))
    assert.is_true(own:getContactCount() > 1)
    assert.are.same(
      { select(2, real:getContact(real:getContactCount())) },
      { select(2, own:getContact(own:getContactCount())) }
    )
  end)

  it("holds a game's own policy's state whole, and keys that the game has added to a built-in one", function()
    client:floor()
    local own, DATA = newHero(client), { 0.1, -3, "text", { [0.5] = true, big = 2 ^ 40 }, math.huge }
    for _, each in ipairs({ real, own }) do
      each:addPolicy({ name = "bag", state = { old = 1 }, tick = type })
    end
    local bag = own:getPolicyState("bag")
    real:getPolicyState("bag").items, real:getPolicyState("bag").old, real:getPolicyState("jump").note =
      DATA, nil, "mine"
    assert(own:loadState(real:saveState()))
    assert.are.same({ { items = DATA }, "mine" }, { bag, own:getPolicyState("jump").note })
    real:getPolicyState("bag").items = print
    assert.error_matches(function()
      real:saveState()
    end, 'may hold only .*"items"')
    real:getPolicyState("bag").items = ("x"):rep(70000)
    assert.error_matches(function()
      real:saveState()
    end, "may take 65536")
  end)

  it("finds ground that moves by its id, and is refused by a world that lacks it", function()
    server:kinematic({ 2, 1, 2 }, { 0, 5, 0 }, { id = "lift" })
    real:teleport(0, 5.5, 0)
    server:ticks(2)
    local own = newHero(client)
    assert.matches("this world lacks", refusal(own, real:saveState()))
    local lift = client:kinematic({ 2, 1, 2 }, { 40, 0, 0 }, { id = "lift" })
    assert(own:loadState(real:saveState()))
    assert.are.equal(lift, (own:getGround()))
  end)

  it("is in the air if it stood on a player whom this world lacks", function()
    server:controller({ 5, 0, 0 }, { shape = "box", ride = "carry" })
    real:teleport(5, 1.84, 0)
    server:ticks(3)
    local own = newHero(client)
    assert.is_true(real:isGrounded() and own:loadState(real:saveState()) and not own:isGrounded())
  end)

  it("is refused by a character with other policies, at any other length, and with any byte changed", function()
    server:ticks(2)
    local state = real:saveState()
    assert.matches("other policies", refusal(server:character({ 9, 0, 0 }), state))
    assert.matches("too long", refusal(real, state:rep(1000)))
    for at = 1, #state do
      refusal(real, state:sub(1, at - 1))
      refusal(real, state:sub(1, at - 1) .. string.char((state:byte(at) + at % 255 + 1) % 256) .. state:sub(at + 1))
    end
  end)
end)

describe("a state that is forged, with its checksum mended,", function()
  local bytes = require("spec.support.snapshot_bytes")

  local function forge(state, random)
    local body = state:sub(1, -9)
    for _ = 1, math.ceil(random(0, 3)) do
      local at, byte =
        math.floor(random(6, #body + 1)), string.char(math.floor(random(0, random(0, 1) < 0.5 and 8 or 256)))
      local kind = random(0, 1)
      body = body:sub(1, at - 1) .. (kind < 0.9 and byte or "") .. body:sub(kind < 0.1 and at or at + 1)
    end
    return body .. bytes.checksum(body)
  end

  it("is refused whole, or gives a character that still steps", function()
    local gym = Gym.new(0, function()
      return surefoot.presets.adventure()
    end)
    local random, hero, counts = Playfield.random(1), gym.players[1], { accepted = 0, refused = 0 }
    for round = 1, 30 * (tonumber(os.getenv("SUREFOOT_SEEDS")) or 1) do
      gym:play(round, 20)
      local state, checkpoint = hero:saveState(), gym.scene.world:checkpoint()
      assert(hero:loadState(state:sub(1, -9) .. bytes.checksum(state:sub(1, -9))))
      for _ = 1, 60 do
        if hero:loadState(forge(state, random)) then
          counts.accepted = counts.accepted + 1
          pcall(gym.play, gym, round, 2) -- A wild speed is an error, as it is if the game sets it.
          gym.scene.world:rewind(checkpoint)
        else
          counts.refused = counts.refused + 1
        end
        assert.is_true(hero:saveState() == state)
      end
    end
    assert.is_true(counts.accepted > 100 and counts.refused > 100)
  end)
end)

describe("a character's own step", function()
  it("moves nothing else, and sends its events", function()
    local scene = Scene.new()
    scene:floor()
    local hero, other, heard = scene:character({ 0, 0, 0 }), scene:character({ 9, 9, 9 }), {}
    local lift, ball =
      scene:kinematic({ 1, 1, 1 }, { -9, 0, 0 }),
      scene:add("Sphere", { radius = 1, position = { 0, 9, 9 }, type = "dynamic" })
    lift:setVelocity(0, 1, 0)
    hero:setCallback("event", function(_, name)
      heard[name] = true
    end)
    hero:setMove(1, 0, 0)
    for _ = 1, 60 do
      hero:step(scene.dt)
    end
    Scene.near({ 4, 9, 0, 9 }, { scene:at(hero)[1], scene:at(other)[2], scene:at(lift)[2], scene:at(ball)[2] })
    assert.is_true(heard.land)
  end)

  it("feels a platform's step once, however often it steps after that", function()
    local scene = Scene.new()
    local disc, hero = scene:kinematic({ 9, 1, 9 }, { 0, -0.5, 0 }), scene:character({ 2, 0, 0 })
    scene:ticks(1)
    disc:setAngularVelocity(0, math.pi / 2, 0)
    local turned = 0
    for _ = 1, 60 do
      disc:step(scene.dt)
      for _ = 1, 3 do
        hero:step(scene.dt)
        turned = turned + hero:getGroundTurn()
      end
    end
    Scene.near({ 0, 0, -2 }, scene:at(hero))
    Scene.near(math.pi / 2, turned)
  end)

  it("is refused within a step", function()
    local scene = Scene.new()
    local hero = scene:character({ 0, 0, 0 })
    for _, method in ipairs({ "step", "saveState" }) do
      hero:setPolicies({
        {
          name = "meddle",
          tick = function()
            hero[method](hero, 0.1)
          end,
        },
      })
      assert.error_matches(function()
        scene:ticks(1)
      end, "from within a step")
    end
  end)
end)
