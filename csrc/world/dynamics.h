/* Dynamic colliders, in Bullet's dynamics world. That world holds only them and the colliders that they
 * have come near, so the rest of a level costs it nothing. */
#ifndef SF_DYNAMICS_H
#define SF_DYNAMICS_H

#include "world/collider.h"

/* Also wakes the dynamic colliders. */
void sf_world_set_gravity(sf_world *world, vec3 gravity);

/* Gives Bullet all that this tick needs. False if there is nothing to step. */
bool sf_dynamics_prepare(sf_world *world, double dt);
void sf_dynamics_step(sf_world *world, double dt);
/* The furthest that any point of a body gets in a tick, unless something hits it. */
double sf_dynamics_travel(const sf_object *body, double dt);

/* Its rigid body, or NULL when it is disabled or memory is short. */
bc_rigid *sf_dynamics_rigid(sf_collider *collider);
void sf_dynamics_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point);
void sf_dynamics_note_velocity(sf_collider *collider);
/* Takes a collider out of Bullet's world, waking what lay on it. It comes back as it then is. */
void sf_dynamics_release(sf_collider *collider);
/* Drops all that Bullet remembers, so that what follows depends on the colliders' state alone. */
void sf_dynamics_reset(sf_world *world);

#endif
