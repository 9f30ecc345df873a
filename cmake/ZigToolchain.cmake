# What zig's compiler and linkers need that Clang's do not. scripts/lib/cross.sh names the compilers.
set(SUREFOOT_ZIG ON)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/ZigRules.cmake")
# To identify the compiler, CMake would link a program, and zig would first spend a minute on debug builds of its
# runtime libraries. ZigRules.cmake takes this flag out again.
set(CMAKE_C_FLAGS_INIT -c)
set(CMAKE_CXX_FLAGS_INIT -c)
