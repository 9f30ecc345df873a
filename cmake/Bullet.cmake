# Defines surefoot_bullet: double-precision Bullet.
set(SUREFOOT_BULLET_SOURCE "" CACHE PATH "Bullet's source folder; empty uses the installed Bullet")
if(SUREFOOT_BULLET_SOURCE)
  include(sources/Bullet)
  return()
endif()

include(CheckCXXSourceCompiles)
set(advice "Install it (Debian: libbullet-dev and pkg-config), or set SUREFOOT_BULLET_SOURCE to its source folder.")
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_search_module(BULLET bullet-float64 bullet)
endif()
if(NOT BULLET_FOUND)
  message(FATAL_ERROR "surefoot needs Bullet. ${advice}")
endif()

list(FILTER BULLET_LINK_LIBRARIES EXCLUDE REGEX "SoftBody")
add_library(surefoot_bullet INTERFACE)
target_include_directories(surefoot_bullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})
target_compile_options(surefoot_bullet INTERFACE ${BULLET_CFLAGS_OTHER})
target_link_libraries(surefoot_bullet INTERFACE ${BULLET_LINK_LIBRARIES})

# The two precisions export nearly the same names and crash when mixed. This constructor's name
# holds its scalar type, so it links only if headers and libraries agree.
set(CMAKE_REQUIRED_INCLUDES ${BULLET_INCLUDE_DIRS})
set(CMAKE_REQUIRED_DEFINITIONS ${BULLET_CFLAGS_OTHER})
set(CMAKE_REQUIRED_LIBRARIES ${BULLET_LINK_LIBRARIES})
check_cxx_source_compiles([[
  #include <BulletCollision/CollisionShapes/btCapsuleShape.h>
  static_assert(sizeof(btScalar) == sizeof(double), "single-precision headers");
  int main() { return btCapsuleShape(1, 2).getUpAxis(); }
]] SUREFOOT_BULLET_IS_DOUBLE)
unset(CMAKE_REQUIRED_INCLUDES)
unset(CMAKE_REQUIRED_DEFINITIONS)
unset(CMAKE_REQUIRED_LIBRARIES)

if(NOT SUREFOOT_BULLET_IS_DOUBLE)
  unset(SUREFOOT_BULLET_IS_DOUBLE CACHE)
  message(FATAL_ERROR "surefoot needs Bullet built with USE_DOUBLE_PRECISION. ${advice}")
endif()
