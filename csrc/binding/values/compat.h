/* The differences between Lua 5.3 and later, and the API of Lua 5.1 and LuaJIT. */
#ifndef SF_BINDING_VALUES_COMPAT_H
#define SF_BINDING_VALUES_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_absindex(L, index) \
  ((index) > 0 || (index) <= LUA_REGISTRYINDEX ? (index) : lua_gettop(L) + (index) + 1)
#endif

/* A 5.1 rock is built against plain Lua's headers, which lack this option of LuaJIT's. */
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif

/* Adds functions to the table on top of the stack. */
static inline void sf_set_functions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name != NULL; functions++) {
    lua_pushcfunction(L, functions->func);
    lua_setfield(L, -2, functions->name);
  }
}

#endif
