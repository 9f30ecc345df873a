/* Checks the numbers, booleans and strings that Lua passes in. */
#include "binding/values/check.h"

#include "base/pose.h"
#include "base/tolerances.h"

#include <string.h>

/* A vector or a quaternion that is shorter than this counts as zero. */
#define SHORTEST_DIRECTION SF_NEGLIGIBLE
/* A direction this near to unit length is kept exactly as it is, so that passing a getter's result to the
 * setter changes nothing. */
#define ALREADY_UNIT_TOLERANCE SF_ROUNDING
/* Below -2^53, a double cannot hold every whole number. */
#define LEAST_EXACT_INTEGER (-9007199254740992.0)

quat sf_check_unit_quat(lua_State *L, quat q, const char *name) {
  double length = quat_length(q);
  if (length < SHORTEST_DIRECTION) {
    sf_fail(L, "%s must not be zero", name);
  }
  return fabs(length - 1) < ALREADY_UNIT_TOLERANCE ? q : quat_unit(q);
}

static double check_coordinate_near(lua_State *L, int index, const char *name, double body) {
  return sf_check_range(L, index, name, sf_min(body, 0) - SF_MAX_LENGTH, sf_max(body, 0) + SF_MAX_LENGTH);
}

vec3 sf_check_point_near(lua_State *L, int index, vec3 body) {
  vec3 point;
  point.x = check_coordinate_near(L, index, "x", body.x);
  point.y = check_coordinate_near(L, index + 1, "y", body.y);
  point.z = check_coordinate_near(L, index + 2, "z", body.z);
  return point;
}

quat sf_check_xyzw(lua_State *L, int index) {
  vec3 axis = sf_check_xyz(L, index, "q");
  return sf_check_unit_quat(L, (quat){axis.x, axis.y, axis.z, sf_check_length(L, index + 3, "qw")},
                            "the rotation");
}

vec3 sf_check_direction(lua_State *L, vec3 v, const char *name) {
  quat unit = sf_check_unit_quat(L, (quat){v.x, v.y, v.z, 0}, name);
  return (vec3){unit.x, unit.y, unit.z};
}

int sf_check_integer(lua_State *L, int index, const char *name, int low, int high) {
  double value = sf_check_range(L, index, name, low, high);
  if (value != floor(value)) {
    sf_fail_value(L, index, name, "a whole number");
  }
  return (int)value;
}

uint32_t sf_check_bits(lua_State *L, int index, const char *name) {
  double value = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !(value >= LEAST_EXACT_INTEGER && value <= UINT32_MAX) ||
      value != floor(value)) {
    sf_fail_value(L, index, name, "a whole number of 32 bits");
  }
  return (uint32_t)(int64_t)value;
}

bool sf_check_boolean(lua_State *L, int index, const char *name) {
  if (!lua_isboolean(L, index)) {
    sf_fail_value(L, index, name, "true or false");
  }
  return lua_toboolean(L, index);
}

int sf_find_choice(lua_State *L, int index, const char *const choices[]) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
  for (int i = 0; text != NULL && choices != NULL && choices[i] != NULL; i++) {
    if (strcmp(text, choices[i]) == 0 && strlen(text) == length) {
      return i;
    }
  }
  return -1;
}

int sf_check_choice(lua_State *L, int index, const char *name, const char *const choices[]) {
  int found = sf_find_choice(L, index, choices);
  if (found < 0) {
    if (lua_isnone(L, index)) {
      lua_settop(L, index);
    }
    index = lua_absindex(L, index);
    lua_pushliteral(L, "");
    for (int i = 0; choices[i] != NULL; i++) {
      lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : choices[i + 1] == NULL ? " or " : ", ", choices[i]);
      lua_concat(L, 2);
    }
    sf_fail_value(L, index, name, lua_tostring(L, -1));
  }
  return found;
}
