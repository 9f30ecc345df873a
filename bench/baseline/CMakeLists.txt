# A project of its own: it needs single-precision Bullet, which cannot share a process with surefoot's.
cmake_minimum_required(VERSION 3.18)
project(baseline LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Release)
include(../../cmake/CompilerSettings.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

add_executable(baseline main.cpp scene.cpp)
target_link_libraries(baseline PRIVATE PkgConfig::BULLET)

# The heap is compared with the double-precision Bullet that surefoot itself uses.
pkg_check_modules(BULLET_DOUBLE REQUIRED IMPORTED_TARGET bullet-float64)
add_executable(heap heap.cpp)
target_link_libraries(heap PRIVATE PkgConfig::BULLET_DOUBLE)
target_compile_options(heap PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
