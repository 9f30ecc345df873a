# A project of its own: it needs single-precision Bullet, which cannot share a process with surefoot's.
cmake_minimum_required(VERSION 3.18)
project(baseline LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Release)
include(../../cmake/CompilerSettings.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

add_executable(baseline main.cpp scene.cpp)
target_link_libraries(baseline PRIVATE PkgConfig::BULLET)
