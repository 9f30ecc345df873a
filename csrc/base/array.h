/* Arrays that grow and never shrink, so that a warm tick allocates nothing. */
#ifndef SF_BASE_ARRAY_H
#define SF_BASE_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>

#define SF_ARRAY(type)   \
  struct {               \
    type *items;         \
    int count, capacity; \
  }

/* Makes room for `wanted` items in all. False, with the array unchanged, when memory is short. */
#define sf_array_reserve(array, wanted) \
  ((wanted) <= (array)->capacity ||     \
   sf_array_grow((void *)&(array)->items, &(array)->capacity, (wanted), sizeof((array)->items[0])))

/* A pointer to a new last item, or NULL when memory is short. */
#define sf_array_push(array) \
  (sf_array_reserve(array, (array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

/* It sorts in place, where qsort may allocate. Items that compare as equal may change their order. */
#define sf_array_sort(array, compare) \
  ((array)->count > 1 ? sf_sort((array)->items, (array)->count, sizeof((array)->items[0]), compare) : (void)0)

bool sf_array_grow(void *address_of_items, int *capacity, int wanted, size_t item_size);
void sf_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *));

#endif
