-- Looks into the example's server or client, and changes nothing. Each watcher returns a function that reports a frame.
local rules = require("rules")
local surefoot = require("surefoot")

local watch = {}

-- Two bodies touch at 0.84 m. The rest is for how far both can move in one tick.
local REACH = 1.1

local function areNear(a, b)
  local x, y, z = a:getPosition()
  local otherX, otherY, otherZ = b:getPosition()
  return (x - otherX) ^ 2 + (z - otherZ) ^ 2 < REACH ^ 2 and math.abs(y - otherY) < rules.HEIGHT + REACH / 2
end

-- Calls `listener` with the first argument and the results of each call of owner[name].
local function after(owner, name, listener)
  local original = owner[name]
  owner[name] = function(first, ...)
    local result, second = original(first, ...)
    listener(first, result, second)
    return result, second
  end
end

function watch.server()
  local server, guessed, hit
  after(require("server"), "new", function(_, result)
    server = result
  end)
  after(getmetatable(surefoot.newInputBuffer()), "take", function(buffer, _, isGuess)
    guessed[buffer] = isGuess
  end)
  after(rules, "knockBack", function(character)
    hit[character] = true
  end)
  guessed, hit = {}, {}

  return function()
    local players = {}
    for _, player in ipairs(server.players) do
      local ground, seen = player.character:getGround(), player:getPose()
      seen.ground, seen.lead, seen.fired = ground and ground:getId(), player:getLead(server.tick), player.isFiring
      seen.guess, seen.hit = guessed[player.inputs], hit[player.character]
      for _, other in ipairs(server.players) do
        seen.near = seen.near or (other ~= player and areNear(player.character, other.character))
      end
      players[player.id] = seen
    end
    guessed, hit = {}, {}
    return { tick = server.tick, players = players }
  end
end

function watch.client()
  local client, states = nil, {}
  -- A reconcile compares its replay with the one before, and with the ticks that were predicted since that.
  local isNear, wasNear = false, false
  after(require("client"), "new", function(_, result)
    client = result
  end)
  after(require("prediction"), "play", function(prediction)
    for _, body in pairs(prediction.others) do
      isNear = isNear or (body:isEnabled() and areNear(prediction.character, body))
    end
  end)
  local Predictor = getmetatable(surefoot.newPredictor(surefoot.newWorld():newCharacter(), { play = print }))
  local reconcile = Predictor.reconcile
  function Predictor.reconcile(predictor, tick, state)
    wasNear, isNear = isNear, false
    local distance, message = reconcile(predictor, tick, state)
    table.insert(
      states,
      { tick = tick, distance = distance, refusal = message, size = #state, near = wasNear or isNear }
    )
    return distance, message
  end

  return function()
    local view = { ending = client.ending, states = states, others = {}, shots = client.shots }
    if client.prediction then
      view.id, view.ping, view.corrections = client.prediction.id, client.clock.ping, client.prediction.corrections
      view.x, view.y, view.z = client:getDrawnPosition()
      view.ferry = { require("level").ferryAt(client:getDrawnTick()) }
    end
    for _, pose in ipairs(client:getDrawnOthers()) do
      view.others[pose.id] = pose
    end
    states = {}
    return view
  end
end

return watch
