/* Reads tables of settings. */
#include "binding/values/keys.h"

#include "base/pose.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/lookup.h"
#include "binding/values/unknown_key.h"
#include "binding/values/vectors.h"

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
