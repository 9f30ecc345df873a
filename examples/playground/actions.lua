-- The game's side of three moves: it gives a roll its distance, a hit its speed, and a ground pound its effect.
local surefoot = require("surefoot")
local vector = require("vector")

local actions = { ROLL_DISTANCE = 3, ROLL_TIME = 0.5, SHOCK_RADIUS = 3.5 }

local HIT_SPEED, HIT_LIFT = 7, 6
local SHOCK, SHOCK_SPEED, SHOCK_LIFT = surefoot.newSphere(actions.SHOCK_RADIUS), 2, 5

local function addTo(state, v)
  state.x, state.y, state.z = state.x + v[1], state.y + v[2], state.z + v[3]
end

-- Outward along the ground, and up.
local function throwVelocity(hero, away, speed, lift)
  local up = { hero:getUp() }
  return vector.add(vector.scale(up, lift), vector.unit(vector.flatten(away, up)), speed)
end

function actions.roll(hero)
  local roll = hero:getPolicyState("rootMotion")
  if roll and roll.time == 0 and hero:getMode() == "ground" then
    roll.z, roll.time = actions.ROLL_DISTANCE, actions.ROLL_TIME
  end
end

-- The hero's "hit" callback.
function actions.touch(hero, object, _, _, _, nx, ny, nz)
  local hit, data = hero:getPolicyState("knockback"), object:getUserData()
  local isReady = hit and not hit.active and hit.x == 0 and hit.y == 0 and hit.z == 0
  if isReady and type(data) == "table" and data.isBumper then
    addTo(hit, throwVelocity(hero, { nx, ny, nz }, HIT_SPEED, HIT_LIFT))
  end
end

-- It breaks brittle ground and throws crates. A snapshot holds both changes, so they can be rewound.
function actions.shock(stage, hero)
  local foot, isNear = { hero:getPosition() }, {}
  for _, object in ipairs(stage.world:overlap(SHOCK, unpack(foot))) do
    isNear[object] = true
  end
  for _, prop in ipairs(stage.props) do
    local collider = prop.collider
    if prop.isBrittle and collider == hero:getGround() then
      collider:setEnabled(false)
    elseif collider and isNear[collider] and collider:getType() == "dynamic" then
      local away = vector.between(foot, { collider:getPosition() })
      collider:setVelocity(unpack(throwVelocity(hero, away, SHOCK_SPEED, SHOCK_LIFT)))
    end
  end
end

return actions
