/* The triangles of one primitive, in the pose that the file gives it. */
#ifndef SF_IMPORTER_GLTF_PRIMITIVE_HPP
#define SF_IMPORTER_GLTF_PRIMITIVE_HPP

#include "importer/gltf/file.hpp"
#include "importer/placement.h"

namespace gltf {

struct Pose {
  const std::vector<double> &morph_weights;
  const std::vector<sf_placement> &joints; /* each takes a vertex to the scene's frame; none without a skin */
};

struct Triangles {
  std::vector<double> positions;
  std::vector<uint32_t> indices;
  int material;
  bool is_skinned; /* then it is in the scene's frame, and not in its node's */
};

/* From the JSON alone, so that a file with too many is refused before any is read. */
size_t count_triangles(const File &file, const tinygltf::Primitive &primitive);
Triangles read_triangles(File &file, const tinygltf::Primitive &primitive, const Pose &pose);

} // namespace gltf

#endif
