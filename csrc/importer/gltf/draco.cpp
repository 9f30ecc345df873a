#include "importer/gltf/draco.hpp"

#include "importer/gltf/fault.hpp"

#include <draco/compression/decode.h>

namespace gltf {

namespace {

const char BAD_DRACO[] = "its Draco-compressed data is damaged";

} // namespace

DracoMesh::DracoMesh(const unsigned char *bytes, size_t size) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char *>(bytes), size);
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  require(result.ok(), BAD_DRACO);
  mesh = std::move(result).value();
}

std::vector<uint32_t> DracoMesh::corners() const {
  std::vector<uint32_t> corners;
  corners.reserve(3 * (size_t)mesh->num_faces());
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (draco::PointIndex corner : mesh->face(face)) {
      corners.push_back(corner.value());
    }
  }
  return corners;
}

std::vector<double> DracoMesh::attribute(int id, int width) const {
  int index = mesh->GetAttributeIdByUniqueId((uint32_t)id);
  require(index >= 0 && mesh->attribute(index)->num_components() == width, BAD_DRACO);
  draco::PointAttribute *values = mesh->attribute(index);
  values->set_normalized(false);
  require(values->is_mapping_identity() || values->indices_map_size() >= mesh->num_points(), BAD_DRACO);
  std::vector<double> numbers((size_t)width * mesh->num_points());
  for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
    draco::AttributeValueIndex value = values->mapped_index(point);
    require(value.value() < values->size() &&
                values->ConvertValue(value, &numbers[(size_t)width * point.value()]),
            BAD_DRACO);
  }
  return numbers;
}

} // namespace gltf
