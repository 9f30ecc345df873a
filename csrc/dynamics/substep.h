/* Steps the dynamic colliders. A tick is begun, and then made in substeps. Each substep is prepared, given
 * what the controllers add to it, and finished. */
#ifndef SF_DYNAMICS_SUBSTEP_H
#define SF_DYNAMICS_SUBSTEP_H

#include "dynamics/state.h"

/* Returns the number of substeps: none in a world without dynamic colliders. */
int sf_dynamics_begin_tick(sf_world *world, double dt);
void sf_dynamics_prepare_substep(sf_world *world, const sf_substep *step);
/* Finds the colliders' contacts, runs the solver, and moves them. */
void sf_dynamics_finish_substep(sf_world *world, const sf_substep *step, sf_contact_scratch *scratch);

/* Moves an awake collider after the last substep, and gives it no speed. False, and it stays, if the level is
 * in the way. */
bool sf_dynamics_shift(sf_collider *collider, vec3 shift);
/* Undoes a collider's motion in this tick, and slows it. It does nothing if a mover is near, which may have
 * taken that place. */
void sf_dynamics_put_back(sf_collider *collider);

/* The weight of a controller that stands on a dynamic collider. */
typedef struct sf_load {
  const sf_object *rider;
  double mass;
  vec3 point, up, velocity, gravity;
  double friction;
} sf_load;

/* The load lasts for this substep. Returns its body, or NULL when memory is short. */
sf_rigid *sf_dynamics_add_load(sf_collider *collider, const sf_load *load);

#endif
