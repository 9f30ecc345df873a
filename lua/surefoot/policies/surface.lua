-- Makes some ground slippery or slow, by the name in its `userData` or that of its material.

---@type surefoot.Policy
local surface = {
  name = "surface",
  role = "surface",
  phase = "input",
  priority = 30,
  traction = { ice = 0.08 },
  speedScale = { mud = 0.45 },
  limits = { traction = "numbersByName", speedScale = "numbersByName" },
  state = { name = "" }, -- the surface that it stands on, which a game can use for footstep sounds
}

---@param self surefoot.Policy
---@param m surefoot.Motion
---@return string
local function nameOfGround(self, m)
  local data = m.groundData
  if type(data) == "table" and type(data.surface) == "string" then
    return data.surface
  end
  -- A bare string may be the game's own label for a whole level, so it counts only if it is listed.
  if type(data) == "string" and (self.traction[data] or self.speedScale[data]) then
    return data
  end
  return m.groundMaterial or ""
end

---@param m surefoot.Motion
---@param state table
function surface:tick(m, state)
  state.name = m.grounded and nameOfGround(self, m) or ""
  m.traction = m.traction * (self.traction[state.name] or 1)
  m.speedScale = m.speedScale * (self.speedScale[state.name] or 1)
end

return surface
