# Defines surefoot_assimp from the source folders of Assimp 5.2 and zlib, as a static library.
# Assimp's own CMake files want libraries that we never use. This builds only the formats that surefoot reads.
include(sources/ThirdParty)
set(SUREFOOT_ZLIB_SOURCE "" CACHE PATH "zlib's source folder, for SUREFOOT_ASSIMP_SOURCE")
set(SUREFOOT_UTFCPP_SOURCE "" CACHE PATH "The folder that holds utf8.h, for SUREFOOT_ASSIMP_SOURCE")
surefoot_check_source(SUREFOOT_ASSIMP_SOURCE code/Common/ImporterRegistry.cpp)
surefoot_check_source(SUREFOOT_ZLIB_SOURCE inflate.c)
surefoot_check_source(SUREFOOT_UTFCPP_SOURCE utf8.h)
set(assimp "${SUREFOOT_ASSIMP_SOURCE}")
set(generated "${PROJECT_BINARY_DIR}/assimp")

# Assimp has one macro to leave out each format and each post-processing step. This lists all but those we use.
function(surefoot_assimp_omissions variable)
  foreach(registry ImporterRegistry PostStepRegistry)
    file(READ "${assimp}/code/Common/${registry}.cpp" text)
    string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" macros "${text}")
    list(APPEND omissions ${macros})
  endforeach()
  list(FILTER omissions EXCLUDE REGEX "_NO_((OBJ|STL|FBX)_IMPORTER|(VALIDATEDS|REMOVEVC|JOINVERTICES)_PROCESS)$")
  # This one would also change the layout of a public struct.
  list(REMOVE_ITEM omissions ASSIMP_BUILD_NO_ARMATUREPOPULATE_PROCESS)
  set(${variable} ${omissions} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB PARENT_SCOPE)
endfunction()

function(surefoot_assimp_generate_headers)
  # Nothing in surefoot asks Assimp for its version.
  foreach(number GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
    set(${number} 0)
  endforeach()
  configure_file("${assimp}/revision.h.in" "${generated}/revision.h")
  configure_file("${assimp}/include/assimp/config.h.in" "${generated}/assimp/config.h")
endfunction()

# surefoot_assimp_group(NAME PATTERN...) adds sources that are compiled as one file, which takes far less time.
# A later group takes a file from an earlier one. Files whose names clash are in different groups.
function(surefoot_assimp_group name)
  list(TRANSFORM ARGN PREPEND "${assimp}/code/" OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  list(FILTER sources EXCLUDE REGEX "(Export[A-Za-z]*|ZipArchiveIOSystem)\\.cpp$")
  target_sources(surefoot_assimp PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

set(zlib_sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM zlib_sources PREPEND "${SUREFOOT_ZLIB_SOURCE}/")
surefoot_add_third_party(surefoot_assimp STATIC ${zlib_sources})
# On macOS, zlib would otherwise define fdopen away, which breaks the system's stdio.h.
set_source_files_properties(${zlib_sources} PROPERTIES COMPILE_DEFINITIONS fdopen=fdopen)
surefoot_assimp_group(common Common/*.cpp CApi/*.cpp Material/*.cpp AssetLib/STL/*.cpp)
# These include windows.h, whose macros would rename methods in the files after them.
surefoot_assimp_group(system Common/Default*.cpp)
surefoot_assimp_group(steps PostProcessing/ValidateDataStructure.cpp PostProcessing/RemoveVCProcess.cpp
  PostProcessing/JoinVerticesProcess.cpp PostProcessing/ProcessHelper.cpp PostProcessing/ArmaturePopulate.cpp
  AssetLib/Obj/*.cpp)
surefoot_assimp_group(fbx AssetLib/FBX/*.cpp)
surefoot_assimp_group(fbx_parser AssetLib/FBX/FBXParser.cpp AssetLib/FBX/FBXImporter.cpp AssetLib/FBX/*Tokenizer.cpp)
set_target_properties(surefoot_assimp PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP CXX_STANDARD 17 INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

surefoot_assimp_generate_headers()
surefoot_assimp_omissions(omissions)
target_compile_definitions(surefoot_assimp PRIVATE ${omissions})
target_include_directories(surefoot_assimp SYSTEM PUBLIC "${assimp}/include" "${generated}")
target_include_directories(surefoot_assimp SYSTEM PRIVATE "${assimp}" "${assimp}/code"
  "${SUREFOOT_ZLIB_SOURCE}" "${SUREFOOT_UTFCPP_SOURCE}")
if(NOT WIN32)
  # With errno in play, the compiler does not join std::sin and std::cos into a call to the system's sincos.
  target_compile_options(surefoot_assimp PRIVATE -fmath-errno)
endif()
# Levels are read once, so a small module matters more here than speed.
target_compile_options(surefoot_assimp PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-Os>)
