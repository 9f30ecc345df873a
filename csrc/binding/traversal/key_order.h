/* The fixed order of keys: numbers ascending, strings by their bytes, false, true, then the rest. */
#ifndef SF_BINDING_TRAVERSAL_KEY_ORDER_H
#define SF_BINDING_TRAVERSAL_KEY_ORDER_H

#include "binding/values/compat.h"

#include <stdbool.h>

typedef enum sf_key_kind {
  SF_KEY_NUMBER,
  SF_KEY_STRING,
  SF_KEY_FALSE,
  SF_KEY_TRUE,
  SF_KEY_OTHER
} sf_key_kind;

/* What is needed to compare a key. It is valid for as long as Lua keeps the key alive. */
typedef struct sf_sort_key {
  sf_key_kind kind;
  int list_index; /* for the caller: where it keeps the key itself */
  union {
    struct {
      double number;
      lua_Integer integer; /* Huge integers can round to the same double. */
      bool is_integer;
    };
    struct {
      const char *text;
      size_t length;
    };
    const void *address;
  };
} sf_sort_key;

sf_sort_key sf_sort_key_at(lua_State *L, int index);
bool sf_is_key_before(const sf_sort_key *a, const sf_sort_key *b);
/* It allocates nothing, which qsort does not promise. */
void sf_sort_keys(sf_sort_key *keys, int count);
/* Returns how many of the sorted keys do not come after this one. */
int sf_count_keys_up_to(const sf_sort_key *keys, int count, const sf_sort_key *key);

#endif
