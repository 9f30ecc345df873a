/* The functions with which the Lua half raises errors in the same words as the C half. */
#include "binding/error_functions.h"

#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/unknown_key.h"

static int l_fail(lua_State *L) {
  sf_raise_at_caller(L, luaL_checkstring(L, 1));
}

static int l_fail_value(lua_State *L) {
  sf_fail_value(L, 3, luaL_checkstring(L, 1), luaL_checkstring(L, 2));
}

static int l_fail_key(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 3);
  sf_fail_key(L, 2, luaL_checkstring(L, 1));
}

static int l_suggest(lua_State *L) {
  const char *word = luaL_checkstring(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_pushstring(L, sf_find_similar_key(L, 2, word));
  return 1;
}

static int l_mark_internal(lua_State *L) {
  lua_Debug frame;
  if (lua_getstack(L, sf_check_integer(L, 1, "level", 1, SF_MAX_FRAMES_SKIPPED), &frame) &&
      lua_getinfo(L, "S", &frame)) {
    sf_mark_internal(L, frame.source);
  }
  return 0;
}

void sf_open_error_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"fail", l_fail},       {"failValue", l_fail_value},       {"failKey", l_fail_key},
      {"suggest", l_suggest}, {"markInternal", l_mark_internal}, {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
