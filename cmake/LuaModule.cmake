# Defines surefoot_add_lua_module.
include(LuaHeaders)

set(SUREFOOT_LUA_LIBRARY "" CACHE FILEPATH "Lua's import library, on Windows only")
set(SUREFOOT_LUA_DIR "share/lua/${lua_abi}" CACHE STRING "Where Lua files are installed")
set(SUREFOOT_LIB_DIR "lib/lua/${lua_abi}" CACHE STRING "Where C modules are installed")

if(WIN32 AND NOT SUREFOOT_LUA_LIBRARY)
  message(FATAL_ERROR "On Windows, set SUREFOOT_LUA_LIBRARY to Lua's import library, such as lua54.lib")
endif()

# Builds and installs `require("surefoot.<name>")`. The host provides Lua, so it is not linked.
# Only luaopen_ is exported, so that a host may have a Bullet or an Assimp of its own.
function(surefoot_add_lua_module name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/surefoot")
  target_include_directories(${name} SYSTEM PRIVATE ${lua_include_dirs})
  target_link_libraries(${name} PRIVATE surefoot_maths)
  if(WIN32)
    target_link_libraries(${name} PRIVATE "${SUREFOOT_LUA_LIBRARY}")
  elseif(APPLE)
    target_link_options(${name} PRIVATE "LINKER:-undefined,dynamic_lookup" "LINKER:-exported_symbol,_luaopen_*")
  else()
    target_link_options(${name} PRIVATE "LINKER:--version-script,${PROJECT_SOURCE_DIR}/cmake/exports.map")
    # This does what sf_pin_module does on the other systems.
    target_link_options(${name} PRIVATE "LINKER:-z,nodelete")
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION "${SUREFOOT_LIB_DIR}/surefoot")
endfunction()
