-- Compiles a mod's text, on any Lua, into a function that sees only the mod's globals.
local core = require("surefoot.core")
local powers = require("surefoot.sandbox.powers")

local BYTE_ORDER_MARK = "\239\187\191"
local BINARY_CHUNK_MARK = "\27"

local load = load
-- Plain Lua 5.1 has no `load` that takes a string, a mode or globals.
if _VERSION == "Lua 5.1" and not jit then
  local loadstring, setfenv = rawget(_G, "loadstring"), rawget(_G, "setfenv")
  load = function(text, chunkName, _, globals)
    if text:sub(1, 1) == BINARY_CHUNK_MARK then
      return nil, "attempt to load a binary chunk"
    end
    local chunk, syntaxError = loadstring(text, chunkName)
    return chunk and setfenv(chunk, globals), syntaxError
  end
end

---@param text string
---@param chunkName string
---@param globals table
---@return function? chunk, string? problem
local function loadChunk(text, chunkName, globals)
  -- Without the pcall, Lua 5.4 hands an error for deep nesting to the game's message handler.
  local ran, chunk, syntaxError = pcall(load, text, chunkName, "t", globals)
  if not (ran and chunk) then
    return nil, syntaxError or tostring(chunk)
  end
  -- JIT-compiled code does not run the debug hook that counts instructions.
  if jit then
    jit.off(chunk, true)
  end
  return chunk
end

---@param text string
---@param chunkName string
---@param globals table
---@return function? main, string? problem
return function(text, chunkName, globals)
  text = text:gsub("^" .. BYTE_ORDER_MARK, "")
  -- The text is first compiled as it was written, so that a syntax error is about the author's own words.
  local chunk, problem = loadChunk(text, chunkName, globals)
  local rewritten = chunk and powers.rewrite(text)
  if not rewritten then
    return chunk, problem
  end
  chunk, problem = loadChunk(rewritten, chunkName, globals)
  return chunk and chunk(core.newPowerOperand()), problem
end
