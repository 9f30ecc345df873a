-- Code runs on Lua 5.4 and on LuaJIT, and tests for a name that only one of them has before using it.
std = "lua54+luajit"
max_line_length = 120

files["spec"] = { std = "+busted" }
files["examples"] = { std = "+love" }
files["examples/online/options.lua"] = { read_globals = { "love.arg.parseGameArguments" } }
files["spec/safety/programs/threads"] = { std = "+love" }
files["spec/shipping"] = { std = "+love" }
files["spec/love"] = { globals = { "love" } } -- It replaces some of LÖVE's functions.

-- Declarations for editors: their functions have no bodies.
files["lua/surefoot/types"] = { unused = false, unused_args = false }
