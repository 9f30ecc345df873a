/* Decompresses a primitive with Draco. */
#ifndef SF_IMPORTER_GLTF_DRACO_HPP
#define SF_IMPORTER_GLTF_DRACO_HPP

#include <cstdint>
#include <memory>
#include <vector>

namespace draco {
class Mesh;
}

namespace gltf {

class DracoMesh {
public:
  DracoMesh(const unsigned char *bytes, size_t size);

  /* Three vertex numbers for each triangle. */
  std::vector<uint32_t> corners() const;
  /* `width` numbers for each vertex. Integers are not normalized. */
  std::vector<double> attribute(int id, int width) const;

private:
  std::shared_ptr<draco::Mesh> mesh;
};

} // namespace gltf

#endif
