/* The nodes of a glTF file's scene, and where they are. */
#ifndef SF_IMPORTER_GLTF_NODES_HPP
#define SF_IMPORTER_GLTF_NODES_HPP

#include "importer/gltf/file.hpp"
#include "importer/placement.h"

namespace gltf {

/* A node's transform, as the file gives it. If there is a matrix, the rest is not used. */
struct Transform {
  std::vector<double> matrix, translation, rotation, scale;
};

/* A node of the scene. Each instance of a mesh is one too, below the node that lists it. */
struct Node {
  int item;   /* in the file's list of nodes */
  int parent; /* in the scene's list, or -1 */
  bool has_mesh, is_instance;
  Transform transform;
};

/* Depth first, so a parent comes before its children. */
std::vector<Node> list_nodes(File &file);
/* The transform of each node, with its parents' and then `outer` applied. */
std::vector<sf_placement> place_nodes(const std::vector<Node> &nodes, const sf_placement &outer);
/* From glTF's sixteen numbers, which go column by column. */
sf_placement placement_of_matrix(const std::vector<double> &matrix);

} // namespace gltf

#endif
