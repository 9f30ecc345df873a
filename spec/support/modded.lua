-- A character on a floor, with a mod last among its policies, and the failures that the game is told of.
local Scene = require("spec.support.scene")
local surefoot = require("surefoot")

local Modded = {}

-- The text of a mod whose tick has this body, which starts on line 3.
function Modded.text(body, preamble)
  local text = "%s\nreturn { name = 'mod', tick = function(self, motion, state, dt)\n%s\nend }"
  return text:format(preamble or "", body)
end

function Modded.join(scene, policy, position)
  local hero, failures = scene:character(position or { 0, 0, 0 }), {}
  hero:addPolicy(policy)
  hero:setCallback("policyError", function(_, _, message)
    failures[#failures + 1] = message
  end)
  return hero, failures
end

-- Returns the scene, the character, the messages and the floor.
function Modded.new(text, options)
  local scene = Scene.new()
  local floor = scene:floor()
  local hero, failures = Modded.join(scene, assert(surefoot.loadPolicy(text, options)))
  return scene, hero, failures, floor
end

return Modded
