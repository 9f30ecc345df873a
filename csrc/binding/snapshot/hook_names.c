/* Reads the list of hook names that the Lua half passes in. */
#include "binding/snapshot/hook_names.h"

#include "binding/values/errors.h"

sf_hook_names sf_push_hook_names(lua_State *L, int list) {
  if (!lua_istable(L, list)) {
    sf_fail_value(L, list, "hooks", "a list of names");
  }
  size_t count = lua_rawlen(L, list);
  if (count > SF_MAX_HOOKS) {
    sf_fail(L, "hooks is too long: it may hold %d names", SF_MAX_HOOKS);
  }
  sf_hook_names hooks = {.count = (int)count};
  luaL_checkstack(L, hooks.count, NULL);
  for (int i = 0; i < hooks.count; i++) {
    lua_rawgeti(L, list, i + 1);
    hooks.names[i] = sf_value_at(L, -1);
    if (hooks.names[i].tag != SF_TAG_STRING) {
      sf_fail_value(L, -1, "each of hooks", "a string");
    }
  }
  return hooks;
}

bool sf_is_hook_name(const sf_hook_names *hooks, const sf_value *key) {
  for (int i = 0; i < hooks->count; i++) {
    if (sf_compare_keys(&hooks->names[i], key) == 0) {
      return true;
    }
  }
  return false;
}
