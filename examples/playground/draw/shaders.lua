-- Loads a .glsl file of this folder, and sends it what it uses.
local shaders = {}

function shaders.load(name)
  local read = love.filesystem.read
  local source = read("draw/common.glsl") .. read("draw/" .. name .. ".glsl")
  return love.graphics.newShader(source)
end

-- The compiler drops the uniforms that a shader does not use, and LÖVE refuses to set those.
function shaders.send(shader, name, value)
  if shader:hasUniform(name) then
    shader:send(name, value)
  end
end

-- `name` is "eye" or "sun".
function shaders.sendView(shader, name, view)
  for field, value in pairs(view) do
    shaders.send(shader, name .. "." .. field, value)
  end
end

return shaders
