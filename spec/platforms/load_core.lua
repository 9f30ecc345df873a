-- A busted helper. Some specs require surefoot.core first, and in a release only the loader can find it.
require("surefoot.loader").loadCore()
