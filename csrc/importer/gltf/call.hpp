/* One call from Lua to an open glTF file. It holds the results, or the cause of a failure. Nothing here
 * throws. */
#ifndef SF_IMPORTER_GLTF_CALL_HPP
#define SF_IMPORTER_GLTF_CALL_HPP

#include "importer/gltf/scene.hpp"

namespace gltf {

struct Call {
  std::shared_ptr<Scene> scene;
  const std::vector<Node> *nodes = nullptr;
  Level level;
  std::vector<Channel> channels;
  std::string missing_file;
  char cause[512] = "";
};

/* Null when memory is short. */
Call *new_call();
void delete_call(Call *call);
void share_scene(Call &call, const Call &file);

/* These return whether they have succeeded. */
bool try_open(Call &call, const char *json, size_t size, Bytes binary_chunk);
bool try_give_side_file(Call &call, const char *uri, Bytes bytes);
bool try_read_nodes(Call &call);
bool try_read_all(Call &call, const sf_placement &outer);
bool try_read_node(Call &call, size_t node, const sf_placement &outer, const sf_placement &own);
bool try_read_channels(Call &call, size_t node);

} // namespace gltf

#endif
