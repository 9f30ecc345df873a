local load = require("spec.support.load")
local pages = require("spec.docs.pages")

describe("the demo's course", function()
  local rows = {}

  setup(function()
    local function keepRow(line)
      local name, outcome, walked, highest = line:match("^(.-)%s+(%l+ed)%s+([%d.]+) m%s+([%d.]+) m")
      if name then
        rows[name] = { outcome = outcome, walked = tonumber(walked), highest = tonumber(highest) }
      end
    end
    local path = "examples/course.lua"
    assert(load(pages.read(path), "@" .. path, "t", setmetatable({ print = keepRow }, { __index = _G })))()
  end)

  it("is crossed, over the top, wherever the limits allow", function()
    local tops =
      { ["six 0.2 m stairs"] = 1.2, ["0.3 m ledge"] = 0.3, ["0.6 m ledge, jumping"] = 1, ["30 degree ramp"] = 1.5 }
    for name, top in pairs(tops) do
      assert.equal("crossed", rows[name].outcome, name)
      assert.near(top, rows[name].highest, 0.01, name)
    end
  end)

  it("stops the character where it touches the rest", function()
    local runUp, reach = 3, 0.3 + 0.02
    local distances = {
      ["0.6 m ledge"] = runUp - reach,
      ["60 degree ramp"] = runUp - reach * math.tan(math.rad(30)),
      ["20 degree wedge"] = runUp + 4 - (reach + 0.05) / math.sin(math.rad(10)),
    }
    for name, distance in pairs(distances) do
      assert.equal("stopped", rows[name].outcome, name)
      assert.near(distance, rows[name].walked, 0.01, name)
    end
  end)
end)
