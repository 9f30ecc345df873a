/* A glTF file's scene. It reads a mesh only when that is asked for, so a fault in any other does no harm. */
#ifndef SF_IMPORTER_GLTF_SCENE_HPP
#define SF_IMPORTER_GLTF_SCENE_HPP

#include "importer/gltf/animation.hpp"
#include "importer/gltf/nodes.hpp"
#include "importer/gltf/primitive.hpp"
#include "importer/part.h"

#include <memory>

namespace gltf {

using Mesh = std::vector<Triangles>;

/* What sf_push_level takes, and the meshes that it points into. Its names point into the scene. */
struct Level {
  std::vector<sf_level_part> parts;
  std::vector<std::shared_ptr<Mesh>> meshes;
};

class Scene {
public:
  Scene(const char *json, size_t size, Bytes binary_chunk);

  /* The list never changes once it has been returned. */
  const std::vector<Node> &nodes();
  /* It is never 0 for a mesh with a fault, or with a primitive. */
  size_t triangle_count(const Node &node) const;
  /* `outer` is applied to the scene's frame. */
  Level read_all(const sf_placement &outer);
  /* `own` is applied to the node's frame. A skin does not follow its node, and takes `outer`. */
  Level read_node(size_t index, const sf_placement &outer, const sf_placement &own);
  std::vector<Channel> read_channels(size_t index);

  File file;

private:
  const std::vector<sf_placement> &joints_of(int skin);
  std::shared_ptr<Mesh> mesh_of(const Node &node);
  void add_parts(const Node &node, const sf_placement &placement, const sf_placement &outer, Level &level);

  Animation animation;
  std::vector<size_t> triangle_counts; /* by mesh */
  std::vector<Node> node_list;
  std::vector<sf_placement> placements; /* of those, in the scene's frame */
  std::map<int, size_t> node_of_item;
  std::map<int, std::vector<sf_placement>> skins;
  /* By mesh, and by the item of a node that gives it a pose of its own, or else -1. */
  std::map<std::pair<int, int>, std::shared_ptr<Mesh>> meshes;
};

} // namespace gltf

#endif
