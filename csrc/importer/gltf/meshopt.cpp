#include "importer/gltf/meshopt.hpp"

#include "importer/gltf/fault.hpp"

#include <meshoptimizer.h>

namespace gltf {

namespace {

constexpr size_t MAX_STRIDE = 256;
/* No stream is packed more tightly than this, so a false count cannot ask for much memory. */
constexpr size_t MAX_RATIO = 1024;
const char BAD_MESHOPT[] = "its meshopt-compressed data is damaged";

/* meshoptimizer only asserts these. */
bool is_allowed(const MeshoptLayout &layout) {
  size_t stride = layout.stride;
  if (layout.mode != "ATTRIBUTES") {
    bool is_whole = layout.mode == "INDICES" || (layout.mode == "TRIANGLES" && layout.count % 3 == 0);
    return is_whole && (stride == 2 || stride == 4) && layout.filter == "NONE";
  }
  return stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE &&
         (layout.filter == "NONE" || layout.filter == "EXPONENTIAL" ||
          (layout.filter == "OCTAHEDRAL" && stride <= 8) || (layout.filter == "QUATERNION" && stride == 8));
}

int decode(void *bytes, const MeshoptLayout &layout, const unsigned char *source, size_t size) {
  if (layout.mode == "ATTRIBUTES") {
    return meshopt_decodeVertexBuffer(bytes, layout.count, layout.stride, source, size);
  }
  return layout.mode == "TRIANGLES"
             ? meshopt_decodeIndexBuffer(bytes, layout.count, layout.stride, source, size)
             : meshopt_decodeIndexSequence(bytes, layout.count, layout.stride, source, size);
}

void undo_filter(unsigned char *bytes, const MeshoptLayout &layout) {
  if (layout.filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes, layout.count, layout.stride);
  } else if (layout.filter == "OCTAHEDRAL") {
    meshopt_decodeFilterOct(bytes, layout.count, layout.stride);
  } else if (layout.filter == "QUATERNION") {
    meshopt_decodeFilterQuat(bytes, layout.count, layout.stride);
  }
}

} // namespace

std::vector<unsigned char> decode_meshopt(const unsigned char *source, size_t size,
                                          const MeshoptLayout &layout) {
  require(is_allowed(layout) && layout.count > 0 && layout.count * layout.stride <= MAX_RATIO * size,
          BAD_MESHOPT);
  std::vector<unsigned char> bytes(layout.count * layout.stride);
  int status = decode(bytes.data(), layout, source, size);
  require(status != -1,
          "its meshopt compression is damaged, or too new; export it with EXT_meshopt_compression");
  require(status == 0, BAD_MESHOPT);
  undo_filter(bytes.data(), layout);
  return bytes;
}

} // namespace gltf
