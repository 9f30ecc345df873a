-- Shortens and slows the body while "crouch" is held, and until there is room to stand.

---@type surefoot.Policy
local crouch = {
  name = "crouch",
  role = "crouch",
  phase = "input",
  priority = 50,
  height = 1,
  speedScale = 0.5,
  tuck = false, -- whether it pulls its feet up in the air, to clear higher ledges
  state = { active = false, standingHeight = 0 },
}

-- A box shrinks to no less than its height divided by this. A capsule shrinks to no less than a sphere.
local MAX_BOX_SHRINK = 100

---@param m surefoot.Motion
---@return number
local function minHeight(m)
  return m:body("shape") == "capsule" and 2 * m:body("radius") or m:body("height") / MAX_BOX_SHRINK
end

---@param m surefoot.Motion
---@param state table
function crouch:tick(m, state)
  local isHeld, tucks = m:held("crouch"), self.tuck and not m.grounded
  if isHeld and not state.active then
    local height = m:body("height") -- A slide may have shortened the body already.
    state.active, state.standingHeight = true, math.max(height, m:state("role:slide", "standingHeight") or 0)
    m:resize(math.min(math.max(self.height, minHeight(m)), height), nil, tucks and "head" or "foot")
  elseif state.active and not isHeld then
    local height = math.max(state.standingHeight, minHeight(m))
    state.active = not (tucks and m:resize(height, nil, "head") or m:resize(height))
  end
  if state.active then
    m.speedScale = m.speedScale * self.speedScale
  end
end

---@param m surefoot.Motion
---@param state table
function crouch.onRemove(_, m, state)
  state.active = state.active and not m:resize(math.max(state.standingHeight, minHeight(m)))
end

return crouch
