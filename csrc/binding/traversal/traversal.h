/* A `next` that goes in the fixed order of key_order.h.
 *
 * A traversal finds its first key with one scan, because `next(t)` often only asks whether a table is empty.
 * At its second step it sorts the keys, and keeps them in a slot, so that each further step is quick. The
 * slots last for one call of a mod. Their memory is in a Lua table, the store, and is reused. */
#ifndef SF_BINDING_TRAVERSAL_TRAVERSAL_H
#define SF_BINDING_TRAVERSAL_TRAVERSAL_H

#include "binding/traversal/key_order.h"

enum { SF_TRAVERSAL_SLOTS = 16 };

typedef struct sf_traversal_slot {
  const void *table; /* NULL if the slot is free */
  sf_sort_key *keys;
  int count;
  int passed;       /* how many of the keys the latest step has left behind */
  int appended;     /* the index that the latest step gave, if it was not among the keys; otherwise 0 */
  double last_used; /* the value of `work` at the latest step */
} sf_traversal_slot;

/* It starts as zeros, but for `depth`. */
typedef struct sf_traversals {
  int depth;   /* Calls of mods can nest, and each depth has its own part of the store. */
  double work; /* how many keys have been sorted or skipped, with less for those that were only scanned */
  double empty_place_work; /* that of passing empty places, including what was not charged */
  sf_traversal_slot slots[SF_TRAVERSAL_SLOTS];
} sf_traversals;

/* Lua's `next`, for a stack that holds a table and a key. Returns the number of results. */
int sf_next_in_order(lua_State *L, sf_traversals *traversals, int store);
/* Lets go of every table and key. It allocates nothing, and so raises no error. */
void sf_end_traversals(lua_State *L, sf_traversals *traversals, int store);

#endif
