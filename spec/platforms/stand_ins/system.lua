-- The part of the C module luasystem that busted calls, for interpreters that are built without it.
return {
  gettime = os.time,
  monotime = os.clock,
  sleep = function()
    error("no spec may sleep")
  end,
}
