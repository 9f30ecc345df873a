-- The part of the C module lua-term that busted calls, for interpreters that are built without it.
return {
  isatty = function()
    return false
  end,
}
