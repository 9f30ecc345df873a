-- A server plays the gym. A client, whose world has other objects too, replays one player from the server's states.
local Gym = require("spec.properties.gym")
local Playfield = require("spec.support.playfield")
local surefoot = require("surefoot")

local replay = {}

local LAG, FAR = 8, 100

-- Each world has one player who matters. The others meet nothing but the level.
local function newGym(seed, preset, index)
  local gym = Gym.new(seed, function()
    return surefoot.presets[preset]()
  end)
  for _, player in ipairs(gym.players) do
    player:setLayer(2)
    player:setMask(1)
  end
  gym.players = { gym.players[index] }
  return gym, gym.players[1]
end

local function randomFor(seed, tick)
  local random = Playfield.random(seed * 4999 + tick * tick % 100003)
  for _ = 1, 3 do
    random(0, 1)
  end
  return random
end

-- Things that only the server has, far from the gym, come and go and move.
local function makeNoise(gym, tick)
  local old = gym.scene.world:getObject("noise")
  if tick % 5 == 0 and old then
    old:destroy()
  elseif tick % 5 == 0 then
    local types = { "static", "kinematic", "dynamic" }
    gym.scene:box({ 1, 1, 1 }, { FAR, 0, 0 }, { id = "noise", type = types[tick % 3 + 1] })
  end
end

local function stepAlone(gym, tick)
  gym.time = (tick - 1) * gym.scene.dt
  gym:steerMovers()
  gym.mover:step(gym.scene.dt)
  gym.ladder:step(gym.scene.dt)
end

-- Returns the sizes of the states.
function replay.run(seed, ticks, preset)
  local server, real = newGym(seed, preset, 3)
  local client, own = newGym(seed, preset, 1)
  client.scene:box({ 1, 1, 1 }, { -FAR, 0, 0 })
  local states, sizes = {}, {}
  for tick = 1, ticks do
    makeNoise(server, tick)
    server.time = (tick - 1) * server.scene.dt
    server:direct(randomFor(seed, tick))
    server:step()
    states[tick], sizes[tick] = real:saveState(), #real:saveState()
    local seen = server:look()
    if tick > LAG and tick % 3 == 0 then
      stepAlone(client, tick - LAG)
      assert(own:loadState(states[tick - LAG]))
      for again = tick - LAG + 1, tick do
        client:direct(randomFor(seed, again))
        stepAlone(client, again)
        own:step(client.scene.dt)
      end
      local replayed = client:look()
      assert(replayed == seen, ("seed %d, tick %d:\n%s\n%s"):format(seed, tick, seen, replayed))
    end
  end
  return sizes
end

return replay
