/* A glTF file as tinygltf has read it, and the bytes of its buffers. A buffer is loaded when it is first
 * used. */
#ifndef SF_IMPORTER_GLTF_FILE_HPP
#define SF_IMPORTER_GLTF_FILE_HPP

#include "importer/gltf/trim.hpp"

#include <tiny_gltf.h>

namespace gltf {

struct Bytes {
  const unsigned char *data;
  size_t size;

  /* Throws unless the range lies within these bytes. */
  Bytes part(size_t offset, size_t length) const;
};

class File {
public:
  /* `binary_chunk` is empty unless the file is a GLB. */
  File(const char *json, size_t size, Bytes binary_chunk);

  void give_side_file(const std::string &uri, Bytes bytes);
  /* The bytes of a buffer view, decompressed. They last as long as the file. */
  Bytes view(int index);
  /* Throws if trimming has found a fault in this item. */
  void check(const char *list, int index) const;

  Trimmed trimmed;
  tinygltf::Model model;

private:
  using Storage = std::vector<unsigned char>;

  Bytes buffer(int index);
  Bytes decompress(int index, const tinygltf::Value &settings);

  std::map<std::string, Storage> side_files;
  std::map<int, Storage> embedded_buffers, decompressed_views;
  size_t decompressed_size = 0;
};

} // namespace gltf

#endif
