/* Reads the numbers of an accessor where they lie: many primitives may each use a little of a large one. */
#ifndef SF_IMPORTER_GLTF_ACCESSOR_HPP
#define SF_IMPORTER_GLTF_ACCESSOR_HPP

#include "importer/gltf/file.hpp"

namespace gltf {

class Accessor {
public:
  /* Throws unless each element has `width` numbers, and all of them lie within their buffer. */
  Accessor(File &file, int index, int width);
  /* The accessor says how to scale the numbers, and they have been decompressed already. */
  Accessor(File &file, int index, int width, std::vector<double> numbers);

  size_t count() const {
    return element_count;
  }
  double at(size_t element, int component) const;

private:
  void describe(const File &file, int index);
  void read_sparse(File &file, const tinygltf::Accessor &item);
  double unscaled(size_t element, int component) const;

  int width, type = 0;
  bool is_normalized = false;
  size_t element_count = 0, stride = 0;
  const unsigned char *dense = nullptr; /* with none, the elements are zero */
  std::map<size_t, const unsigned char *> sparse;
  std::vector<double> decompressed;
};

} // namespace gltf

#endif
