-- Returns stream number `index` of a Lehmer generator: a function that gives numbers between 0 and 1.
-- Its products are exact in a double, so both Luas and the baseline draw the same numbers.
return function(index)
  local state = 1 + 7919 * (index + 1)
  local function draw()
    state = state * 48271 % 2147483647
    return state / 2147483647
  end
  for _ = 1, 3 do
    draw()
  end
  return draw
end
