/* Dynamic colliders, in Bullet's dynamics world. That world holds only them, so a level costs it nothing. */
#ifndef SF_DYNAMICS_BODIES_H
#define SF_DYNAMICS_BODIES_H

#include "dynamics/contacts.h"
#include "world/collider.h"

/* Also wakes the dynamic colliders. */
void sf_world_set_gravity(sf_world *world, vec3 gravity);

/* A tick is begun, and then made in steps. Each step is prepared, given what controllers add, and finished.
 * Returns the number of steps: none in a world without dynamic colliders. */
int sf_dynamics_begin_tick(sf_world *world, double dt);
void sf_dynamics_prepare_step(sf_world *world, const sf_substep *step);
void sf_dynamics_finish_step(sf_world *world, const sf_substep *step);

typedef struct sf_load {
  const sf_object *rider;
  double mass;
  vec3 point, up;
  double sinking_speed; /* it bears no more on a point that goes down faster */
} sf_load;

/* Rests a weight on a dynamic collider for this step. */
void sf_dynamics_load(sf_collider *collider, const sf_load *load);
/* Wakes a dynamic collider, if it sleeps, in time for this step. Returns its rigid body, if memory allows. */
bc_rigid *sf_dynamics_wake(sf_collider *collider);
/* Whether `other` is a dynamic collider that finds its contacts with `object` by itself. */
bool sf_dynamics_finds_first(const sf_object *other, const sf_object *object);
/* The furthest that spin takes any point of an object's outline. */
double sf_turning_travel(const sf_object *object, double dt);

void sf_dynamics_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point);
void sf_dynamics_note_velocity(sf_collider *collider);
void sf_dynamics_wake_near(sf_object *object);
/* Takes a collider out of Bullet's world, waking what lay on it. It comes back as it then is. */
void sf_dynamics_release(sf_collider *collider);
/* Drops all that Bullet remembers, so that what follows depends on the colliders' state alone. */
void sf_dynamics_reset(sf_world *world);

static inline bool sf_is_awake(const sf_collider *collider) {
  return collider->rigid != NULL && bc_rigid_is_awake(collider->rigid);
}

#endif
