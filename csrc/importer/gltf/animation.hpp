/* The keyframes that move a node. */
#ifndef SF_IMPORTER_GLTF_ANIMATION_HPP
#define SF_IMPORTER_GLTF_ANIMATION_HPP

#include "importer/gltf/file.hpp"

namespace gltf {

struct Channel {
  std::string path, interpolation; /* in glTF's words */
  std::vector<double> times, values;
};

class Animation {
public:
  explicit Animation(const tinygltf::Model &model);

  /* At most one for each path. Where several animations move the same thing, the first does. */
  std::vector<Channel> read_channels(File &file, int node_item);

private:
  std::map<int, std::map<std::string, int>> samplers; /* by node and path */
  size_t keyframe_count = 0;                          /* that have been read */
};

} // namespace gltf

#endif
