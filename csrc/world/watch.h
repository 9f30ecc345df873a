/* A watch is a region whose owner must know when a solid static collider in it changes. Watches have a tree
 * of their own, so a change costs only the controllers near it. */
#ifndef SF_WORLD_WATCH_H
#define SF_WORLD_WATCH_H

#include "world/state.h"

/* For an object that joins or leaves its world. Adding is false, with nothing added, when memory is short. */
bool sf_add_watches(sf_object *object);
void sf_remove_watches(sf_object *object);

/* If the object is a solid static collider, marks the watches that its parts touch where they are now. */
void sf_alert_watches(const sf_object *object);

/* The leaf is brought up to date only at the next change, so a level that never changes never pays for it. */
static inline void sf_move_watch(sf_world *world, sf_watch *watch, sf_bounds bounds) {
  watch->bounds = bounds;
  if (!watch->has_stale_leaf && watch->leaf != NULL && !bounds_contain(&watch->leaf_bounds, &bounds)) {
    watch->has_stale_leaf = true;
    watch->next_stale = world->first_stale_watch;
    world->first_stale_watch = watch;
  }
}

#endif
