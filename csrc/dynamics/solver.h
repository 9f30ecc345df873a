/* Collects the bodies and contacts of one substep, and solves them. It keeps nothing from one substep to the
 * next: that is all in each body's sf_rigid_memory. A function that returns false or NULL is short of memory.
 */
#ifndef SF_DYNAMICS_SOLVER_H
#define SF_DYNAMICS_SOLVER_H

#include "dynamics/rigid.h"

typedef struct sf_solver sf_solver;

typedef struct sf_contact_point {
  vec3 on_body, on_other;
  double gap; /* the substep may close a positive one */
} sf_contact_point;

/* Where two bodies meet along one normal. */
typedef struct sf_rigid_contact {
  sf_rigid *body, *other; /* `other` is NULL for something that stands still */
  uint64_t other_id;      /* the same from substep to substep, for warm starting */
  vec3 normal;            /* points at `body` */
  double friction, restitution;
  const sf_contact_point *points;
  int point_count;
  double slop;      /* an overlap this deep is left alone */
  bool is_conveyor; /* `other` stands still, and only its surface moves */
} sf_rigid_contact;

sf_solver *sf_solver_create(void);
void sf_solver_destroy(sf_solver *solver);

/* A contact with a dynamic collider that is not added is ignored. */
bool sf_solver_add_body(sf_solver *solver, sf_rigid *rigid);
/* A body for one substep. Contacts cannot rotate it; if it has no mass, they cannot affect it at all. It can
 * be read after the substep, until the next temporary body is added. */
sf_rigid *sf_solver_add_temporary(sf_solver *solver, double mass, const sf_motion *motion);
bool sf_solver_add_contact(sf_solver *solver, const sf_rigid_contact *contact);
/* Drives a body's centre along a unit direction, up to a speed and with at most an impulse. Unlike an impulse
 * given beforehand, it feels what the body runs into. */
bool sf_solver_add_push(sf_solver *solver, sf_rigid *rigid, vec3 direction, double speed, double impulse);

/* Sets each body's velocity and path, but does not move it. All that was added is then forgotten. */
bool sf_solver_step(sf_solver *solver, double dt);

#endif
