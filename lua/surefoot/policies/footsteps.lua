-- Sends the event "footstep", with the name of the surface, each time that the body has walked one stride.

---@type surefoot.Policy
local footsteps = {
  name = "footsteps",
  role = "footsteps",
  phase = "report",
  stride = 1.4,
  limits = { stride = { 1e-6, 1e7 } },
  state = {
    isWalking = false,
    distance = 0, -- since the last step
    isLeft = false, -- which foot made the last step
  },
}

---@param m surefoot.Motion
---@return string
local function nameOfSurface(m)
  local data, listed = m.groundData, m:state("surface", "name")
  if type(data) == "table" and type(data.surface) == "string" then
    return data.surface
  end
  -- A bare string counts only if the `surface` policy takes it for the surface's name.
  return data == listed and listed or m.groundMaterial or ""
end

---A body that skids with no input takes no steps. Other policies may steer, so the input is read before the move.
---@param m surefoot.Motion
---@param state table
function footsteps.tick(_, m, state)
  state.isWalking = m:getMode() == "ground" and (m.moveX ~= 0 or m.moveY ~= 0 or m.moveZ ~= 0)
end

---Only the body's own move counts, and not being carried or pushed.
---@param m surefoot.Motion
---@param state table
function footsteps:afterMove(m, state)
  if state.isWalking and m.grounded then
    local _, _, _, length = m:heading(m:displacement("active"))
    state.distance = state.distance + length
    if state.distance >= self.stride then
      state.distance, state.isLeft = math.fmod(state.distance, self.stride), not state.isLeft
      m:emit("footstep", nameOfSurface(m))
    end
  end
end

---A landing has a sound of its own.
---@param state table
function footsteps.onLand(_, _, state)
  state.distance = 0
end

return footsteps
