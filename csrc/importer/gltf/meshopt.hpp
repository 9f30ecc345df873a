/* Decompresses a buffer view with meshoptimizer. */
#ifndef SF_IMPORTER_GLTF_MESHOPT_HPP
#define SF_IMPORTER_GLTF_MESHOPT_HPP

#include <string>
#include <vector>

namespace gltf {

struct MeshoptLayout {
  size_t count, stride;
  std::string mode, filter;
};

std::vector<unsigned char> decode_meshopt(const unsigned char *source, size_t size,
                                          const MeshoptLayout &layout);

} // namespace gltf

#endif
