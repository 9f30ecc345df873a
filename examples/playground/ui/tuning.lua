-- The panel that switches mods and the body's settings on and off, and changes the numbers of the hero's policies.
local paint = require("ui.paint")
local palette = require("palette")

local WIDTH, TOP, BOTTOM = 310, 96, 120

local tuning = { isOpen = false, selected = 1 }

local function stepFor(key, value)
  if key:find("[cC]ount$") then
    return 1
  end
  return value > 20 and 5 or value > 3 and 0.5 or value > 0.3 and 0.1 or 0.02
end

local function addModRows(rows, game)
  for _, mod in ipairs(game.mods) do
    local function change()
      mod.isOn = not mod.isOn
      game.loadout:applyTo(game.hero)
    end
    local colour = mod.problem and palette.red or mod.isOn and palette.green or nil
    table.insert(rows, { "mod: " .. mod.name, mod.isOn and "on" or "off", change = change, colour = colour })
  end
end

local function addSwitchRows(rows, game)
  local loadout = game.loadout
  for _, switch in ipairs(loadout.SWITCHES) do
    local isOn = loadout.switchedOn[switch.key]
    local function change()
      loadout.switchedOn[switch.key] = not isOn
      loadout:applyTo(game.hero)
    end
    table.insert(rows, { switch.key, isOn and "on" or "off", change = change, colour = isOn and palette.green or nil })
  end
end

local function addPolicyRows(rows, game, name)
  local policy, keys = game.hero:getPolicy(name), {}
  for key, value in pairs(policy) do
    local isSetting = type(key) == "string" and key ~= "priority"
    keys[#keys + 1] = isSetting and type(value) == "number" and key or nil
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    local value = policy[key]
    local function change(direction)
      game.loadout:tune(game.hero, name, key, tonumber(("%.4f"):format(value + direction * stepFor(key, value))))
    end
    local colour = (game.loadout.tuned[name] or {})[key] and palette.yellow or nil
    table.insert(rows, { name .. "." .. key, ("%.4g"):format(value), change = change, colour = colour })
  end
end

-- The policies that matter most to the feel come first.
local FIRST = { walk = 1, quake = 1, jump = 2, gravity = 3 }

local function listRows(game)
  local rows, names = {}, game.hero:getPolicyNames()
  table.sort(names, function(a, b)
    return (FIRST[a] or 9) .. a < (FIRST[b] or 9) .. b
  end)
  addModRows(rows, game)
  for _, name in ipairs(names) do
    addPolicyRows(rows, game, name)
  end
  addSwitchRows(rows, game)
  tuning.selected = (tuning.selected - 1) % #rows + 1
  return rows
end

function tuning.toggle()
  tuning.isOpen = not tuning.isOpen
end

local MOVES, CHANGES = { up = -1, down = 1 }, { left = -1, right = 1 }

function tuning.press(game, direction)
  if tuning.isOpen and MOVES[direction] then
    tuning.selected = tuning.selected + MOVES[direction]
  elseif tuning.isOpen and CHANGES[direction] then
    listRows(game)[tuning.selected].change(CHANGES[direction])
  end
end

function tuning.draw(game)
  local rows, width, height = listRows(game), love.graphics.getDimensions()
  local room = math.floor((height - TOP - BOTTOM - 2 * paint.PADDING) / paint.LINE) - 1
  local first = math.max(math.min(tuning.selected - math.floor(room / 2), #rows - room + 1), 1)
  rows[tuning.selected].isSelected = true
  local heading = { "up, down: choose", "left, right: change", colour = palette.blue }
  local shown = { heading, unpack(rows, first, math.min(first + room - 1, #rows)) }
  paint.rows(shown, width - WIDTH - paint.MARGIN, TOP, WIDTH)
end

return tuning
