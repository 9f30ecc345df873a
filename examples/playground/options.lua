-- The command line, which scripts/play --help describes.
local Loadout = require("loadout")

local function refuse(message)
  io.stderr:write("playground: ", message, "\n")
  os.exit(2)
end

local function readPreset(name)
  for _, preset in ipairs(Loadout.PRESETS) do
    if preset == name then
      return name
    end
  end
  refuse("--preset takes one of: " .. table.concat(Loadout.PRESETS, ", "))
end

local function readScale(text)
  local scale = tonumber(text) or 0
  return scale >= 1e-6 and scale <= 1e6 and scale or refuse("--scale takes a number from 1e-6 to 1e6")
end

return function(arguments)
  local options, rest = { preset = Loadout.DEFAULT_PRESET, level = {}, files = {} }, { unpack(arguments) }
  while #rest > 0 do
    local argument = table.remove(rest, 1)
    if argument == "--preset" then
      options.preset = readPreset(table.remove(rest, 1))
    elseif argument == "--scale" then
      options.level.scale = readScale(table.remove(rest, 1))
    elseif argument == "--z-up" then
      options.level.upAxis = "z"
    elseif argument:find("^%-") then
      refuse(("there is no option %s; there are --preset, --scale and --z-up"):format(argument))
    else
      table.insert(options.files, argument)
    end
  end
  return options
end
