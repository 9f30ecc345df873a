-- Runs every ```lua block of the manual, and every examples/*.lua. To write a block that passes:
--   * It runs on its own. It may use `surefoot`, a `world` with a floor whose top is at y = 0, and `hero`, a
--     character with the default policies who stands at the origin. That world then runs for half a second.
--   * `love` is a stand-in with no keys down, whose other functions do nothing. If the block defines love.load,
--     love.update or love.draw, they are called.
--   * The working folder is a temporary one that holds castle.obj, castle.glb and a link to examples/.
--   * If it returns a policy, `hero` gets that policy, and walks and jumps with it.
--   * It fails by raising an error, so `assert` is the way to have a claim checked.
-- Fence a fragment that cannot run as ```text. Examples run in the project's root, with `love` alone.
-- The tutorial's blocks build on each other, so tutorial_spec.lua runs those.
local Scene = require("spec.support.scene")
local files = require("spec.support.level_files")
local lfs = require("lfs")
local load = require("spec.support.load")
local pages = require("spec.docs.pages")
local surefoot = require("surefoot")

local FRAMES, FRAME_TIME = 30, 1 / 60
local ROOT = lfs.currentdir()
local LEVELS = {
  ["castle.obj"] = "usemtl stone\n" .. files.polygon({ -20, -20, -20, 20, 20, 20, 20, -20 }),
  ["castle.glb"] = files.glb(),
}

local function nothing() end

local function newLove()
  local love = { filesystem = { read = pages.read } }
  local idle = {
    __index = function()
      return nothing
    end,
  }
  for _, name in ipairs({ "event", "filesystem", "graphics", "keyboard", "mouse", "window" }) do
    love[name] = setmetatable(love[name] or {}, idle)
  end
  function love.keyboard.isDown()
    return false
  end
  return love
end

-- Returns what the source returns.
local function run(source, name, globals)
  local love = newLove()
  local environment = setmetatable(Scene.merge({ love = love, arg = {}, print = nothing }, globals), { __index = _G })
  local result = assert(load(source, "@" .. name, "t", environment))()
  local start, update, draw = love.load or nothing, love.update or nothing, love.draw or nothing
  start({})
  for _ = 1, FRAMES do
    update(FRAME_TIME)
    draw()
  end
  return result
end

local function runBlock(block, page)
  local scene = Scene.new()
  scene:floor()
  local hero = scene.world:newCharacter()
  -- The blank lines make an error name the page's own line.
  local source = ("\n"):rep(block.line) .. block.source
  local result = run(source, page, { surefoot = surefoot, world = scene.world, hero = hero })
  if type(result) == "table" and result.name then
    if hero:getPolicy(result.name) then
      hero:removePolicy(result.name)
    end
    hero:addPolicy(result)
    hero:setMove(1, 0, 0)
    hero:setAction("jump", true)
  end
  if not scene.world:isDestroyed() then
    scene:ticks(FRAMES)
  end
end

local function enterTemporaryFolder()
  local folder = os.tmpname()
  assert(os.remove(folder) and lfs.mkdir(folder) and lfs.chdir(folder))
  assert(lfs.link(ROOT .. "/examples", "examples", true))
  for name, bytes in pairs(LEVELS) do
    local file = assert(io.open(name, "wb"))
    assert(file:write(bytes))
    file:close()
  end
  return folder
end

local function remove(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    for name in lfs.dir(path) do
      if name ~= "." and name ~= ".." then
        remove(path .. "/" .. name)
      end
    end
  end
  assert(os.remove(path))
end

describe("the manual #unix", function()
  local folder

  before_each(function()
    folder = enterTemporaryFolder()
  end)

  after_each(function()
    assert(lfs.chdir(ROOT))
    remove(folder)
  end)

  for _, page in ipairs(pages.all()) do
    local _, blocks = pages.parse(page)
    for _, block in ipairs(page == "docs/tutorial.md" and {} or blocks) do
      it(("has code that runs at %s:%d"):format(page, block.line), function()
        runBlock(block, page)
      end)
    end
  end
end)

describe("the example", function()
  for _, path in ipairs(pages.filesIn("examples", ".lua")) do
    it(path .. " runs to its end", function()
      run(assert(pages.read(path)), path)
    end)
  end
end)
