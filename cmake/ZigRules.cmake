# CMake reads this after it has chosen its own flags for the system. zig has no -bundle, and no use for the rest.
foreach(language C CXX)
  set(CMAKE_SHARED_MODULE_CREATE_${language}_FLAGS -shared)
  set(CMAKE_${language}_LINK_FLAGS "")
  set(CMAKE_${language}_FLAGS_INIT "")
  set(CMAKE_${language}_FLAGS_RELEASE_INIT "-O2 -DNDEBUG -g0 -ffunction-sections -fdata-sections")
endforeach()
# Most of Bullet is never called.
if(APPLE)
  set(CMAKE_MODULE_LINKER_FLAGS_RELEASE_INIT "-s -Wl,-dead_strip")
else()
  set(CMAKE_MODULE_LINKER_FLAGS_RELEASE_INIT "-s -Wl,--gc-sections")
endif()
