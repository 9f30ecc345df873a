-- All that the getters say about a world and its objects, as text to compare.
local surefoot = require("surefoot")

local EVERYTHING = surefoot.newSphere(1000)

-- stylua: ignore
local GETTERS = {
  "getPosition", "getRenderPosition", "getRotation", "getVelocity", "getAngularVelocity", "getSurfaceVelocity",
  "getLayer", "getMask", "getRide", "getRadius", "getHeight", "getSkin", "getStepHeight", "getSnapDistance",
  "getMaxSlope", "getMass", "getPushForce", "getClimbing", "getUp", "getStatus", "getContactCount", "isGrounded",
  "getMove", "getLook",
}

local function append(words, ...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    words[#words + 1] = type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
end

return function(world)
  local words = {}
  append(words, world:getGravity())
  for _, object in ipairs(world:overlap(EVERYTHING, 0, 0, 0)) do
    for _, getter in ipairs(GETTERS) do
      if object[getter] then
        append(words, getter, object[getter](object))
      end
    end
  end
  return table.concat(words, " ")
end
