/* Compares, sorts and searches keys. Nothing here depends on the locale. */
#include "binding/traversal/key_order.h"

#include <stdint.h>
#include <string.h>

static sf_sort_key number_key_at(lua_State *L, int index) {
  sf_sort_key key = {.kind = SF_KEY_NUMBER, .number = lua_tonumber(L, index)};
#if LUA_VERSION_NUM > 501
  int is_integer;
  key.integer = lua_tointegerx(L, index, &is_integer);
  key.is_integer = is_integer;
#endif
  return key;
}

sf_sort_key sf_sort_key_at(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNUMBER:
    return number_key_at(L, index);
  case LUA_TSTRING: {
    sf_sort_key key = {.kind = SF_KEY_STRING};
    key.text = lua_tolstring(L, index, &key.length);
    return key;
  }
  case LUA_TBOOLEAN:
    return (sf_sort_key){.kind = lua_toboolean(L, index) ? SF_KEY_TRUE : SF_KEY_FALSE, .address = NULL};
  default:
    return (sf_sort_key){.kind = SF_KEY_OTHER, .address = lua_topointer(L, index)};
  }
}

static bool is_number_before(const sf_sort_key *a, const sf_sort_key *b) {
  if (a->number != b->number) {
    return a->number < b->number;
  }
  /* The only float that ties with an integer is 2^63, which is above them all. */
  return a->is_integer && (!b->is_integer || a->integer < b->integer);
}

static bool is_string_before(const sf_sort_key *a, const sf_sort_key *b) {
  int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
  return order != 0 ? order < 0 : a->length < b->length;
}

bool sf_is_key_before(const sf_sort_key *a, const sf_sort_key *b) {
  if (a->kind != b->kind) {
    return a->kind < b->kind;
  }
  switch (a->kind) {
  case SF_KEY_NUMBER:
    return is_number_before(a, b);
  case SF_KEY_STRING:
    return is_string_before(a, b);
  default:
    return (uintptr_t)a->address < (uintptr_t)b->address;
  }
}

static bool is_sorted(const sf_sort_key *keys, int count) {
  for (int i = 1; i < count; i++) {
    if (sf_is_key_before(&keys[i], &keys[i - 1])) {
      return false;
    }
  }
  return true;
}

/* Puts the key into the heap at `place`, or as far below it as it belongs. */
static void sift_down(sf_sort_key *heap, int count, int place, sf_sort_key key) {
  while (place < count / 2) {
    int child = 2 * place + 1;
    if (child + 1 < count && sf_is_key_before(&heap[child], &heap[child + 1])) {
      child++;
    }
    if (!sf_is_key_before(&key, &heap[child])) {
      break;
    }
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = key;
}

/* A heapsort, which no choice of keys can make slow. The keys of a list usually arrive in order. */
void sf_sort_keys(sf_sort_key *keys, int count) {
  if (is_sorted(keys, count)) {
    return;
  }
  for (int place = count / 2 - 1; place >= 0; place--) {
    sift_down(keys, count, place, keys[place]);
  }
  for (int last = count - 1; last > 0; last--) {
    sf_sort_key displaced = keys[last];
    keys[last] = keys[0];
    sift_down(keys, last, 0, displaced);
  }
}

int sf_count_keys_up_to(const sf_sort_key *keys, int count, const sf_sort_key *key) {
  int low = 0, high = count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (sf_is_key_before(key, &keys[middle])) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}
