#include "binding/check.h"

#include "binding/nesting.h"

#include <string.h>

/* A shorter vector or quaternion has no direction to speak of. */
#define LEAST_DIRECTION 1e-12
/* Nearer to unit length than this, a direction is kept to the bit, so that setting what was got changes
 * nothing. */
#define UNIT_ROUNDING 1e-15
#define LEAST_EXACT_INTEGER (-9007199254740992.0)

int sf_push_quat(lua_State *L, quat q) {
  sf_push_xyz(L, (vec3){q.x, q.y, q.z});
  lua_pushnumber(L, q.w);
  return 4;
}

static quat check_unit(lua_State *L, quat q, const char *name) {
  double length = quat_length(q);
  if (length < LEAST_DIRECTION) {
    sf_fail(L, "%s must not be zero", name);
  }
  return fabs(length - 1) < UNIT_ROUNDING ? q : quat_unit(q);
}

quat sf_check_xyzw(lua_State *L, int index) {
  vec3 axis = sf_check_xyz(L, index, "q");
  return check_unit(L, (quat){axis.x, axis.y, axis.z, sf_check_length(L, index + 3, "qw")}, "the rotation");
}

vec3 sf_check_direction(lua_State *L, vec3 v, const char *name) {
  quat unit = check_unit(L, (quat){v.x, v.y, v.z, 0}, name);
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

/* ---- Fields, which may come from a metamethod ---- */

static int get_field(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

/* Pushes the value or the error. */
static sf_outcome try_field(lua_State *L, int index, const char *key) {
  index = lua_absindex(L, index);
  bool has_metatable = lua_getmetatable(L, index);
  lua_pop(L, has_metatable ? 1 : 0);
  if (lua_istable(L, index) && !has_metatable) {
    lua_getfield(L, index, key);
    return SF_RETURNED;
  }
  lua_pushcfunction(L, get_field);
  lua_pushvalue(L, index);
  lua_pushstring(L, key);
  return sf_call_nested(L, sf_nesting_of(L), 2, 1);
}

void sf_get_key(lua_State *L, int table, const char *key) {
  sf_outcome outcome = try_field(L, table, key);
  if (outcome == SF_RAISED) {
    lua_error(L);
  } else if (outcome == SF_TOO_DEEP) {
    sf_fail(L, "%s", SF_TOO_DEEP_MESSAGE);
  }
}

/* ---- Vectors ---- */

static const char *const COMPONENT_NAMES[] = {"x", "y", "z", "w"};

/* Indexing a foreign value may raise, as an unknown field of cdata does. */
static bool push_named_components(lua_State *L, int index, int count) {
  for (int i = 0; i < count; i++) {
    if (try_field(L, index, COMPONENT_NAMES[i]) != SF_RETURNED) {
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
  return check_unit(L, (quat){c[0], c[1], c[2], c[3]}, name);
}

/* ---- Tables of settings ---- */

static void add_to_set(lua_State *L, const char *const keys[]) {
  for (int i = 0; keys != NULL && keys[i] != NULL; i++) {
    lua_pushboolean(L, 1);
    lua_setfield(L, -2, keys[i]);
  }
}

void sf_check_table(lua_State *L, int index, const char *what, const char *const keys[],
                    const char *const more_keys[]) {
  if (lua_isnoneornil(L, index)) {
    lua_settop(L, lua_gettop(L) > index ? lua_gettop(L) : index);
    lua_newtable(L);
    lua_replace(L, index);
  } else if (!lua_istable(L, index)) {
    sf_fail_value(L, index, lua_pushfstring(L, "the settings of %s", what), "a table");
  }
  for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
    if (sf_find_choice(L, -2, keys) < 0 && sf_find_choice(L, -2, more_keys) < 0) {
      lua_newtable(L);
      add_to_set(L, keys);
      add_to_set(L, more_keys);
      lua_pushvalue(L, -3);
      sf_fail_key(L, lua_gettop(L) - 1, what);
    }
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

double sf_key_range(lua_State *L, int table, const char *key, double low, double high, double otherwise) {
  if (sf_push_key(L, table, key)) {
    otherwise = sf_check_range(L, -1, key, low, high);
    lua_pop(L, 1);
  }
  return otherwise;
}

vec3 sf_key_vector(lua_State *L, int table, const char *key, vec3 otherwise) {
  if (sf_push_key(L, table, key)) {
    otherwise = sf_check_vector(L, -1, key);
    lua_pop(L, 1);
  }
  return otherwise;
}

quat sf_key_rotation(lua_State *L, int table, const char *key) {
  quat rotation = QUAT_IDENTITY;
  if (sf_push_key(L, table, key)) {
    rotation = sf_check_rotation(L, -1, key);
    lua_pop(L, 1);
  }
  return rotation;
}

uint32_t sf_key_bits(lua_State *L, int table, const char *key, uint32_t otherwise) {
  if (sf_push_key(L, table, key)) {
    otherwise = sf_check_bits(L, -1, key);
    lua_pop(L, 1);
  }
  return otherwise;
}

bool sf_key_boolean(lua_State *L, int table, const char *key, bool otherwise) {
  if (sf_push_key(L, table, key)) {
    otherwise = sf_check_boolean(L, -1, key);
    lua_pop(L, 1);
  }
  return otherwise;
}

int sf_key_choice(lua_State *L, int table, const char *key, const char *const choices[], int otherwise) {
  if (sf_push_key(L, table, key)) {
    otherwise = sf_check_choice(L, -1, key, choices);
    lua_pop(L, 1);
  }
  return otherwise;
}
