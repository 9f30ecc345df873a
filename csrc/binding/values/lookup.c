/* Looks up a key in one of the game's values, which may have a metatable. */
#include "binding/values/lookup.h"

#include "binding/values/errors.h"

static int l_index(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

sf_call_outcome sf_try_key(lua_State *L, int index, const char *key) {
  index = lua_absindex(L, index);
  bool has_metatable = lua_getmetatable(L, index);
  lua_pop(L, has_metatable ? 1 : 0);
  if (lua_istable(L, index) && !has_metatable) {
    lua_getfield(L, index, key);
    return SF_RETURNED;
  }
  lua_pushcfunction(L, l_index);
  lua_pushvalue(L, index);
  lua_pushstring(L, key);
  return sf_call_within_depth(L, sf_call_depth_of(L), 2, 1);
}

void sf_get_key(lua_State *L, int table, const char *key) {
  sf_call_outcome outcome = sf_try_key(L, table, key);
  if (outcome == SF_RAISED) {
    lua_error(L);
  } else if (outcome == SF_TOO_DEEP) {
    sf_fail(L, "%s", SF_TOO_DEEP_MESSAGE);
  }
}

bool sf_push_key(lua_State *L, int table, const char *key) {
  sf_get_key(L, table, key);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    return false;
  }
  return true;
}

void sf_push_required_key(lua_State *L, int table, const char *key) {
  if (!sf_push_key(L, table, key)) {
    sf_fail(L, "%s is required", key);
  }
}
