/* Checks on what Lua passes in. Each names the argument or key, and raises at the game's own line. */
#ifndef SF_BINDING_CHECK_H
#define SF_BINDING_CHECK_H

#include "base/ranges.h"
#include "base/vector.h"
#include "binding/compat.h"

_Noreturn void sf_fail(lua_State *L, const char *format, ...);
/* "<name> must be <expected>, got <the value>". */
_Noreturn void sf_fail_value(lua_State *L, int index, const char *name, const char *expected);
_Noreturn void sf_fail_range(lua_State *L, int index, const char *name, double low, double high);
_Noreturn void sf_fail_memory(lua_State *L);

static inline double sf_check_range(lua_State *L, int index, const char *name, double low, double high) {
  double value = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !(value >= low && value <= high)) {
    sf_fail_range(L, index, name, low, high);
  }
  return value;
}

static inline double sf_check_length(lua_State *L, int index, const char *name) {
  return sf_check_range(L, index, name, -SF_MAX_LENGTH, SF_MAX_LENGTH);
}

static inline vec3 sf_check_named_xyz(lua_State *L, int index, const char *x, const char *y, const char *z) {
  vec3 v;
  v.x = sf_check_length(L, index, x);
  v.y = sf_check_length(L, index + 1, y);
  v.z = sf_check_length(L, index + 2, z);
  return v;
}

/* Three arguments, named by a literal prefix and x, y, z. */
#define sf_check_xyz(L, index, prefix) sf_check_named_xyz(L, index, prefix "x", prefix "y", prefix "z")

static inline int sf_push_xyz(lua_State *L, vec3 v) {
  lua_pushnumber(L, v.x);
  lua_pushnumber(L, v.y);
  lua_pushnumber(L, v.z);
  return 3;
}

static inline int sf_push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

int sf_push_quat(lua_State *L, quat q);
/* Four arguments. */
quat sf_check_xyzw(lua_State *L, int index);
vec3 sf_check_direction(lua_State *L, vec3 v, const char *name);

int sf_check_integer(lua_State *L, int index, const char *name, int low, int high);
uint32_t sf_check_bits(lua_State *L, int index, const char *name);
bool sf_check_boolean(lua_State *L, int index, const char *name);
/* The position of a string in a list that ends with NULL. */
int sf_check_choice(lua_State *L, int index, const char *name, const char *const choices[]);
/* The same, or -1. It never raises. */
int sf_find_choice(lua_State *L, int index, const char *const choices[]);

/* One value: {1, 2, 3}, or anything with x, y and z. */
vec3 sf_check_vector(lua_State *L, int index, const char *name);
quat sf_check_rotation(lua_State *L, int index, const char *name);
/* Reads `count` numbers from such a value, ignoring any more. False if they are not there. */
bool sf_read_components(lua_State *L, int index, int count, double *components);

/* ---- Tables of settings ---- */

/* Makes the argument a table, if it was left out, and refuses any key that is in neither list. */
void sf_check_table(lua_State *L, int index, const char *what, const char *const keys[],
                    const char *const more_keys[]);

/* As lua_getfield, for a table of the game's. */
void sf_get_key(lua_State *L, int table, const char *key);
/* Pushes a key's value and returns true, or pushes nothing. */
bool sf_push_key(lua_State *L, int table, const char *key);
/* The same for a key that must be there. */
void sf_push_required_key(lua_State *L, int table, const char *key);

double sf_key_range(lua_State *L, int table, const char *key, double low, double high, double otherwise);
vec3 sf_key_vector(lua_State *L, int table, const char *key, vec3 otherwise);
quat sf_key_rotation(lua_State *L, int table, const char *key);
uint32_t sf_key_bits(lua_State *L, int table, const char *key, uint32_t otherwise);
bool sf_key_boolean(lua_State *L, int table, const char *key, bool otherwise);
int sf_key_choice(lua_State *L, int table, const char *key, const char *const choices[], int otherwise);

/* Adds what the Lua half needs to report mistakes in the same way, to the table on top of the stack. */
void sf_open_errors(lua_State *L);
/* Raises the error for the unknown key on top of the stack. `allowed` is a table whose keys are allowed. */
_Noreturn void sf_fail_key(lua_State *L, int allowed, const char *what);

#endif
