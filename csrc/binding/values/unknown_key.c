/* Finds the known key that is spelled most like an unknown one, to suggest it in a message. */
#include "binding/values/unknown_key.h"

#include "binding/values/errors.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_KEY_COMPARED = 32, LETTERS_PER_MISTAKE = 3 };

/* The Levenshtein distance: how many edits turn one key into another, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
  size_t row[MAX_KEY_COMPARED + 1], length = strlen(b) < MAX_KEY_COMPARED ? strlen(b) : MAX_KEY_COMPARED;
  for (size_t j = 0; j <= length; j++) {
    row[j] = j;
  }
  for (size_t i = 0; i < MAX_KEY_COMPARED && a[i] != '\0'; i++) {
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

static bool is_one_swap_away(const char *a, const char *b) {
  for (; *a != '\0' && *a == *b; a++) {
    b++;
  }
  return *a != '\0' && *b != '\0' && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
}

/* Returns NULL if the table has no string key. Of two that are equally near, it takes the first by alphabet.
 */
static const char *find_nearest(lua_State *L, int known, const char *key, size_t *least) {
  const char *nearest = NULL;
  for (lua_pushnil(L); lua_next(L, known) != 0; lua_pop(L, 1)) {
    const char *other = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    /* A key that begins the other, such as "pos", is closer than its length suggests. So is one with two
     * letters swapped. */
    bool is_one_slip = strncmp(key, other, strlen(key)) == 0 || is_one_swap_away(key, other);
    size_t distance = is_one_slip ? 1 : edit_distance(key, other);
    if (*other != '\0' &&
        (nearest == NULL || distance < *least || (distance == *least && strcmp(other, nearest) < 0))) {
      nearest = other;
      *least = distance;
    }
  }
  return nearest;
}

const char *sf_find_similar_key(lua_State *L, int known, const char *key) {
  size_t distance = 0, length = strlen(key);
  const char *nearest = length <= MAX_KEY_COMPARED ? find_nearest(L, known, key, &distance) : NULL;
  return distance * LETTERS_PER_MISTAKE <= length + 1 ? nearest : NULL;
}

_Noreturn void sf_fail_key(lua_State *L, int allowed, const char *what) {
  if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail(L, "%s takes named keys, got a key that is a %s", what, luaL_typename(L, -1));
  }
  size_t distance = 0;
  const char *key = lua_tostring(L, -1), *nearest = find_nearest(L, allowed, key, &distance);
  if (nearest == NULL) {
    sf_fail(L, "%s has no key \"%.*s\"", what, SF_MAX_QUOTED, key);
  }
  sf_fail(L, "%s has no key \"%.*s\"; did you mean \"%s\"?", what, SF_MAX_QUOTED, key, nearest);
}
