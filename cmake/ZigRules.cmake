# CMake reads this after it has chosen its own flags and rules for the system.
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "")
  # With a section for each function, the linker can drop the many parts of Bullet that are never called.
  set(CMAKE_${language}_FLAGS_RELEASE_INIT "-O2 -DNDEBUG -g0 -ffunction-sections -fdata-sections")
endforeach()

if(NOT APPLE)
  set(CMAKE_MODULE_LINKER_FLAGS_RELEASE_INIT "-s -Wl,--gc-sections")
  return()
endif()

# For macOS, the linker is called directly. The padding is room for a game's own signature.
set(CMAKE_MODULE_LINKER_FLAGS_RELEASE_INIT "-x -dead_strip -headerpad 1000 -adhoc_codesign")
foreach(language C CXX)
  set(CMAKE_${language}_LINKER_WRAPPER_FLAG "")
  set(CMAKE_${language}_LINKER_WRAPPER_FLAG_SEP "")
  set(CMAKE_${language}_CREATE_SHARED_MODULE "<CMAKE_LINKER> -bundle <LINK_FLAGS> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
endforeach()
