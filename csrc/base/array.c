#include "base/array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4, SWAP_BYTES = 256, GAP_RATIO = 3 };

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

static void swap_items(char *a, char *b, size_t size) {
  char held[SWAP_BYTES];
  for (size_t done = 0; done < size; done += sizeof held) {
    size_t part = size - done < sizeof held ? size - done : sizeof held;
    memcpy(held, a + done, part);
    memcpy(a + done, b + done, part);
    memcpy(b + done, held, part);
  }
}

/* Shell sort, with Knuth's gaps. For the usual few items, that is a plain insertion sort. */
void sf_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *)) {
  char *first = items, *end = first + (size_t)count * item_size;
  int gap = 1;
  while (gap < count / GAP_RATIO) {
    gap = GAP_RATIO * gap + 1;
  }
  for (; gap > 0; gap /= GAP_RATIO) {
    size_t stride = (size_t)gap * item_size;
    for (char *next = first + stride; next < end; next += item_size) {
      for (char *item = next; item >= first + stride && compare(item - stride, item) > 0; item -= stride) {
        swap_items(item - stride, item, item_size);
      }
    }
  }
}
