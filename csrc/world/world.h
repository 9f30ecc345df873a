/* The world: its objects, their ids, and the trees that find them. */
#ifndef SF_WORLD_WORLD_H
#define SF_WORLD_WORLD_H

#include "world/refs.h"

/* After a failure the world must still be freed. */
bool sf_world_init(sf_world *world, vec3 gravity, bool shortcuts);
/* Its objects must be removed first. */
void sf_world_free(sf_world *world);

/* Takes an object whose type, group, state, game id, hashes and placed parts are filled in. */
bool sf_world_add(sf_world *world, sf_object *object);
void sf_world_remove(sf_object *object);
/* Undoes a removal. Every later addition and removal must have been undone first, and the object then gets
 * its old slot and its old place in the list. False when memory is short. */
bool sf_world_put_back(sf_object *object);
/* To be called after any change to an object's state or to its parts' swept bounds. */
void sf_world_note_change(sf_object *object);

/* Visits the enabled parts that may touch a region, have a layer in `mask`, and are in one of `groups`. */
void sf_world_visit(sf_world *world, unsigned groups, uint32_t mask, const bc_region *region,
                    void (*visit)(void *, sf_part *), void *context);

/* Visits exactly the parts whose swept bounds touch `bounds`. The extra parts that sf_world_visit offers
 * depend on the tree's history, which a snapshot does not hold. */
void sf_world_visit_exactly(sf_world *world, sf_group group, uint32_t mask, sf_bounds bounds,
                            void (*visit)(void *, sf_part *), void *context);

/* Offers every part whose leaf touches a region, disabled ones too, until `go_on` returns false. */
void sf_world_survey(sf_world *world, unsigned groups, const bc_region *region,
                     bool (*go_on)(void *, void *part), void *context);

/* False only if no object of the group has a layer in `mask`. */
static inline bool sf_world_has(const sf_world *world, sf_group group, uint32_t mask) {
  return world->group_size[group] > 0 && (world->group_layers[group] & mask) != 0;
}

/* Whether their layers and masks let them collide. */
static inline bool sf_objects_collide(const sf_object *a, const sf_object *b) {
  return a != b && (a->state.layer & b->state.mask) != 0 && (b->state.layer & a->state.mask) != 0;
}

/* Whether the last tick changed its pose. */
static inline bool sf_object_has_moved(const sf_object *object) {
  return !vec_is_zero(object->turn) || !pose_equal(&object->previous_pose, &object->state.pose);
}

/* The velocity of the object's own point that is at `point`, leaving out its surface velocity. */
static inline vec3 sf_object_velocity_at(const sf_object *object, vec3 point) {
  vec3 arm = vec_sub(vec_sub(point, object->state.pose.position), object->mass_offset);
  return vec_add(object->velocity, vec_cross(object->angular_velocity, arm));
}

/* Its pose when this fraction of the last tick had passed. */
sf_pose sf_object_pose_between(const sf_object *object, double fraction);

#endif
