# Helpers for building another project's code from its source folder.
include_guard()

# surefoot_check_source(OPTION FILE): stops unless the folder that OPTION names holds FILE.
function(surefoot_check_source option file)
  if(NOT EXISTS "${${option}}/${file}")
    message(FATAL_ERROR "${option} must name a source folder that holds ${file}, and '${${option}}' does not")
  endif()
endfunction()

# surefoot_add_third_party(NAME STATIC|OBJECT SOURCE...): a library whose warnings are not ours to mend.
function(surefoot_add_third_party name kind)
  add_library(${name} ${kind} ${ARGN})
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON CXX_EXTENSIONS ON)
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)
endfunction()
