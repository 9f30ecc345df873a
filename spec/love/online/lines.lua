-- The spec and the processes that it starts talk in lines, and each line is a Lua table.
local lines = {}

function lines.encode(value)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\n", "n"))
  elseif type(value) ~= "table" then
    return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  local fields = {}
  for key, each in pairs(value) do
    fields[#fields + 1] = ("[%s]=%s"):format(lines.encode(key), lines.encode(each))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

function lines.decode(line)
  return assert(load("return " .. line))()
end

return lines
