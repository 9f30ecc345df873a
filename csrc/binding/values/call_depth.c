/* Counts the calls from C into the game's code that are under way. */
#include "binding/values/call_depth.h"

#include <stdbool.h>

#define REGISTRY_KEY "surefoot.callDepth"

enum { MAX_CALL_DEPTH = 32 };
const char SF_TOO_DEEP_MESSAGE[] = "callbacks are nested more than 32 deep; does one cause itself?";

struct sf_call_depth {
  int depth;
  bool has_overflowed;
};

void sf_open_call_depth(lua_State *L) {
  if (sf_call_depth_of(L) == NULL) {
    *(sf_call_depth *)lua_newuserdata(L, sizeof(sf_call_depth)) = (sf_call_depth){0, false};
    lua_setfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  }
}

sf_call_depth *sf_call_depth_of(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  sf_call_depth *calls = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return calls;
}

sf_call_outcome sf_call_within_depth(lua_State *L, sf_call_depth *calls, int argument_count,
                                     int result_count) {
  /* After an overflow, nothing more is called until the whole chain has ended. Otherwise a callback that
   * causes two more would be called 2^32 times. */
  calls->has_overflowed = calls->depth == MAX_CALL_DEPTH || (calls->has_overflowed && calls->depth > 0);
  if (calls->has_overflowed) {
    lua_pop(L, argument_count + 1);
    lua_settop(L, lua_gettop(L) + result_count);
    return SF_TOO_DEEP;
  }
  calls->depth++;
  int status = lua_pcall(L, argument_count, result_count, 0);
  calls->depth--;
  return status == 0 ? SF_RETURNED : SF_RAISED;
}
