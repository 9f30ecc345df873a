#include "binding/nesting.h"

#include <stdbool.h>

#define REGISTRY_KEY "surefoot.nesting"

enum { MAX_DEPTH = 32 };
const char SF_TOO_DEEP_MESSAGE[] = "callbacks are nested more than 32 deep; does one cause itself?";

struct sf_nesting {
  int depth;
  bool has_overflowed;
};

void sf_open_nesting(lua_State *L) {
  if (sf_nesting_of(L) == NULL) {
    *(sf_nesting *)lua_newuserdata(L, sizeof(sf_nesting)) = (sf_nesting){0, false};
    lua_setfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  }
}

sf_nesting *sf_nesting_of(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  sf_nesting *nesting = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return nesting;
}

sf_outcome sf_call_nested(lua_State *L, sf_nesting *nesting, int argument_count, int result_count) {
  /* Nothing more is called until the whole chain has ended: two events a level would be 2^32 calls. */
  nesting->has_overflowed = nesting->depth == MAX_DEPTH || (nesting->has_overflowed && nesting->depth > 0);
  if (nesting->has_overflowed) {
    lua_pop(L, argument_count + 1);
    lua_settop(L, lua_gettop(L) + result_count);
    return SF_TOO_DEEP;
  }
  nesting->depth++;
  int status = lua_pcall(L, argument_count, result_count, 0);
  nesting->depth--;
  return status == 0 ? SF_RETURNED : SF_RAISED;
}
