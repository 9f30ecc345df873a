#include "importer/gltf/call.hpp"

#include <cstdio>

namespace gltf {

namespace {

template <typename Work> bool attempt(Call &call, Work work) {
  try {
    try {
      work();
      return true;
    } catch (const MissingFile &missing) {
      call.missing_file = missing.what();
    }
  } catch (const std::bad_alloc &) {
    (void)snprintf(call.cause, sizeof call.cause, "not enough memory");
  } catch (const std::exception &error) {
    (void)snprintf(call.cause, sizeof call.cause, "%s", error.what());
  }
  return false;
}

} // namespace

Call *new_call() {
  return new (std::nothrow) Call;
}

void delete_call(Call *call) {
  delete call;
}

void share_scene(Call &call, const Call &file) {
  call.scene = file.scene;
}

bool try_open(Call &call, const char *json, size_t size, Bytes binary_chunk) {
  return attempt(call, [&] { call.scene = std::make_shared<Scene>(json, size, binary_chunk); });
}

bool try_give_side_file(Call &call, const char *uri, Bytes bytes) {
  return attempt(call, [&] { call.scene->file.give_side_file(uri, bytes); });
}

bool try_read_nodes(Call &call) {
  return attempt(call, [&] { call.nodes = &call.scene->nodes(); });
}

bool try_read_all(Call &call, const sf_placement &outer) {
  return attempt(call, [&] { call.level = call.scene->read_all(outer); });
}

bool try_read_node(Call &call, size_t node, const sf_placement &outer, const sf_placement &own) {
  return attempt(call, [&] { call.level = call.scene->read_node(node, outer, own); });
}

bool try_read_channels(Call &call, size_t node) {
  return attempt(call, [&] { call.channels = call.scene->read_channels(node); });
}

} // namespace gltf
