/* Pushes C values as Lua values. Each function returns how many it pushed. */
#ifndef SF_BINDING_VALUES_PUSH_H
#define SF_BINDING_VALUES_PUSH_H

#include "base/vector.h"
#include "binding/values/compat.h"

#include <stdint.h>

static inline int sf_push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static inline int sf_push_xyz(lua_State *L, vec3 v) {
  lua_pushnumber(L, v.x);
  lua_pushnumber(L, v.y);
  lua_pushnumber(L, v.z);
  return 3;
}

static inline int sf_push_quat(lua_State *L, quat q) {
  sf_push_xyz(L, (vec3){q.x, q.y, q.z});
  lua_pushnumber(L, q.w);
  return 4;
}

/* Pushes a layer or a mask. LuaJIT's integers may be too narrow for one. */
static inline int sf_push_bits(lua_State *L, uint32_t bits) {
#if LUA_VERSION_NUM == 501
  lua_pushnumber(L, bits);
#else
  lua_pushinteger(L, bits);
#endif
  return 1;
}

#endif
