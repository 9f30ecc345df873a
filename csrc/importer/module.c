/* surefoot.importer: turns a level's bytes into Lua tables. Only the files in surefoot/level/ call it. */
#include "importer/module.h"

#include "base/pin.h"
#include "importer/assimp/reader.h"
#include "importer/gltf/reader.h"

int luaopen_surefoot_importer(lua_State *L) {
  sf_pin_module();
  lua_newtable(L);
  lua_pushliteral(L, SUREFOOT_VERSION);
  lua_setfield(L, -2, "version");
  sf_open_assimp_reader(L);
  sf_open_gltf_reader(L);
  return 1;
}
