/* Weak references to objects, and lists of them. */
#ifndef SF_WORLD_REFS_H
#define SF_WORLD_REFS_H

#include "world/state.h"

static inline sf_ref sf_ref_to(const sf_object *object) {
  return object != NULL ? (sf_ref){object->id, object->slot} : (sf_ref){0, 0};
}

/* NULL once the object is gone. */
static inline sf_object *sf_world_find(const sf_world *world, sf_ref ref) {
  sf_object *object =
      ref.slot >= 0 && ref.slot < world->slots.count ? world->slots.items[ref.slot].object : NULL;
  return object != NULL && object->id == ref.id ? object : NULL;
}

/* Skips a repeat of the last item, since a query visits a mesh once per triangle. False when memory is short.
 */
bool sf_ref_list_append(sf_ref_list *list, const sf_object *object);
/* By id, keeping one of each. */
void sf_ref_list_sort(sf_ref_list *list);
/* For a sorted list. */
bool sf_ref_list_has(const sf_ref_list *list, sf_ref ref);
/* Drops the objects that are gone. */
void sf_ref_list_prune(sf_ref_list *list, const sf_world *world);

#endif
