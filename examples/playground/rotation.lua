-- Rotations, as quaternions in lists of four numbers.
local surefoot = require("surefoot")
local vector = require("vector")

local rotation = { NONE = { 0, 0, 0, 1 } }

local function normalise(x, y, z, w)
  local length = math.sqrt(x * x + y * y + z * z + w * w)
  return { x / length, y / length, z / length, w / length }
end

function rotation.about(axis, angle)
  return { surefoot.angleAxis(angle, axis[1], axis[2], axis[3]) }
end

function rotation.apply(q, v)
  return vector.add(v, vector.cross(q, vector.add(vector.cross(q, v), v, q[4])), 2)
end

function rotation.undo(q, v)
  return rotation.apply({ q[1], q[2], q[3], -q[4] }, v)
end

-- `inner` turns a thing first, and then `outer` does.
function rotation.combine(outer, inner)
  local v = vector.add(vector.add(vector.cross(outer, inner), outer, inner[4]), inner, outer[4])
  return normalise(v[1], v[2], v[3], outer[4] * inner[4] - vector.dot(outer, inner))
end

-- From `a` toward `b`, the short way round.
function rotation.blend(a, b, fraction)
  local old, new = 1 - fraction, vector.dot(a, b) + a[4] * b[4] < 0 and -fraction or fraction
  return normalise(a[1] * old + b[1] * new, a[2] * old + b[2] * new, a[3] * old + b[3] * new, a[4] * old + b[4] * new)
end

function rotation.angleBetween(a, b)
  return 2 * math.acos(math.min(math.abs(vector.dot(a, b) + a[4] * b[4]), 1))
end

-- Tips `q` by the least angle that points its +Y along the unit vector `up`.
function rotation.stand(q, up)
  local from = rotation.apply(q, vector.Y)
  local axis, cosine = vector.cross(from, up), vector.dot(from, up)
  if cosine < 1e-9 - 1 then
    return rotation.combine(q, rotation.about(vector.Z, math.pi))
  end
  return rotation.combine({ axis[1], axis[2], axis[3], 1 + cosine }, q)
end

return rotation
