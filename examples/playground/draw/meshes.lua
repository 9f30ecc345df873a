-- Meshes for LÖVE. The named shapes fill a cube of side 1 about the origin, and are stretched as they are drawn.
local FORMAT = { { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 }, { "VertexTexCoord", "float", 2 } }

local meshes = {}

local function newMesh(rows)
  return love.graphics.newMesh(FORMAT, rows, "triangles", "static")
end

-- Flat-shaded, from a flat list of coordinates and three indices per triangle, as in a level.
function meshes.fromTriangles(vertices, indices)
  local mesh = love.graphics.newMesh(FORMAT, #indices, "triangles", "static")
  local function corner(i)
    local last = 3 * indices[i]
    return vertices[last - 2], vertices[last - 1], vertices[last]
  end
  for i = 1, #indices, 3 do
    local ax, ay, az = corner(i)
    local bx, by, bz = corner(i + 1)
    local cx, cy, cz = corner(i + 2)
    local ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
    for j = i, i + 2 do
      local x, y, z = corner(j)
      mesh:setVertex(j, x, y, z, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx, x + 0.5, 0.5 - y)
    end
  end
  return mesh
end

-- Turns a profile about the Y axis. Its points are { radius, y, the normal's outward part, its upward part }.
local function lathe(profile, sides)
  local rows = {}
  local function add(point, side)
    local cos, sin = math.cos(2 * math.pi * side / sides), math.sin(2 * math.pi * side / sides)
    rows[#rows + 1] = { point[1] * cos, point[2], point[1] * sin, point[3] * cos, point[4], point[3] * sin, 0, 0 }
  end
  for i = 1, #profile - 1 do
    local low, high = profile[i], profile[i + 1]
    for side = 1, sides do
      add(low, side - 1)
      add(high, side - 1)
      add(high, side)
      add(low, side - 1)
      add(high, side)
      add(low, side)
    end
  end
  return newMesh(rows)
end

local function sphere()
  local profile = {}
  for degrees = -90, 90, 15 do
    local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    profile[#profile + 1] = { cos / 2, sin / 2, cos, sin }
  end
  return lathe(profile, 24)
end

-- stylua: ignore start
local CUBE = {
  -0.5, -0.5, -0.5,   0.5, -0.5, -0.5,   0.5, -0.5, 0.5,   -0.5, -0.5, 0.5,
  -0.5,  0.5, -0.5,   0.5,  0.5, -0.5,   0.5,  0.5, 0.5,   -0.5,  0.5, 0.5,
}
local TIPS = { 0.5, 0, 0,   0, 0, 0.5,   -0.5, 0, 0,   0, 0, -0.5,   0, 0.5, 0,   0, -0.5, 0 }

meshes.box = meshes.fromTriangles(CUBE, {
  1, 2, 3,  1, 3, 4,  5, 7, 6,  5, 8, 7,  1, 5, 6,  1, 6, 2,  4, 3, 7,  4, 7, 8,  1, 4, 8,  1, 8, 5,  2, 6, 7,  2, 7, 3,
})
meshes.ramp = meshes.fromTriangles(CUBE, {
  1, 2, 3,  1, 3, 4,  1, 5, 6,  1, 6, 2,  4, 3, 6,  4, 6, 5,  1, 4, 5,  2, 6, 3,
})
meshes.gem = meshes.fromTriangles(TIPS, {
  1, 5, 2,  2, 5, 3,  3, 5, 4,  4, 5, 1,  1, 2, 6,  2, 3, 6,  3, 4, 6,  4, 1, 6,
})
meshes.sheet = meshes.fromTriangles({ -0.5, -0.5, 0,   0.5, -0.5, 0,   0.5, 0.5, 0,   -0.5, 0.5, 0 }, {
  1, 2, 3,  1, 3, 4,
})
meshes.cylinder = lathe({
  { 0, -0.5, 0, -1 }, { 0.5, -0.5, 0, -1 }, { 0.5, -0.5, 1, 0 },
  { 0.5, 0.5, 1, 0 }, { 0.5, 0.5, 0, 1 }, { 0, 0.5, 0, 1 },
}, 48)
meshes.ring = lathe({
  { 0.43, -0.5, 0, -1 }, { 0.5, -0.5, 0, -1 }, { 0.5, -0.5, 1, 0 }, { 0.5, 0.5, 1, 0 },
  { 0.5, 0.5, 0, 1 }, { 0.43, 0.5, 0, 1 }, { 0.43, 0.5, -1, 0 }, { 0.43, -0.5, -1, 0 },
}, 32)
-- stylua: ignore end
meshes.sphere = sphere()

return meshes
