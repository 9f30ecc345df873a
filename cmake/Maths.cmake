# Defines surefoot_maths, which every module links: the system's maths library, or musl's if its source is given.
#
# IEEE 754 fixes every bit of + - * / and sqrt, but not of sin, exp and their kind, and each system's differ.
# musl's are linked in under their usual names, and hidden, so our C, Bullet and Assimp all call them.
set(SUREFOOT_MUSL_SOURCE "" CACHE PATH "musl's source folder, for the same results on every system")
add_library(surefoot_maths INTERFACE)
if(NOT SUREFOOT_MUSL_SOURCE)
  return()
endif()

include(sources/ThirdParty)
surefoot_check_source(SUREFOOT_MUSL_SOURCE src/internal/libm.h)
if(MSVC)
  message(FATAL_ERROR "SUREFOOT_MUSL_SOURCE needs GCC or Clang")
endif()

# fmin and fmax are here because systems disagree on which of 0 and -0 is larger.
set(functions sin cos tan asin acos atan atan2 exp log log2 log10 pow hypot fmin fmax
  sinf cosf tanf asinf acosf atanf atan2f powf)
set(internals __sin __cos __tan __sindf __cosdf __tandf __rem_pio2 __rem_pio2f __rem_pio2_large
  __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow exp_data log_data log2_data pow_data
  __math_invalidf __math_oflowf __math_uflowf __math_xflowf exp2f_data powf_data)

# A compiler would otherwise work some calls out by itself, or swap them for others, such as sincos.
list(TRANSFORM functions PREPEND -fno-builtin- OUTPUT_VARIABLE no_builtins)
add_compile_options(${no_builtins})

set(musl "${SUREFOOT_MUSL_SOURCE}")
set(sources ${functions} ${internals})
list(TRANSFORM sources REPLACE "(.+)" "${musl}/src/math/\\1.c")
surefoot_add_third_party(surefoot_musl OBJECT ${sources})
set_target_properties(surefoot_musl PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
target_include_directories(surefoot_musl PRIVATE "${CMAKE_CURRENT_LIST_DIR}/sources/musl")
# -iquote keeps musl's other private headers from hiding the system's. The macro would turn on fused code.
target_compile_options(surefoot_musl PRIVATE "SHELL:-iquote \"${musl}/src/internal\"" -U__FP_FAST_FMA)
target_sources(surefoot_maths INTERFACE $<TARGET_OBJECTS:surefoot_musl>)
