#include "importer/gltf/nodes.hpp"

#include "importer/gltf/accessor.hpp"

#include <algorithm>
#include <cfloat>
#include <cstdint>

namespace gltf {

namespace {

const char TOO_MANY[] = "its scene has more than 250,000 nodes and instances, or a node is its own ancestor";

/* A snapshot holds a hash of a level's vertices, so these bits may never change: a node's own transform is
 * worked out in single precision, in this order. */
float single(const std::vector<double> &numbers, size_t index, float otherwise) {
  return numbers.empty() ? otherwise : std::fabs(numbers[index]) <= FLT_MAX ? (float)numbers[index] : NAN;
}

sf_placement placement_of(const Transform &own) {
  if (!own.matrix.empty()) {
    return placement_of_matrix(own.matrix);
  }
  float x = single(own.rotation, 0, 0), y = single(own.rotation, 1, 0), z = single(own.rotation, 2, 0),
        w = single(own.rotation, 3, 1);
  const float turn[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                            {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                            {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}};
  sf_placement placement;
  for (size_t row = 0; row < 3; row++) {
    for (size_t column = 0; column < 3; column++) {
      placement.rows[row][column] = turn[row][column] * single(own.scale, column, 1);
    }
    placement.rows[row][3] = single(own.translation, row, 0);
  }
  return placement;
}

/* A file with no scene is a library of nodes. All of them are taken. */
std::vector<int> list_roots(const File &file) {
  const tinygltf::Model &model = file.model;
  if (!model.scenes.empty()) {
    file.check("scenes", std::max(model.defaultScene, 0));
    return model.scenes.at((size_t)std::max(model.defaultScene, 0)).nodes;
  }
  std::vector<bool> is_child(model.nodes.size());
  for (const tinygltf::Node &node : model.nodes) {
    for (int child : node.children) {
      is_child.at((size_t)child) = true;
    }
  }
  std::vector<int> roots;
  for (size_t i = 0; i < is_child.size(); i++) {
    if (!is_child[i]) {
      roots.push_back((int)i);
    }
  }
  return roots;
}

/* Each attribute of the instances has one element for each. */
size_t count_instances(const File &file, const tinygltf::Value &attributes) {
  size_t count = 0;
  for (const std::string &key : attributes.Keys()) {
    int accessor = attributes.Get(key).Get<int>();
    count = std::max(count, file.model.accessors.at((size_t)accessor).count);
  }
  return count;
}

void read_instances(File &file, const tinygltf::Value &accessor, int width,
                    std::vector<double> Transform::*part, std::vector<Node> &instances) {
  if (!accessor.IsInt()) {
    return;
  }
  Accessor values(file, accessor.Get<int>(), width);
  for (size_t i = 0; i < instances.size(); i++) {
    for (int component = 0; component < width; component++) {
      (instances[i].transform.*part).push_back(values.at(i, component));
    }
  }
}

void add_instances(File &file, const tinygltf::Value &attributes, std::vector<Node> &nodes) {
  size_t count = count_instances(file, attributes);
  require(nodes.size() + count <= MAX_ITEMS, TOO_MANY);
  std::vector<Node> instances(count, {nodes.back().item, (int)nodes.size() - 1, true, true, {}});
  read_instances(file, attributes.Get("TRANSLATION"), 3, &Transform::translation, instances);
  read_instances(file, attributes.Get("ROTATION"), 4, &Transform::rotation, instances);
  read_instances(file, attributes.Get("SCALE"), 3, &Transform::scale, instances);
  nodes.back().has_mesh = count == 0;
  nodes.insert(nodes.end(), instances.begin(), instances.end());
}

void add_node(File &file, int index, int parent, std::vector<Node> &nodes) {
  file.check("nodes", index);
  const tinygltf::Node &item = file.model.nodes.at((size_t)index);
  nodes.push_back(
      {index, parent, item.mesh >= 0, false, {item.matrix, item.translation, item.rotation, item.scale}});
  auto instancing = item.extensions.find("EXT_mesh_gpu_instancing");
  if (item.mesh >= 0 && instancing != item.extensions.end()) {
    add_instances(file, instancing->second, nodes);
  }
}

} // namespace

/* It keeps its own stack, since a chain of nodes may be very long. */
std::vector<Node> list_nodes(File &file) {
  std::vector<Node> nodes;
  std::vector<std::pair<int, int>> waiting; /* items, with their parents */
  auto add_children = [&](const std::vector<int> &children, int parent) {
    require(nodes.size() + waiting.size() + children.size() <= MAX_ITEMS, TOO_MANY);
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      waiting.emplace_back(*child, parent);
    }
  };
  add_children(list_roots(file), -1);
  while (!waiting.empty()) {
    std::pair<int, int> next = waiting.back();
    waiting.pop_back();
    int index = (int)nodes.size();
    add_node(file, next.first, next.second, nodes);
    add_children(file.model.nodes[(size_t)next.first].children, index);
  }
  return nodes;
}

std::vector<sf_placement> place_nodes(const std::vector<Node> &nodes, const sf_placement &outer) {
  std::vector<sf_placement> placements(nodes.size());
  for (size_t i = 0; i < nodes.size(); i++) {
    sf_placement own = placement_of(nodes[i].transform);
    placements[i] =
        sf_placement_compose(nodes[i].parent >= 0 ? &placements[(size_t)nodes[i].parent] : &outer, &own);
  }
  return placements;
}

sf_placement placement_of_matrix(const std::vector<double> &matrix) {
  sf_placement placement;
  for (size_t row = 0; row < 3; row++) {
    for (size_t column = 0; column < 4; column++) {
      placement.rows[row][column] = single(matrix, 4 * column + row, 0);
    }
  }
  return placement;
}

} // namespace gltf
