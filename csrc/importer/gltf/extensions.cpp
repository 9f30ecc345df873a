#include "importer/gltf/extensions.hpp"

#include <algorithm>
#include <set>

namespace gltf {

namespace {

/* How the names begin of those that are read, and of those that change only how a level looks or sounds. */
const char *const KNOWN[] = {"KHR_mesh_quantization",
                             "EXT_meshopt_compression",
                             "KHR_meshopt_compression",
                             "KHR_draco_mesh_compression",
                             "EXT_mesh_gpu_instancing",
                             "KHR_materials_",
                             "KHR_texture_",
                             "EXT_texture_",
                             "KHR_lights_",
                             "EXT_lights_",
                             "KHR_technique",
                             "KHR_xmp",
                             "KHR_audio",
                             "KHR_animation_pointer",
                             "KHR_node_",
                             "KHR_interactivity"};
const char *const LISTS_FOR_DRAWING[] = {"materials", "textures", "images", "samplers", "cameras"};
const char *const LISTS_FOR_COLLISION[] = {"scenes",     "nodes",     "meshes",      "skins",
                                           "animations", "accessors", "bufferViews", "buffers"};

void add_uses(const Json &value, std::set<std::string> &names) {
  const Json &extensions = member(value, "extensions");
  for (auto each = extensions.begin(); extensions.is_object() && each != extensions.end(); ++each) {
    names.insert(each.key());
  }
  for (auto each = value.begin(); value.is_structured() && each != value.end(); ++each) {
    if (value.is_array() || each.key() != "extras") {
      add_uses(*each, names);
    }
  }
}

template <size_t COUNT> std::set<std::string> used_in(const Json &root, const char *const (&lists)[COUNT]) {
  std::set<std::string> names;
  for (const char *list : lists) {
    add_uses(member(root, list), names);
  }
  return names;
}

bool is_known(const std::string &name) {
  return std::any_of(std::begin(KNOWN), std::end(KNOWN),
                     [&](const char *start) { return name.rfind(start, 0) == 0; });
}

} // namespace

void check_required_extensions(const Json &root) {
  constexpr size_t MAX_QUOTED = 80;
  const Json &required = list_member(root, "extensionsRequired");
  if (required.empty()) {
    return;
  }
  std::set<std::string> drawing = used_in(root, LISTS_FOR_DRAWING),
                        collision = used_in(root, LISTS_FOR_COLLISION);
  for (const Json &each : required) {
    require(each.is_string(), "extensionsRequired must be a list of names");
    const auto &name = each.get_ref<const std::string &>();
    if (!is_known(name) && (drawing.count(name) == 0 || collision.count(name) > 0)) {
      throw Fault("it needs the extension " + name.substr(0, MAX_QUOTED) + ", which surefoot does not know");
    }
  }
}

} // namespace gltf
