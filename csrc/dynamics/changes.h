/* The changes that the game makes to colliders. Each one wakes the dynamic colliders that it affects. */
#ifndef SF_DYNAMICS_CHANGES_H
#define SF_DYNAMICS_CHANGES_H

#include "world/collider.h"

/* As sf_collider_create. */
sf_collider *sf_add_collider(sf_world *world, const sf_collider_settings *settings, sf_part *parts,
                             int part_count);
/* Takes it out of the world. It can then be freed. */
void sf_remove_collider(sf_collider *collider);
void sf_free_collider(sf_collider *collider);

/* A new pose here is a teleport. False, with nothing changed, when memory is short. */
bool sf_collider_set_state(sf_collider *collider, const sf_object_state *state);
void sf_collider_set_velocity(sf_collider *collider, vec3 velocity, vec3 angular_velocity);
void sf_collider_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point);
void sf_world_set_gravity(sf_world *world, vec3 gravity);

#endif
