-- Uses both modules, and the game's own files, with no line of set-up.
return function()
  local surefoot = require("surefoot")
  require("walk")("levels")
  assert(#assert(surefoot.readLevel("maps/île.gltf")).indices == 3, "a side file behind '..' should be found")
  assert(assert(surefoot.loadPolicyFile("./mods/glide.lua")):reload())
  for _, path in ipairs({ "outside.obj", "../elsewhere/outside.obj", os.getenv("PWD") .. "/outside.obj" }) do
    assert(surefoot.readLevel(path))
  end
  local isFolder = love.filesystem.getInfo("huge.obj")
  assert(not isFolder or select(2, surefoot.readLevel("huge.obj")):find("512 MiB"), "a link to a huge file")
end
