cmake_minimum_required(VERSION 3.18)
project(surefoot VERSION 0.1.0 LANGUAGES C CXX)

set(SUREFOOT_LUA "5.4" CACHE STRING "The Lua to build for: 5.4 or luajit")
option(SUREFOOT_WERROR "Treat warnings as errors" OFF)
option(SUREFOOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompilerSettings)
include(LuaModule)
include(Bullet)

# One target a layer; each links only the layer below it.
function(surefoot_layer_sources variable folder)
  file(GLOB sources CONFIGURE_DEPENDS "csrc/${folder}/*.c" "csrc/${folder}/*.cpp")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

surefoot_layer_sources(sources bulletc)
add_library(bulletc STATIC ${sources})
target_include_directories(bulletc PUBLIC csrc)
target_link_libraries(bulletc PRIVATE surefoot_bullet)

surefoot_layer_sources(sources world)
add_library(surefoot_world STATIC ${sources})
target_link_libraries(surefoot_world PUBLIC bulletc)

surefoot_layer_sources(sources controller)
add_library(surefoot_controller STATIC ${sources})
target_link_libraries(surefoot_controller PUBLIC surefoot_world)

surefoot_layer_sources(sources binding)
surefoot_add_lua_module(core ${sources})
target_link_libraries(core PRIVATE surefoot_controller)

include(Importer)

install(DIRECTORY lua/ DESTINATION "${SUREFOOT_LUA_DIR}" FILES_MATCHING PATTERN "*.lua")
