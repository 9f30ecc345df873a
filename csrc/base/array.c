#include "base/array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4 };

bool sf_array_grow(void *address_of_items, int *capacity, int wanted, size_t item_size) {
  if (wanted > INT_MAX / 2) {
    return false;
  }
  int grown = *capacity > 0 ? *capacity : FIRST_CAPACITY;
  while (grown < wanted) {
    grown *= 2;
  }
  void *items;
  memcpy(&items, address_of_items, sizeof items);
  items = realloc(items, (size_t)grown * item_size);
  if (items == NULL) {
    return false;
  }
  memcpy(address_of_items, &items, sizeof items);
  *capacity = grown;
  return true;
}
