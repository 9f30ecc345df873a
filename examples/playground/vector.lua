-- Vectors, as lists of three numbers.
local vector = { X = { 1, 0, 0 }, Y = { 0, 1, 0 }, Z = { 0, 0, 1 } }

-- Returns a + b * scale.
function vector.add(a, b, scale)
  scale = scale or 1
  return { a[1] + b[1] * scale, a[2] + b[2] * scale, a[3] + b[3] * scale }
end

function vector.scale(v, scale)
  return { v[1] * scale, v[2] * scale, v[3] * scale }
end

function vector.between(from, to)
  return vector.add(to, from, -1)
end

function vector.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

function vector.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

function vector.length(v)
  return math.sqrt(vector.dot(v, v))
end

-- A zero vector stays zero.
function vector.unit(v)
  return vector.scale(v, 1 / math.max(vector.length(v), 1e-12))
end

-- The part of `v` that is at right angles to the unit vector `up`.
function vector.flatten(v, up)
  return vector.add(v, up, -vector.dot(v, up))
end

return vector
