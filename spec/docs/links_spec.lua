-- Every link in the manual leads to a file that exists and, if it has an anchor, to a heading in that file.
local lfs = require("lfs")
local pages = require("spec.docs.pages")

-- GitHub makes a heading's anchor in this way, and numbers the repeats of one heading.
local function anchorsOf(page)
  local anchors, repeats = {}, {}
  for _, line in ipairs((pages.parse(page))) do
    local heading = line:match("^#+ (.*)")
    if heading then
      local anchor = heading:lower():gsub("[^%w _%-\128-\255]", ""):gsub(" ", "-")
      anchors[repeats[anchor] and anchor .. "-" .. repeats[anchor] or anchor] = true
      repeats[anchor] = (repeats[anchor] or 0) + 1
    end
  end
  return anchors
end

local function linksOf(page)
  local prose = table.concat((pages.parse(page)), "\n"):gsub("`[^`]*`", "")
  local links = {}
  for link in prose:gmatch("%]%(([^)]*)%)") do
    links[#links + 1] = not link:match("^%a+://") and link or nil
  end
  return links
end

local function works(link, page)
  local file, anchor = link:match("^([^#]*)#?(.*)$")
  local path = file == "" and page or (page:match("^.*/") or "") .. file
  return lfs.attributes(path) ~= nil and (anchor == "" or anchorsOf(path)[anchor] == true)
end

describe("the check of a link", function()
  it("accepts a heading on the same page, on another page and in another folder", function()
    assert.is_true(works("#queries", "docs/api.md"))
    assert.is_true(works("platforms.md#the-order-of-a-tick", "docs/api.md"))
    assert.is_true(works("docs/api.md#queries", "README.md"))
  end)

  it("refuses a missing file and a missing heading", function()
    assert.is_false(works("api.md", "README.md"))
    assert.is_false(works("platforms.md#queries", "docs/api.md"))
  end)
end)

describe("the manual", function()
  for _, page in ipairs(pages.all()) do
    it("has no broken link in " .. page, function()
      local broken = {}
      for _, link in ipairs(linksOf(page)) do
        broken[#broken + 1] = not works(link, page) and link or nil
      end
      assert.same({}, broken)
    end)
  end

  it("has a link to every page in the README", function()
    local isLinked = {}
    for _, link in ipairs(linksOf("README.md")) do
      isLinked[link] = true
    end
    for _, page in ipairs(pages.all()) do
      assert.is_true(page == "README.md" or isLinked[page], page)
    end
  end)
end)
