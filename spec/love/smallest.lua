local driver, notes = ...

driver.hold("up", 0.5)
driver.hold("right", 3, function()
  return driver.hero:getPosition() > 5.6
end)
driver.wait(0.5)
notes.foot, notes.frame = driver.foot(), driver.describeFrame()
