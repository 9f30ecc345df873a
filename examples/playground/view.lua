-- A viewpoint, as the shaders take it. At zero yaw and pitch it looks along -Z; yaw turns it left and pitch up.
local rotation = require("rotation")

local view = {}

function view.new(position, yaw, pitch, zoom)
  local sinYaw, cosYaw, sinPitch, cosPitch = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
  return {
    position = position,
    right = { cosYaw, 0, -sinYaw },
    up = { sinYaw * sinPitch, cosPitch, cosYaw * sinPitch },
    forward = { -sinYaw * cosPitch, sinPitch, -cosYaw * cosPitch },
    zoom = zoom,
  }
end

-- Turns it where it stands.
function view.turn(self, turn)
  for _, axis in ipairs({ "right", "up", "forward" }) do
    self[axis] = rotation.apply(turn, self[axis])
  end
end

-- Moves it along one of its own axes.
function view.shift(self, axis, distance)
  for i = 1, 3 do
    self.position[i] = self.position[i] + self[axis][i] * distance
  end
end

return view
