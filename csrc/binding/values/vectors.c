/* Reads a vector or a quaternion that is one Lua value. */
#include "binding/values/vectors.h"

#include "base/ranges.h"
#include "binding/values/call_depth.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/lookup.h"

static const char *const COMPONENT_NAMES[] = {"x", "y", "z", "w"};

/* A lookup may raise, as an unknown field of LuaJIT's cdata does. That only means that this is no vector. */
static bool push_named_components(lua_State *L, int index, int count) {
  for (int i = 0; i < count; i++) {
    if (sf_try_key(L, index, COMPONENT_NAMES[i]) != SF_RETURNED) {
      return false;
    }
  }
  return true;
}

static bool push_listed_components(lua_State *L, int index, int count) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) == 0) {
    return false;
  }
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, index, i);
  }
  return true;
}

bool sf_read_components(lua_State *L, int index, int count, double *components) {
  int top = lua_gettop(L);
  index = lua_absindex(L, index);
  bool is_read = push_listed_components(L, index, count) || push_named_components(L, index, count);
  for (int i = 0; is_read && i < count; i++) {
    components[i] = lua_tonumber(L, top + 1 + i);
    is_read = lua_type(L, top + 1 + i) == LUA_TNUMBER && fabs(components[i]) <= SF_MAX_LENGTH;
  }
  lua_settop(L, top);
  return is_read;
}

static void check_components(lua_State *L, int index, const char *name, int count, double *components) {
  if (!sf_read_components(L, index, count, components) ||
      (lua_istable(L, index) && lua_rawlen(L, index) > (size_t)count)) {
    sf_fail(L, "%s must be %s, each a number from %g to %g", name,
            count == 3 ? "a vector {x, y, z}" : "a quaternion {x, y, z, w}", -SF_MAX_LENGTH, SF_MAX_LENGTH);
  }
}

vec3 sf_check_vector(lua_State *L, int index, const char *name) {
  double c[3];
  check_components(L, index, name, 3, c);
  return (vec3){c[0], c[1], c[2]};
}

quat sf_check_rotation(lua_State *L, int index, const char *name) {
  double c[4];
  check_components(L, index, name, 4, c);
  return sf_check_unit_quat(L, (quat){c[0], c[1], c[2], c[3]}, name);
}
