/* require("surefoot.core"): private to the Lua half, which adds its own methods to these types. */
#include "base/export.h"
#include "binding/types.h"

/* A module built for another Lua would load and then corrupt memory. */
static void check_lua_version(lua_State *L) {
#if LUA_VERSION_NUM == 501
  lua_getglobal(L, "_VERSION");
  if (lua_isstring(L, -1) && sf_find_choice(L, -1, (const char *const[]){LUA_VERSION, NULL}) < 0) {
    luaL_error(L, "surefoot.core was built for %s, not %s", LUA_VERSION, lua_tostring(L, -1));
  }
  lua_pop(L, 1);
#else
  luaL_checkversion(L);
#endif
}

static void open_controller_type(lua_State *L, const char *type, const char *field) {
  sf_open_type(L, type);
  sf_open_object_methods(L);
  sf_open_controller_methods(L);
  sf_open_setting_methods(L);
  sf_open_report_methods(L);
  lua_setfield(L, -2, field);
}

SF_EXPORT int luaopen_surefoot_core(lua_State *L);

int luaopen_surefoot_core(lua_State *L) {
  check_lua_version(L);
  sf_open_nesting(L);
  lua_newtable(L);
  sf_open_errors(L);

  sf_open_type(L, SF_WORLD_TYPE);
  sf_open_world_methods(L);
  sf_open_query_methods(L);
  sf_open_adding_methods(L);
  sf_open_drawing_methods(L);
  lua_setfield(L, -2, "World");

  sf_open_type(L, SF_COLLIDER_TYPE);
  sf_open_object_methods(L);
  sf_open_collider_methods(L);
  lua_setfield(L, -2, "Collider");

  open_controller_type(L, SF_CONTROLLER_TYPE, "Controller");
  open_controller_type(L, SF_CHARACTER_TYPE, "Character");

  sf_open_world_functions(L);
  sf_open_query_functions(L);
  sf_open_character_functions(L);
  sf_open_snapshot_functions(L);
  sf_open_sandbox_functions(L);
  return 1;
}
