/* Why a glTF file cannot be read. The functions in call.cpp catch these. */
#ifndef SF_IMPORTER_GLTF_FAULT_HPP
#define SF_IMPORTER_GLTF_FAULT_HPP

#include <stdexcept>
#include <string>

namespace gltf {

/* Its text is a phrase for an error message. */
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/* Its text is the URI of a side file. The caller fetches that, and tries again. */
struct MissingFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char *cause) {
  if (!condition) {
    throw Fault(cause);
  }
}

} // namespace gltf

#endif
