/* A rigid body as the solver sees it. It has no shape: its contacts are found afresh for each substep. */
#ifndef SF_DYNAMICS_RIGID_H
#define SF_DYNAMICS_RIGID_H

#include "base/array.h"
#include "base/pose.h"

#include <stdint.h>

/* The position and the velocity are those of the centre of mass. */
typedef struct sf_motion {
  sf_pose pose;
  vec3 velocity, angular_velocity;
} sf_motion;

typedef struct sf_velocity {
  vec3 linear, angular;
} sf_velocity;

/* What one contact point did to a body in the last substep. The next substep starts from it (warm starting).
 * It holds forces and not impulses, so that it suits a substep of any length. */
typedef struct sf_contact_memory {
  uint64_t other_id;
  vec3 normal, offset; /* in the world's axes; the offset is from the centre of mass */
  double normal_force, twist_torque;
  vec3 friction_force;
} sf_contact_memory;

/* All that the solver keeps of a body from one substep to the next. */
typedef struct sf_rigid_memory {
  bool is_awake;
  double rest_time;  /* for how long it has stayed in one place */
  vec3 drift, twist; /* how far it has moved and turned in that time */
  /* Of two dynamic colliders, the newer one keeps their contacts. */
  SF_ARRAY(sf_contact_memory) contacts;
} sf_rigid_memory;

typedef struct sf_rigid {
  sf_velocity velocity;
  double inverse_mass;     /* 0 if contacts cannot affect it */
  vec3 inverse_inertia[3]; /* in the world's axes */
  sf_pose pose;

  uint64_t id; /* its collider's; 0 for a temporary body */
  double mass, sleep_speed;
  vec3 own_inertia[3], own_inverse_inertia[3]; /* in its own axes */
  sf_rigid_memory memory;

  /* For one substep. */
  vec3 gravity;
  sf_velocity path;      /* how the solver wants it moved. It also leaves overlaps, which gives it no speed */
  vec3 bounce;           /* the part of its velocity that it gets only at the end of its path */
  vec3 received_impulse; /* from bodies that have mass */
  bool is_squeezed;      /* something that moves presses it against something that does not give way */

  /* The solver's working memory. */
  struct {
    int index; /* in the solver's list of bodies, or SF_NOT_LISTED */
    struct sf_rigid *next;
    struct sf_constraint *first_constraint;
    sf_velocity start, solved, last, trend;
    int storey;
    struct sf_rigid *next_in_storey;
    vec3 inverse_inertia[3];
  } work;
} sf_rigid;

enum { SF_NOT_LISTED = -1 };

/* `inertia` is a tensor in its own axes. It may fall asleep when it is slower than `sleep_speed`. NULL when
 * memory is short. */
sf_rigid *sf_rigid_create(uint64_t id, double mass, const vec3 inertia[3], double sleep_speed);
void sf_rigid_destroy(sf_rigid *rigid);
/* Leaves it awake, with no memory of earlier substeps. */
void sf_rigid_forget(sf_rigid *rigid);

void sf_rigid_set_motion(sf_rigid *rigid, const sf_motion *motion);
/* At `offset` from the centre of mass. It also wakes the body. */
void sf_rigid_apply_impulse(sf_rigid *rigid, vec3 impulse, vec3 offset);
/* The angular velocity that it has after it has spun freely for `dt`, and so come to have this rotation. */
vec3 sf_rigid_spin_after(const sf_rigid *rigid, double dt, quat rotation);
double sf_rigid_kinetic_energy(const sf_rigid *rigid);
/* A body that is held back, or lifted out of an overlap, ends higher than its velocity would take it in `dt`.
 * This slows it by the energy of that height. Otherwise one that scrapes along would get faster without end.
 */
void sf_rigid_pay_for_shift(sf_rigid *rigid, vec3 shift, double dt);

static inline void sf_rigid_scale_velocity(sf_rigid *rigid, double scale) {
  rigid->velocity.linear = vec_scale(rigid->velocity.linear, scale);
  rigid->velocity.angular = vec_scale(rigid->velocity.angular, scale);
}

static inline sf_motion sf_rigid_get_motion(const sf_rigid *rigid) {
  return (sf_motion){rigid->pose, rigid->velocity.linear, rigid->velocity.angular};
}

static inline bool sf_rigid_is_awake(const sf_rigid *rigid) {
  return rigid->memory.is_awake;
}

static inline void sf_rigid_wake(sf_rigid *rigid) {
  rigid->memory.is_awake = true;
  rigid->memory.rest_time = 0;
  rigid->memory.drift = rigid->memory.twist = VEC_ZERO;
}

/* For the next substep. */
static inline void sf_rigid_set_gravity(sf_rigid *rigid, vec3 gravity) {
  rigid->gravity = gravity;
}

/* The sum of the impulses along contact normals that bodies with mass gave it in the last substep. */
static inline vec3 sf_rigid_received_impulse(const sf_rigid *rigid) {
  return rigid->received_impulse;
}

#endif
