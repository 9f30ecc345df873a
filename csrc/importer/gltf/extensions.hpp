/* Which extensions a glTF file may require. */
#ifndef SF_IMPORTER_GLTF_EXTENSIONS_HPP
#define SF_IMPORTER_GLTF_EXTENSIONS_HPP

#include "importer/gltf/json.hpp"

namespace gltf {

/* Throws if the file requires an extension that is unknown, and may change its geometry. */
void check_required_extensions(const Json &root);

} // namespace gltf

#endif
