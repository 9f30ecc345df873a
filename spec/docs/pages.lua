-- Reads the Markdown pages of the manual.
local lfs = require("lfs")

local pages = {}

function pages.read(path)
  local file, message = io.open(path, "rb")
  if not file then
    return nil, message
  end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function pages.filesIn(folder, extension)
  local paths = {}
  for name in lfs.dir(folder) do
    paths[#paths + 1] = name:sub(-#extension) == extension and folder .. "/" .. name or nil
  end
  table.sort(paths)
  return paths
end

function pages.all()
  local paths = pages.filesIn("docs", ".md")
  table.insert(paths, "README.md")
  table.insert(paths, "CONTRIBUTING.md")
  return paths
end

-- Returns the page's lines outside code blocks, and its Lua blocks. A block has its `source`, the `line` of its
-- opening fence, and the `heading` that it stands under.
function pages.parse(page)
  local prose, blocks, number, heading, open = {}, {}, 0, nil, nil
  for line in io.lines(page) do
    number = number + 1
    local language = line:match("^%s*```(%w*)")
    if open and language then
      blocks[#blocks + 1] = open.language == "lua" and open or nil
      open = nil
    elseif open then
      open.source = open.source .. line .. "\n"
    elseif language then
      open = { language = language, line = number, heading = heading, source = "" }
    else
      heading = line:match("^#+ (.*)") or heading
      table.insert(prose, line)
    end
  end
  assert(not open, page .. " ends inside a block")
  return prose, blocks
end

return pages
