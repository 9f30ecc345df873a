#include "importer/gltf/accessor.hpp"

#include <algorithm>

namespace gltf {

namespace {

template <typename Number> double load(const unsigned char *bytes) {
  Number number;
  memcpy(&number, bytes,
         sizeof number); /* glTF is little-endian, and so is every system that LÖVE runs on. */
  return number;
}

double load_component(const unsigned char *bytes, int type) {
  switch (type) {
  case TINYGLTF_COMPONENT_TYPE_BYTE:
    return load<int8_t>(bytes);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
    return load<uint8_t>(bytes);
  case TINYGLTF_COMPONENT_TYPE_SHORT:
    return load<int16_t>(bytes);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
    return load<uint16_t>(bytes);
  case TINYGLTF_COMPONENT_TYPE_INT:
    return load<int32_t>(bytes);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    return load<uint32_t>(bytes);
  default:
    return load<float>(bytes);
  }
}

/* What a normalized integer is divided by. */
double greatest_of(int type) {
  switch (type) {
  case TINYGLTF_COMPONENT_TYPE_BYTE:
    return INT8_MAX;
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
    return UINT8_MAX;
  case TINYGLTF_COMPONENT_TYPE_SHORT:
    return INT16_MAX;
  default:
    return UINT16_MAX;
  }
}

size_t size_of(int type) {
  return (size_t)tinygltf::GetComponentSizeInBytes((uint32_t)type);
}

bool is_index_type(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

} // namespace

void Accessor::describe(const File &file, int index) {
  require(index >= 0, "an accessor is missing");
  file.check("accessors", index);
  const tinygltf::Accessor &item = file.model.accessors.at((size_t)index);
  if (tinygltf::GetNumComponentsInType((uint32_t)item.type) != width) {
    throw Fault(item_name("accessors", (size_t)index) + ": its type does not suit its use");
  }
  type = item.componentType;
  is_normalized = item.normalized && type <= TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
  element_count = item.count;
}

Accessor::Accessor(File &file, int index, int element_width) : width(element_width) {
  describe(file, index);
  const tinygltf::Accessor &item = file.model.accessors[(size_t)index];
  if (item.bufferView != file.trimmed.no_view && element_count > 0) {
    Bytes bytes = file.view(item.bufferView);
    size_t size = (size_t)width * size_of(type);
    stride = std::max(file.trimmed.view_strides[(size_t)item.bufferView], size);
    dense = bytes.part(item.byteOffset, (element_count - 1) * stride + size).data;
  }
  if (item.sparse.isSparse) {
    read_sparse(file, item);
  }
}

Accessor::Accessor(File &file, int index, int element_width, std::vector<double> numbers)
    : width(element_width), decompressed(std::move(numbers)) {
  describe(file, index);
  element_count = decompressed.size() / (size_t)width;
}

/* The replacements are tightly packed, whatever the stride of the other elements is. */
void Accessor::read_sparse(File &file, const tinygltf::Accessor &item) {
  const auto &indices = item.sparse.indices;
  const auto &values = item.sparse.values;
  require(is_index_type(indices.componentType), "a sparse accessor's indices are of a wrong type");
  size_t count = (size_t)item.sparse.count, index_size = size_of(indices.componentType),
         size = (size_t)width * size_of(type);
  Bytes index_bytes = file.view(indices.bufferView).part((size_t)indices.byteOffset, count * index_size);
  Bytes value_bytes = file.view(values.bufferView).part((size_t)values.byteOffset, count * size);
  for (size_t i = 0; i < count; i++) {
    auto element = (size_t)load_component(index_bytes.data + i * index_size, indices.componentType);
    require(element < element_count, "a sparse accessor's index is out of range");
    sparse[element] = value_bytes.data + i * size;
  }
}

double Accessor::unscaled(size_t element, int component) const {
  if (!decompressed.empty()) {
    return decompressed[element * (size_t)width + (size_t)component];
  }
  auto replaced = sparse.find(element);
  const unsigned char *bytes = replaced != sparse.end() ? replaced->second
                               : dense != nullptr       ? dense + element * stride
                                                        : nullptr;
  return bytes != nullptr ? load_component(bytes + (size_t)component * size_of(type), type) : 0;
}

double Accessor::at(size_t element, int component) const {
  require(element < element_count, "an index is out of range, or an accessor has too few elements");
  double number = unscaled(element, component);
  return is_normalized ? std::max(number / greatest_of(type), -1.0) : number;
}

} // namespace gltf
