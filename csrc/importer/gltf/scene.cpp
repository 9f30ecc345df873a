#include "importer/gltf/scene.hpp"

#include "base/ranges.h"
#include "importer/gltf/accessor.hpp"

#include <algorithm>

namespace gltf {

namespace {

const sf_placement IDENTITY = {SF_IDENTITY_ROWS};

std::vector<size_t> count_each_mesh(const File &file) {
  std::vector<size_t> counts;
  for (const tinygltf::Mesh &mesh : file.model.meshes) {
    size_t count = file.trimmed.faults.count(item_name("meshes", counts.size()));
    for (const tinygltf::Primitive &primitive : mesh.primitives) {
      count += std::max(count_triangles(file, primitive), size_t{1});
    }
    counts.push_back(std::min(count, size_t{SF_MAX_TRIANGLES} + 1));
  }
  return counts;
}

sf_placement read_matrix(const Accessor &matrices, size_t index) {
  std::vector<double> numbers(size_t{4} * 4);
  for (size_t i = 0; i < numbers.size(); i++) {
    numbers[i] = matrices.at(index, (int)i);
  }
  return placement_of_matrix(numbers);
}

} // namespace

Scene::Scene(const char *json, size_t size, Bytes binary_chunk)
    : file(json, size, binary_chunk), animation(file.model), triangle_counts(count_each_mesh(file)) {}

const std::vector<Node> &Scene::nodes() {
  if (node_list.empty()) {
    std::vector<Node> list = list_nodes(file);
    placements = place_nodes(list, IDENTITY);
    for (size_t i = 0; i < list.size(); i++) {
      node_of_item.emplace(list[i].item, i);
    }
    node_list = std::move(list);
  }
  return node_list;
}

size_t Scene::triangle_count(const Node &node) const {
  return node.has_mesh ? triangle_counts[(size_t)file.model.nodes[(size_t)node.item].mesh] : 0;
}

const std::vector<sf_placement> &Scene::joints_of(int skin) {
  if (skins.count(skin) > 0) {
    return skins[skin];
  }
  file.check("skins", skin);
  const tinygltf::Skin &item = file.model.skins.at((size_t)skin);
  std::vector<sf_placement> joints;
  for (int joint : item.joints) {
    if (node_of_item.count(joint) == 0) {
      return skins[skin]; /* It has no place, so the mesh stays where its own node is. */
    }
    joints.push_back(placements[node_of_item[joint]]);
  }
  if (item.inverseBindMatrices >= 0) {
    Accessor matrices(file, item.inverseBindMatrices, 4 * 4);
    for (size_t i = 0; i < joints.size(); i++) {
      sf_placement inverse_bind = read_matrix(matrices, i);
      joints[i] = sf_placement_compose(&joints[i], &inverse_bind);
    }
  }
  return skins[skin] = std::move(joints);
}

std::shared_ptr<Mesh> Scene::mesh_of(const Node &node) {
  static const std::vector<sf_placement> NO_JOINTS;
  const tinygltf::Node &item = file.model.nodes[(size_t)node.item];
  bool has_own_pose = item.skin >= 0 || !item.weights.empty();
  std::shared_ptr<Mesh> &known = meshes[{item.mesh, has_own_pose ? node.item : -1}];
  if (!known) {
    file.check("meshes", item.mesh);
    const tinygltf::Mesh &source = file.model.meshes[(size_t)item.mesh];
    Pose pose = {item.weights.empty() ? source.weights : item.weights,
                 item.skin >= 0 ? joints_of(item.skin) : NO_JOINTS};
    Mesh mesh;
    for (const tinygltf::Primitive &primitive : source.primitives) {
      mesh.push_back(read_triangles(file, primitive, pose));
    }
    known = std::make_shared<Mesh>(std::move(mesh));
  }
  return known;
}

void Scene::add_parts(const Node &node, const sf_placement &placement, const sf_placement &outer,
                      Level &level) {
  if (!node.has_mesh) {
    return;
  }
  level.meshes.push_back(mesh_of(node));
  const char *object = file.model.nodes[(size_t)node.item].name.c_str();
  for (const Triangles &each : *level.meshes.back()) {
    const char *material =
        each.material >= 0 ? file.trimmed.material_names.at((size_t)each.material).c_str() : "";
    sf_level_mesh mesh = {each.positions.data(), each.indices.data(), each.positions.size() / 3,
                          each.indices.size() / 3};
    if (mesh.triangle_count > 0) {
      level.parts.push_back({mesh, each.is_skinned ? outer : placement, object, material});
    }
  }
}

Level Scene::read_all(const sf_placement &outer) {
  size_t count = 0;
  for (const Node &node : nodes()) {
    count += triangle_count(node);
  }
  require(count <= SF_MAX_TRIANGLES, SF_TOO_MANY_TRIANGLES);
  Level level;
  std::vector<sf_placement> placed = place_nodes(node_list, outer);
  for (size_t i = 0; i < node_list.size(); i++) {
    add_parts(node_list[i], placed[i], outer, level);
  }
  return level;
}

Level Scene::read_node(size_t index, const sf_placement &outer, const sf_placement &own) {
  const Node &node = nodes().at(index);
  require(triangle_count(node) <= SF_MAX_TRIANGLES, SF_TOO_MANY_TRIANGLES);
  Level level;
  add_parts(node, own, outer, level);
  return level;
}

std::vector<Channel> Scene::read_channels(size_t index) {
  const Node &node = nodes().at(index);
  return node.is_instance ? std::vector<Channel>() : animation.read_channels(file, node.item);
}

} // namespace gltf
