/* The wording of mistakes, and the line that they point at. */
#include "binding/check.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the registry: the set of chunk names that belong to surefoot. */
#define INTERNAL_CHUNKS "surefoot.internalChunks"
enum { MAX_MESSAGE = 512, MAX_QUOTED = 40, MAX_KEY = 32, MAX_LEVELS_SKIPPED = 32 };

static bool is_internal(lua_State *L, const char *source) {
  lua_getfield(L, LUA_REGISTRYINDEX, INTERNAL_CHUNKS);
  lua_getfield(L, -1, source);
  bool internal = lua_toboolean(L, -1);
  lua_pop(L, 2);
  return internal;
}

static _Noreturn void raise_at_caller(lua_State *L, const char *message) {
  luaL_checkstack(L, 4, NULL);
  lua_Debug frame;
  int level = 1;
  while (level < MAX_LEVELS_SKIPPED && lua_getstack(L, level, &frame) && lua_getinfo(L, "Sl", &frame) &&
         (frame.currentline <= 0 || is_internal(L, frame.source))) {
    level++;
  }
  luaL_where(L, level);
  lua_pushstring(L, message);
  lua_concat(L, 2);
  lua_error(L);
  abort();
}

_Noreturn void sf_fail(lua_State *L, const char *format, ...) {
  char message[MAX_MESSAGE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  raise_at_caller(L, message);
}

_Noreturn void sf_fail_value(lua_State *L, int index, const char *name, const char *expected) {
  switch (lua_type(L, index)) {
  case LUA_TNUMBER:
    if (isnan(lua_tonumber(L, index))) {
      sf_fail(L, "%s must be %s, got NaN", name, expected);
    }
    sf_fail(L, "%s must be %s, got %.9g", name, expected, lua_tonumber(L, index));
  case LUA_TSTRING:
    sf_fail(L, "%s must be %s, got \"%.*s\"", name, expected, MAX_QUOTED, lua_tostring(L, index));
  default:
    sf_fail(L, "%s must be %s, got %s", name, expected,
            lua_isnone(L, index) ? "nothing" : luaL_typename(L, index));
  }
}

_Noreturn void sf_fail_range(lua_State *L, int index, const char *name, double low, double high) {
  char expected[MAX_MESSAGE];
  (void)snprintf(expected, sizeof expected, "a number from %g to %g", low, high);
  sf_fail_value(L, index, name, expected);
}

_Noreturn void sf_fail_memory(lua_State *L) {
  sf_fail(L, "not enough memory");
}

/* The edits, ignoring case, that turn one key into another. */
static size_t edit_distance(const char *a, const char *b) {
  size_t row[MAX_KEY + 1], length = strlen(b) < MAX_KEY ? strlen(b) : MAX_KEY;
  for (size_t j = 0; j <= length; j++) {
    row[j] = j;
  }
  for (size_t i = 0; i < MAX_KEY && a[i] != '\0'; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replace = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
      size_t insert_or_delete = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = replace < insert_or_delete ? replace : insert_or_delete;
    }
  }
  return row[length];
}

_Noreturn void sf_fail_key(lua_State *L, int allowed, const char *what) {
  if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail(L, "%s takes named keys, got a key that is a %s", what, luaL_typename(L, -1));
  }
  const char *key = lua_tostring(L, -1), *nearest = NULL;
  size_t least = 0;
  for (lua_pushnil(L); lua_next(L, allowed) != 0; lua_pop(L, 1)) {
    const char *other = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    /* A key that begins the other, such as "pos", is closer than its length suggests. */
    size_t distance = strncmp(key, other, strlen(key)) == 0 ? 1 : edit_distance(key, other);
    if (*other != '\0' &&
        (nearest == NULL || distance < least || (distance == least && strcmp(other, nearest) < 0))) {
      nearest = other;
      least = distance;
    }
  }
  if (nearest == NULL) {
    sf_fail(L, "%s has no key \"%.*s\"", what, MAX_QUOTED, key);
  }
  sf_fail(L, "%s has no key \"%.*s\"; did you mean \"%s\"?", what, MAX_QUOTED, key, nearest);
}

static int l_fail(lua_State *L) {
  raise_at_caller(L, luaL_checkstring(L, 1));
}

static int l_fail_value(lua_State *L) {
  sf_fail_value(L, 3, luaL_checkstring(L, 1), luaL_checkstring(L, 2));
}

static int l_fail_key(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 3);
  sf_fail_key(L, 2, luaL_checkstring(L, 1));
}

static int l_mark_internal(lua_State *L) {
  lua_Debug frame;
  if (lua_getstack(L, sf_check_integer(L, 1, "level", 1, MAX_LEVELS_SKIPPED), &frame) &&
      lua_getinfo(L, "S", &frame)) {
    lua_getfield(L, LUA_REGISTRYINDEX, INTERNAL_CHUNKS);
    lua_pushboolean(L, 1);
    lua_setfield(L, -2, frame.source);
  }
  return 0;
}

void sf_open_errors(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"fail", l_fail},
                                       {"failValue", l_fail_value},
                                       {"failKey", l_fail_key},
                                       {"markInternal", l_mark_internal},
                                       {NULL, NULL}};
  luaL_newmetatable(L, INTERNAL_CHUNKS);
  lua_pop(L, 1);
  sf_set_functions(L, FUNCTIONS);
}
