#include "dynamics/rigid.h"

#include "base/tolerances.h"

#include <string.h>

/* A body's wobble is worked out in steps in which it turns at most this far, in radians. One that needs more
 * steps than the most keeps its speed, but wobbles too slowly. */
#define WOBBLE_STEP_ANGLE 0.25
enum { MAX_WOBBLE_STEPS = 16, MIDPOINT_ITERATIONS = 3 };

/* A symmetric matrix. One that has no inverse gives zero, so that the body never turns. */
static void invert(const vec3 matrix[3], vec3 inverse[3]) {
  double trace = matrix[0].x + matrix[1].y + matrix[2].z, scale = trace > 0 ? 1 / trace : 0;
  vec3 rows[3] = {vec_scale(matrix[0], scale), vec_scale(matrix[1], scale), vec_scale(matrix[2], scale)};
  double determinant = vec_dot(rows[0], vec_cross(rows[1], rows[2]));
  for (int i = 0; i < 3; i++) {
    vec3 cofactors = vec_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
    inverse[i] = determinant > 0 ? vec_scale(cofactors, scale / determinant) : VEC_ZERO;
  }
}

sf_rigid *sf_rigid_create(uint64_t id, double mass, const vec3 inertia[3], double sleep_speed) {
  sf_rigid *rigid = malloc(sizeof *rigid);
  if (rigid != NULL) {
    *rigid = (sf_rigid){.id = id,
                        .mass = mass,
                        .inverse_mass = 1 / mass,
                        .sleep_speed = sleep_speed,
                        .work.index = SF_NOT_LISTED};
    memcpy(rigid->own_inertia, inertia, sizeof rigid->own_inertia);
    invert(inertia, rigid->own_inverse_inertia);
  }
  return rigid;
}

void sf_rigid_destroy(sf_rigid *rigid) {
  free(rigid->memory.contacts.items);
  free(rigid);
}

void sf_rigid_forget(sf_rigid *rigid) {
  sf_rigid_wake(rigid);
  rigid->memory.contacts.count = 0;
  rigid->gravity = rigid->bounce = rigid->received_impulse = VEC_ZERO;
  rigid->path = (sf_velocity){VEC_ZERO, VEC_ZERO};
  rigid->is_squeezed = false;
}

void sf_rigid_set_motion(sf_rigid *rigid, const sf_motion *motion) {
  static const vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  rigid->pose = motion->pose;
  rigid->velocity = (sf_velocity){motion->velocity, motion->angular_velocity};
  vec3 world_axes[3]; /* as the body sees them */
  for (int i = 0; i < 3; i++) {
    world_axes[i] = quat_rotate(quat_inverse(motion->pose.rotation), AXES[i]);
  }
  for (int i = 0; i < 3; i++) {
    rigid->inverse_inertia[i] =
        axes_to_local(world_axes, axes_to_world(rigid->own_inverse_inertia, world_axes[i]));
  }
}

void sf_rigid_apply_impulse(sf_rigid *rigid, vec3 impulse, vec3 offset) {
  sf_velocity *velocity = &rigid->velocity;
  velocity->linear = vec_add_scaled(velocity->linear, impulse, rigid->inverse_mass);
  velocity->angular =
      vec_add(velocity->angular, axes_to_world(rigid->inverse_inertia, vec_cross(offset, impulse)));
  sf_rigid_wake(rigid);
}

/* One step of Euler's equations by the implicit midpoint rule, which keeps energy and angular momentum. */
static vec3 wobble(const sf_rigid *rigid, vec3 spin, double dt) {
  vec3 change = VEC_ZERO;
  for (int i = 0; i < MIDPOINT_ITERATIONS; i++) {
    vec3 middle = vec_add_scaled(spin, change, 0.5);
    vec3 torque = vec_cross(axes_to_world(rigid->own_inertia, middle), middle);
    change = vec_scale(axes_to_world(rigid->own_inverse_inertia, torque), dt);
  }
  return vec_add(spin, change);
}

vec3 sf_rigid_spin_after(const sf_rigid *rigid, double dt, quat rotation) {
  vec3 spin = quat_rotate(quat_inverse(rigid->pose.rotation), rigid->velocity.angular);
  vec3 momentum = axes_to_world(rigid->own_inertia, spin);
  double energy = vec_dot(spin, momentum);
  bool is_steady = vec_largest(vec_cross(momentum, spin)) <= SF_NEGLIGIBLE * energy;
  if (is_steady || !(energy > 0)) {
    /* Leaving an overlap may have turned the body. Its spin turns with it, and so keeps its energy. */
    return quat_rotate(rotation, spin);
  }
  for (int i = 0; i < MAX_WOBBLE_STEPS && dt > 0; i++) {
    double step = sf_min(dt, WOBBLE_STEP_ANGLE / vec_length(spin));
    spin = wobble(rigid, spin, step);
    dt -= step;
  }
  /* The iterations leave a small error, which must not add up. */
  double scale = sqrt(energy / vec_dot(spin, axes_to_world(rigid->own_inertia, spin)));
  return quat_rotate(rotation, vec_scale(spin, scale));
}

double sf_rigid_kinetic_energy(const sf_rigid *rigid) {
  vec3 spin = quat_rotate(quat_inverse(rigid->pose.rotation), rigid->velocity.angular);
  double moving = rigid->mass * vec_length_squared(rigid->velocity.linear);
  return (moving + vec_dot(spin, axes_to_world(rigid->own_inertia, spin))) / 2;
}

void sf_rigid_pay_for_shift(sf_rigid *rigid, vec3 shift, double dt) {
  vec3 velocity = vec_sub(rigid->velocity.linear, rigid->bounce);
  double gain = -vec_dot(vec_add_scaled(shift, velocity, -dt), rigid->gravity) * rigid->mass;
  if (gain > 0) {
    double energy = sf_rigid_kinetic_energy(rigid);
    sf_rigid_scale_velocity(rigid, energy > gain ? sqrt(1 - gain / energy) : 0);
  }
}
