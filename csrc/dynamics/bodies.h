/* The rigid bodies of dynamic colliders. The solver sees only these, so a large level costs it nothing. */
#ifndef SF_DYNAMICS_BODIES_H
#define SF_DYNAMICS_BODIES_H

#include "dynamics/state.h"

/* A part's largest and smallest extent. */
double sf_part_size(const sf_part *part);
double sf_part_thickness(const sf_part *part);
/* How far a part's core reaches from its owner's centre of mass. */
double sf_part_lever(const sf_part *part);
/* The furthest that an object's rotation moves any point of its surface in `dt`. */
double sf_turning_travel(const sf_object *object, double dt);

/* Takes the memory for the collider's rigid body, and for this many remembered contacts. False if it cannot.
 */
bool sf_reserve_rigid(sf_collider *collider, int contact_count);
/* Makes the collider's rigid body, if it has none. False when it is disabled or memory is short. */
bool sf_ensure_rigid(sf_collider *collider);
/* Copies the collider's pose and velocities to its rigid body, if it has one. */
void sf_write_rigid_motion(sf_collider *collider);
/* Copies the rigid body's velocities to the collider. */
void sf_read_rigid_velocity(sf_collider *collider);
/* Stops the collider, and returns true, if the solver wants to move it faster or further than is safe. */
bool sf_stop_if_unsafe(sf_collider *collider, double dt);
/* Takes a collider out of the solver, and wakes what lay on it. Its body is made again when needed. */
void sf_release_rigid(sf_collider *collider);

void sf_wake(sf_collider *collider);
void sf_wake_neighbours(sf_object *object);
/* Visits the moving parts near the object's own, as it moves by `delta`. The context is the object. */
void sf_visit_neighbours(sf_object *object, double margin, vec3 delta, void (*visit)(void *, sf_part *));

/* Whether it is a kinematic collider that moves in this tick. */
static inline bool sf_is_mover(const sf_object *object) {
  return object->type == SF_KINEMATIC && sf_object_has_moved(object);
}

static inline bool sf_is_awake(const sf_collider *collider) {
  return collider->rigid != NULL && sf_rigid_is_awake(collider->rigid);
}

#endif
