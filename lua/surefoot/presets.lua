-- Ready-made lists of policies.
local check = require("surefoot.check")
local policies = require("surefoot.policies")

check.internal()

---@param name string
---@param recipe { [1]: string, [2]: table? }[] Each policy's name, and how this preset tunes it.
---@return fun(changes?: table<string, table>): surefoot.Policy[]
local function preset(name, recipe)
  local names = {}
  for _, entry in ipairs(recipe) do
    names[entry[1]] = true
  end
  return function(changes)
    changes = changes == nil and {} or changes
    check.type(changes, "table", "the changes to the preset")
    check.keys(changes, names, "the " .. name .. " preset")
    local list = {}
    for i, entry in ipairs(recipe) do
      local given = changes[entry[1]]
      list[i] = policies[entry[1]](given)
      for key, value in pairs(entry[2] or {}) do
        if not given or given[key] == nil then
          list[i][key] = value
        end
      end
    end
    return list
  end
end

-- Quake 3 falls at 800 units/s² and jumps at 270 units/s, and 32 of its units are taken as a metre.
local UNITS_PER_METRE, QUAKE_PULL, QUAKE_JUMP_SPEED, DEFAULT_GRAVITY = 32, 800, 270, 9.81
local QUAKE_GRAVITY = QUAKE_PULL / UNITS_PER_METRE / DEFAULT_GRAVITY
local QUAKE_JUMP_HEIGHT = QUAKE_JUMP_SPEED * QUAKE_JUMP_SPEED / (2 * QUAKE_PULL) / UNITS_PER_METRE

return {
  default = preset("default", { { "slope" }, { "walk" }, { "jump" }, { "gravity" }, { "platform" } }),

  walker = preset("walker", {
    { "follow" },
    { "avoid" },
    { "slope" },
    { "walk" },
    { "jump" },
    { "gravity" },
    { "platform" },
  }),

  platformer = preset("platformer", {
    { "crouch" },
    { "sprint", { speedScale = 1.35 } },
    { "surface" },
    { "ladder", { speed = 4 } },
    { "swim", { speed = 4 } },
    { "dash", { exitSpeed = 7 } },
    { "slope" },
    { "wallJump", { height = 1.6, push = 7 } },
    { "walk", { speed = 7, acceleration = 60, braking = 70, airControl = 0.6 } },
    { "jump", { height = 1.8, coyoteTime = 0.12, bufferTime = 0.12, cut = 0.45 } },
    { "airJump", { height = 1.3 } },
    { "gravity", { rise = 2.6, fall = 3.8, maxFallSpeed = 30, hang = 0.5 } },
    { "platform", { inherit = "upward" } },
  }),

  adventure = preset("adventure", {
    { "planet" },
    { "crouch" },
    { "sprint", { speedScale = 1.5 } },
    { "surface" },
    { "knockback" },
    { "rootMotion" },
    { "fly" },
    { "ladder" },
    { "ledgeGrab" },
    { "swim", { speed = 3.5 } },
    { "grapple", { steering = 6, reelBoost = 0, drag = 0.2 } },
    { "groundPound" },
    { "dash", { speed = 15, exitSpeed = 6 } },
    { "wallRun" },
    { "slide" },
    { "slope" },
    { "wallJump", { height = 1.4, push = 6 } },
    { "walk", { speed = 6, acceleration = 45, braking = 50, airControl = 0.45, airBraking = 3 } },
    { "jump", { height = 1.5, coyoteTime = 0.12, bufferTime = 0.12 } },
    { "airJump" },
    { "gravity", { rise = 2.2, fall = 2.6, maxFallSpeed = 40 } },
    { "platform" },
    { "face" },
    { "footsteps", { stride = 1.7 } },
  }),

  shooter = preset("shooter", {
    { "crouch", { tuck = true } },
    { "sprint" },
    { "surface" },
    { "ladder" },
    { "swim" },
    { "slope" },
    { "walk", { speed = 5, acceleration = 45, braking = 40, airControl = 0.2 } },
    { "jump", { height = 1, cut = 1 } },
    { "gravity", { rise = 1.8, fall = 2 } },
    { "platform" },
  }),

  quake = preset("quake", {
    { "crouch", { height = 1.25, speedScale = 0.25 } },
    { "surface" },
    { "ladder", { speed = 5 } },
    { "swim", { speed = 5 } },
    { "jump", { height = QUAKE_JUMP_HEIGHT, coyoteTime = 0, bufferTime = 0.15, cut = 1 } },
    { "quake" },
    { "gravity", { rise = QUAKE_GRAVITY, fall = QUAKE_GRAVITY, maxFallSpeed = 100 } },
    { "platform" },
  }),
}
