/* Copies nodes and keyframes into Lua tables. See lua/surefoot/types/importer.lua. */
#ifndef SF_IMPORTER_GLTF_TABLES_HPP
#define SF_IMPORTER_GLTF_TABLES_HPP

#include "importer/gltf/scene.hpp"
#include "importer/level.h"

namespace gltf {

void push_nodes(lua_State *L, const Scene &scene, const std::vector<Node> &nodes);
void push_channels(lua_State *L, const std::vector<Channel> &channels);

} // namespace gltf

#endif
