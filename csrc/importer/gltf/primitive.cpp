#include "importer/gltf/primitive.hpp"

#include "importer/gltf/accessor.hpp"
#include "importer/gltf/draco.hpp"
#include "importer/part.h"

#include <algorithm>
#include <numeric>

namespace gltf {

namespace {

/* Each costs a pass over the vertices. */
constexpr size_t MAX_MORPH_TARGETS = 256;
constexpr int MAX_JOINT_SETS = 8;

using Point = std::array<double, 3>;

/* A primitive's attributes, whether Draco holds them or not. */
class Attributes {
public:
  Attributes(File &source, const tinygltf::Primitive &item) : file(source), primitive(item) {
    auto found = primitive.extensions.find("KHR_draco_mesh_compression");
    if (found != primitive.extensions.end()) {
      Bytes bytes = file.view(found->second.Get("bufferView").Get<int>());
      draco = std::make_unique<DracoMesh>(bytes.data, bytes.size);
      draco_ids = found->second.Get("attributes");
    }
  }

  bool has(const std::string &name) const {
    return primitive.attributes.count(name) > 0;
  }

  Accessor read(const std::string &name, int width) const {
    int index = has(name) ? primitive.attributes.at(name) : -1;
    return draco_ids.Has(name)
               ? Accessor(file, index, width, draco->attribute(draco_ids.Get(name).Get<int>(), width))
               : Accessor(file, index, width);
  }

  File &file;
  const tinygltf::Primitive &primitive;
  std::unique_ptr<DracoMesh> draco;

private:
  tinygltf::Value draco_ids;
};

/* ---- Corners ---- */

size_t triangles_in(size_t index_count, int mode) {
  return mode == TINYGLTF_MODE_TRIANGLES ? index_count / 3 : std::max(index_count, size_t{2}) - 2;
}

std::vector<uint32_t> read_indices(File &file, int accessor, size_t vertex_count) {
  if (accessor < 0) {
    std::vector<uint32_t> all(vertex_count);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  Accessor values(file, accessor, 1);
  std::vector<uint32_t> indices(values.count());
  for (size_t i = 0; i < indices.size(); i++) {
    double index = values.at(i, 0);
    require(index >= 0 && index < (double)vertex_count, "a vertex index is out of range");
    indices[i] = (uint32_t)index;
  }
  return indices;
}

/* Three vertex numbers for each triangle. Every other triangle of a strip is turned over, so that all face
 * one way. */
std::vector<uint32_t> read_corners(const Attributes &attributes, size_t vertex_count) {
  if (attributes.draco) {
    return attributes.draco->corners();
  }
  int mode = attributes.primitive.mode;
  std::vector<uint32_t> indices = read_indices(attributes.file, attributes.primitive.indices, vertex_count),
                        corners;
  size_t count = triangles_in(indices.size(), mode);
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    indices.resize(3 * count);
    return indices;
  }
  for (size_t i = 0; i < count; i++) {
    bool is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
    corners.insert(corners.end(), {indices[is_fan ? 0 : i + i % 2], indices[is_fan ? i + 1 : i + 1 - i % 2],
                                   indices[i + 2]});
  }
  return corners;
}

/* ---- Vertices: `used` has their numbers, and `points` their positions ---- */

void add_scaled(const Accessor &values, double weight, const std::vector<uint32_t> &used,
                std::vector<Point> &points) {
  for (size_t i = 0; i < used.size(); i++) {
    for (int axis = 0; axis < 3; axis++) {
      points[i][(size_t)axis] += weight * values.at(used[i], axis);
    }
  }
}

void morph(const Attributes &attributes, const Pose &pose, const std::vector<uint32_t> &used,
           std::vector<Point> &points) {
  const auto &targets = attributes.primitive.targets;
  size_t applied = 0;
  for (size_t i = 0; i < std::min(targets.size(), pose.morph_weights.size()); i++) {
    if (pose.morph_weights[i] != 0 && targets[i].count("POSITION") > 0) {
      require(++applied <= MAX_MORPH_TARGETS, "a mesh has more than 256 morph targets with a weight");
      add_scaled(Accessor(attributes.file, targets[i].at("POSITION"), 3), pose.morph_weights[i], used,
                 points);
    }
  }
}

/* The sum of the places to which a vertex's joints take it, each times its weight. */
struct Blend {
  Point sum;
  double weight;

