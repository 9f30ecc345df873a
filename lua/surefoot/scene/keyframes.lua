-- Finds the value of an animation's channel at a time, as glTF defines it.
local math = require("surefoot.maths")

local keyframes = {}

-- Rotations that are nearer than this (one minus a cosine) are blended along a straight line.
local NEARLY_EQUAL = 1e-12

---The last keyframe at or before the time, or else the first.
---@param times number[]
---@param time number
---@return integer
local function findKeyframe(times, time)
  local low, high = 1, #times
  while low < high do
    local middle = math.floor((low + high + 1) / 2)
    if times[middle] <= time then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---The weights that turn one quaternion into the next at a steady rate, the short way round.
---@param values number[]
---@param at integer Before the first of them.
---@param t number
---@return number, number
local function slerpWeights(values, at, t)
  local dot, first, second = 0, 0, 0
  for i = at + 1, at + 4 do
    dot, first, second =
      dot + values[i] * values[i + 4], first + values[i] * values[i], second + values[i + 4] * values[i + 4]
  end
  local sign, cosine = dot < 0 and -1 or 1, math.abs(dot) / math.sqrt(first * second)
  if cosine < 1 - NEARLY_EQUAL then
    local angle = math.acos(cosine)
    return math.sin((1 - t) * angle) / math.sqrt(first), sign * math.sin(t * angle) / math.sqrt(second)
  end
  return 1 - t, sign * t
end

---Each keyframe has the slope before it, its value, and the slope after it.
---@param values number[]
---@param at integer Before the first keyframe's value.
---@param t number
---@param span number
---@param out number[]
local function blendCubic(values, at, t, span, out)
  local width, rest = #out, 1 - t
  local toward = t * t * (3 - 2 * t)
  for i = 1, width do
    local from, leaving, arriving, to =
      values[at + i], values[at + width + i], values[at + 2 * width + i], values[at + 3 * width + i]
    out[i] = from + (to - from) * toward + span * t * rest * (rest * leaving - t * arriving)
  end
end

---Before the first keyframe and after the last, the value stays as it is there. A rotation may be of any length.
---@param channel surefoot.level.Channel
---@param time number
---@param out number[] It has three numbers, or four for a rotation.
function keyframes.sample(channel, time, out)
  local times, values, width = channel.times, channel.values, #out
  local key, isCubic = findKeyframe(times, time), channel.interpolation == "CUBICSPLINE"
  local at = (isCubic and 3 * key - 2 or key - 1) * width
  if key == #times or time <= times[key] or channel.interpolation == "STEP" then
    for i = 1, width do
      out[i] = values[at + i]
    end
    return
  end
  local span = times[key + 1] - times[key]
  local t = (time - times[key]) / span
  if isCubic then
    blendCubic(values, at, t, span, out)
  elseif width == 4 then
    local fromWeight, toWeight = slerpWeights(values, at, t)
    for i = 1, width do
      out[i] = fromWeight * values[at + i] + toWeight * values[at + width + i]
    end
  else
    for i = 1, width do
      out[i] = values[at + i] + (values[at + width + i] - values[at + i]) * t
    end
  end
end

return keyframes
