-- Run by scripts/test-shipping in LÖVE, with a bundle in or beside the game.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

if love.filesystem.getSource():find("%.love$") then
  package.cpath = love.filesystem.getSourceBaseDirectory() .. "/?.so;" .. package.cpath
end

function love.load(arguments)
  require("walk")(arguments[1])

  -- This machine has the libraries installed, so running alone does not show that the bundle is whole.
  local bundled = 0
  for line in io.lines("/proc/self/maps") do
    if line:find("Bullet") or line:find("LinearMath") or line:find("assimp") or line:find("draco") then
      assert(line:find("/surefoot/lib/", 1, true), "not from the bundle: " .. line)
      bundled = bundled + 1
    end
  end
  assert(bundled > 0, "found no library of the bundle")
  love.event.quit(0)
end