  void add(const Pose &pose, double joint, double joint_weight, const Point &point) {
    if (joint_weight == 0) {
      return;
    }
    require(joint >= 0 && joint < (double)pose.joints.size(), "a vertex names a joint that its skin lacks");
    for (int axis = 0; axis < 3; axis++) {
      sum[(size_t)axis] +=
          joint_weight * sf_placement_coordinate(&pose.joints[(size_t)joint], point.data(), axis);
    }
    weight += joint_weight;
  }
};

void skin(const Attributes &attributes, const Pose &pose, const std::vector<uint32_t> &used,
          std::vector<Point> &points) {
  std::vector<Blend> blends(used.size());
  for (int set = 0; attributes.has("JOINTS_" + std::to_string(set)); set++) {
    require(set < MAX_JOINT_SETS, "a vertex has more than 32 joints");
    Accessor joints = attributes.read("JOINTS_" + std::to_string(set), 4);
    Accessor weights = attributes.read("WEIGHTS_" + std::to_string(set), 4);
    for (size_t i = 0; i < used.size(); i++) {
      for (int k = 0; k < 4; k++) {
        blends[i].add(pose, joints.at(used[i], k), weights.at(used[i], k), points[i]);
      }
    }
  }
  /* Quantised weights do not add up to exactly 1. */
  for (size_t i = 0; i < used.size(); i++) {
    for (size_t axis = 0; axis < 3 && blends[i].weight != 0; axis++) {
      points[i][axis] = blends[i].sum[axis] / blends[i].weight;
    }
  }
}

/* Exporters repeat a vertex for each normal that it has. This keeps the first of each position, in the file's
 * order, and returns the new number of each point. */
std::vector<uint32_t> join_equal(const std::vector<Point> &points, std::vector<double> &positions) {
  for (const Point &point : points) {
    require(std::isfinite(point[0] + point[1] + point[2]), SF_BAD_VERTEX);
  }
  std::vector<uint32_t> order(points.size()), first(points.size()), numbers(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return points[a] < points[b]; });
  for (size_t i = 0; i < order.size(); i++) {
    first[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? first[order[i - 1]] : order[i];
  }
  for (size_t i = 0; i < points.size(); i++) {
    numbers[i] = first[i] == i ? (uint32_t)(positions.size() / 3) : numbers[first[i]];
    if (first[i] == i) {
      positions.insert(positions.end(), points[i].begin(), points[i].end());
    }
  }
  return numbers;
}

} // namespace

size_t count_triangles(const File &file, const tinygltf::Primitive &primitive) {
  int accessor = primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
  return triangles_in(file.model.accessors.at((size_t)accessor).count, primitive.mode);
}

Triangles read_triangles(File &file, const tinygltf::Primitive &primitive, const Pose &pose) {
  Attributes attributes(file, primitive);
  Accessor positions = attributes.read("POSITION", 3);
  Triangles result = {{},
                      read_corners(attributes, positions.count()),
                      primitive.material,
                      !pose.joints.empty() && attributes.has("JOINTS_0")};
  std::vector<uint32_t> used = result.indices;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());

  std::vector<Point> points(used.size());
  add_scaled(positions, 1, used, points);
  morph(attributes, pose, used, points);
  if (result.is_skinned) {
    skin(attributes, pose, used, points);
  }
  std::vector<uint32_t> numbers = join_equal(points, result.positions);
  for (uint32_t &index : result.indices) {
    index = numbers[(size_t)(std::lower_bound(used.begin(), used.end(), index) - used.begin())];
  }
  return result;
}

} // namespace gltf
