-- Lua's `^` calls the host's maths library, whose last bits differ from system to system.
-- So in a mod's text, `a ^ b` becomes `a ^ P ^ b`, where P is a value from `core.newPowerOperand`.
-- `^` groups to the right: `P ^ b` hands the exponent to P, and `a ^ P` then gives `surefoot.math.pow(a, b)`.
-- Precedence stays as it was, so the text needs no parsing beyond its strings and comments.
local powers = {}

-- Each `endOf` function returns the position of the last byte of what starts at `start`.

---@param text string
---@param start integer
---@return integer? last Nil if no long bracket opens there.
local function endOfLongBracket(text, start)
  local level = text:match("^%[(=*)%[", start)
  if not level then
    return nil
  end
  local _, last = text:find("]" .. level .. "]", start + #level + 2, true)
  return last or #text
end

---@param text string
---@param start integer
---@return integer
local function endOfQuotedString(text, start)
  local quoteOrEscape = "[\\" .. text:sub(start, start) .. "]"
  local at = text:find(quoteOrEscape, start + 1)
  while at and text:sub(at, at) == "\\" do
    at = text:find(quoteOrEscape, at + 2)
  end
  return at or #text
end

---@param text string
---@param start integer
---@return integer
local function endOfComment(text, start)
  return endOfLongBracket(text, start + 2) or text:find("[\r\n]", start) or #text
end

---@param text string
---@param start integer
---@return integer
local function endOfToken(text, start)
  local first = text:sub(start, start)
  if first == '"' or first == "'" then
    return endOfQuotedString(text, start)
  elseif text:sub(start, start + 1) == "--" then
    return endOfComment(text, start)
  end
  return endOfLongBracket(text, start) or start
end

---Cuts the text at each `^` that is outside strings and comments.
---@param text string
---@return string[]
local function splitAtPowers(text)
  local TOKEN_START = "[\"'%[%-%^]"
  local pieces, pieceStart, at = {}, 1, text:find(TOKEN_START)
  while at do
    if text:sub(at, at) == "^" then
      pieces[#pieces + 1], pieceStart = text:sub(pieceStart, at - 1), at + 1
    end
    at = text:find(TOKEN_START, endOfToken(text, at) + 1)
  end
  pieces[#pieces + 1] = text:sub(pieceStart)
  return pieces
end

---@param text string
---@return string name One that the text does not contain, so that the mod can neither read nor hide it.
local function unusedName(text)
  local isUsed, number = {}, 1
  for name in text:gmatch("power%d+") do
    isUsed[name] = true
  end
  while isUsed["power" .. number] do
    number = number + 1
  end
  return "power" .. number
end

---Returns the text of a chunk that takes P and returns the mod's main function. Every line keeps its number.
---@param text string Valid Lua.
---@return string? rewritten Nil if the text has no `^` operator.
function powers.rewrite(text)
  -- LuaJIT skips a first line that starts with "#", but only at the very start of a chunk.
  local pieces = splitAtPowers((text:gsub("^#", "--")))
  if #pieces == 1 then
    return nil
  end
  local name = unusedName(text)
  return "local " .. name .. " = ... return function(...) " .. table.concat(pieces, "^ " .. name .. " ^") .. "\nend"
end

return powers
