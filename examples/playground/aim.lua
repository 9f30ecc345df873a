-- Where the hero looks, and what a grappling hook would hit there.
local surefoot = require("surefoot")
local vector = require("vector")

-- In third person the hero is in the middle of the screen, so the sight is above it. This is the angle's tangent.
local SIGHT_RISE = 0.3
-- A thing that the sight misses by less than this ball's radius still counts, so that a moving one is easy to hit.
local ASSIST = surefoot.newSphere(0.6)
local BITE = 0.05 -- It aims this far into the surface, so that the rope does not just graze an edge.

local aim = {}

-- The tangent of the angle from the middle of the screen up to the sight.
function aim.getSightRise(camera)
  return camera.isFirstPerson and 0 or SIGHT_RISE
end

local function findInSight(world, hero, from, path)
  local x, y, z, dx, dy, dz = from[1], from[2], from[3], unpack(path)
  local hit, _, px, py, pz, nx, ny, nz = world:raycast(x, y, z, dx, dy, dz, nil, hero)
  if not hit then
    hit, _, px, py, pz, nx, ny, nz = world:sweep(ASSIST, x, y, z, dx, dy, dz, nil, hero)
    -- A wall beside the hero is not what the player means.
    hit = hit and vector.length(vector.between(from, { px, py, pz })) > 2
  end
  return hit and vector.add({ px, py, pz }, { nx, ny, nz }, -BITE) or vector.add(from, path)
end

-- The rope starts at the hero and not at the camera, so the hero looks at the thing that is in the sight.
function aim.getLook(game)
  local hero, camera = game.hero, game.camera
  local grapple, eye = hero:getPolicy("grapple"), camera.eye
  if not (grapple and grapple.range) then
    return camera:getLook()
  end
  local sight = vector.add(eye.forward, eye.up, aim.getSightRise(camera))
  local besideHero = vector.add(eye.position, sight, camera.boom)
  local point = findInSight(game.stage.world, hero, besideHero, vector.scale(vector.unit(sight), grapple.range))
  local look = vector.between({ hero:getCenter() }, point)
  return vector.length(look) > BITE and look or camera:getLook()
end

-- The point and the normal where a rope would take hold now, or nil.
function aim.findTarget(game)
  local hero = game.hero
  local grapple = hero:getPolicy("grapple")
  if not (grapple and grapple.range) or hero:getPolicyState("grapple").active then
    return nil
  end
  local x, y, z = hero:getCenter()
  local dx, dy, dz = unpack(vector.scale({ hero:getLook() }, grapple.range))
  local hit, _, px, py, pz, nx, ny, nz = game.stage.world:raycast(x, y, z, dx, dy, dz, nil, hero)
  return hit and { px, py, pz }, { nx, ny, nz }
end

return aim
