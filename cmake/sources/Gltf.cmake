# Defines the libraries for glTF from the source folders of tinygltf 2.7, meshoptimizer and Draco 1.5, as static ones.
# Only their readers are built.
include(sources/ThirdParty)
set(SUREFOOT_JSON_SOURCE "" CACHE PATH "The folder that holds nlohmann's json.hpp, for SUREFOOT_TINYGLTF_SOURCE")
set(SUREFOOT_MESHOPTIMIZER_SOURCE "" CACHE PATH "meshoptimizer's source folder, for SUREFOOT_TINYGLTF_SOURCE")
set(SUREFOOT_DRACO_SOURCE "" CACHE PATH "Draco's source folder, for SUREFOOT_TINYGLTF_SOURCE")
surefoot_check_source(SUREFOOT_TINYGLTF_SOURCE tiny_gltf.h)
surefoot_check_source(SUREFOOT_JSON_SOURCE json.hpp)
surefoot_check_source(SUREFOOT_MESHOPTIMIZER_SOURCE src/vertexcodec.cpp)
surefoot_check_source(SUREFOOT_DRACO_SOURCE src/draco/compression/decode.cc)
set(generated "${PROJECT_BINARY_DIR}/gltf")

# It is copied, because the folder above it may hold the headers of another system.
file(COPY "${SUREFOOT_JSON_SOURCE}/" DESTINATION "${generated}/nlohmann")
add_library(surefoot_json INTERFACE)
target_include_directories(surefoot_json SYSTEM INTERFACE "${generated}")

file(CONFIGURE OUTPUT "${generated}/tiny_gltf.cpp" CONTENT
  "#include <fstream>\n#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
surefoot_add_third_party(surefoot_tinygltf STATIC "${generated}/tiny_gltf.cpp")
target_include_directories(surefoot_tinygltf SYSTEM PUBLIC "${SUREFOOT_TINYGLTF_SOURCE}")
target_link_libraries(surefoot_tinygltf PRIVATE surefoot_json)
target_compile_definitions(surefoot_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_FS)

set(meshoptimizer_sources vertexcodec.cpp indexcodec.cpp vertexfilter.cpp)
list(TRANSFORM meshoptimizer_sources PREPEND "${SUREFOOT_MESHOPTIMIZER_SOURCE}/src/")
surefoot_add_third_party(surefoot_meshoptimizer STATIC ${meshoptimizer_sources})
target_include_directories(surefoot_meshoptimizer SYSTEM PUBLIC "${SUREFOOT_MESHOPTIMIZER_SOURCE}/src")
# Its vector code rounds differently on each processor.
target_compile_definitions(surefoot_meshoptimizer PRIVATE MESHOPTIMIZER_NO_SIMD)

set(draco_patterns attributes/*.cc compression/decode.cc compression/*/*decod*.cc
  core/*.cc mesh/corner_table.cc mesh/mesh.cc mesh/mesh_attribute_corner_table.cc mesh/mesh_misc_functions.cc
  metadata/geometry_metadata.cc metadata/metadata.cc metadata/metadata_decoder.cc point_cloud/point_cloud.cc)
list(TRANSFORM draco_patterns PREPEND "${SUREFOOT_DRACO_SOURCE}/src/draco/")
file(GLOB draco_sources ${draco_patterns})
list(FILTER draco_sources EXCLUDE REGEX "/[a-z_]*(test|kd_tree|point_cloud_sequential|timer)[a-z_]*\\.cc$")
surefoot_add_third_party(surefoot_draco STATIC ${draco_sources})
file(CONFIGURE OUTPUT "${generated}/draco/draco_features.h" CONTENT "#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
#define DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED
#define DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED
")
target_include_directories(surefoot_draco SYSTEM PUBLIC "${SUREFOOT_DRACO_SOURCE}/src" "${generated}")
set_target_properties(surefoot_draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Levels are read once, so a small module matters more here than speed.
foreach(library surefoot_tinygltf surefoot_draco)
  set_target_properties(${library} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  target_compile_options(${library} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-Os>)
endforeach()
