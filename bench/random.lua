-- Returns stream number `index` of a Lehmer generator: a function that gives numbers between 0 and 1.
-- Its products are exact in a double, so both Luas and the baseline draw the same numbers.
local MULTIPLIER, MODULUS, STREAM_SPACING, WARM_UP_DRAWS = 48271, 2147483647, 7919, 3

return function(index)
  local state = 1 + STREAM_SPACING * (index + 1)
  local function draw()
    state = state * MULTIPLIER % MODULUS
    return state / MODULUS
  end
  for _ = 1, WARM_UP_DRAWS do
    draw()
  end
  return draw
end
