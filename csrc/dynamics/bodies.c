#include "dynamics/bodies.h"

#include "base/ranges.h"

/* A body may sleep when it moves less than this fraction of its thickness per second. */
#define SLEEP_SPEED_FRACTION 0.05
/* A flat hull counts as this fraction of its size thick. */
#define MIN_THICKNESS_FRACTION SF_DETAIL_FRACTION
/* A body that gets further away, or spins or moves faster, is stopped: the arithmetic is not safe there. */
#define MAX_BODY_DISTANCE 1e9
#define MAX_BODY_ANGULAR_SPEED 1e9
#define MAX_BODY_SPEED (2 * SF_MAX_LENGTH)

double sf_part_size(const sf_part *part) {
  return 2 * vec_largest(bounds_half(part->local_bounds));
}

double sf_part_thickness(const sf_part *part) {
  vec3 half = bounds_half(part->local_bounds);
  return sf_max(2 * sf_min(half.x, sf_min(half.y, half.z)), MIN_THICKNESS_FRACTION * sf_part_size(part));
}

/* ---- Rigid bodies ---- */

/* For a unit mass, about its centre. A capsule counts as a cylinder, and a hull as its bounding box. */
static vec3 inertia_of(const sf_part *part) {
  vec3 half = bounds_half(part->local_bounds);
  double x = half.x * half.x, y = half.y * half.y, z = half.z * half.z;
  if (part->convex.kind == BC_SEGMENT && part->convex.half.y == 0) {
    return vec_scale((vec3){x, x, x}, 2.0 / 5);
  }
  if (part->convex.kind == BC_SEGMENT || part->convex.kind == BC_CYLINDER) {
    return (vec3){x / 4 + y / 3, x / 2, x / 4 + y / 3};
  }
  return vec_scale((vec3){y + z, x + z, x + y}, 1.0 / 3);
}

/* The mass is shared among the parts by the volume of their bounds. Only the moments about the collider's own
 * axes are kept. */
static vec3 inertia_of_whole(const sf_collider *collider) {
  const sf_object *object = &collider->object;
  vec3 sum = VEC_ZERO;
  double whole = 0;
  for (const sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    double least = sf_part_thickness(part) / 2;
    vec3 half = vec_max(bounds_half(part->local_bounds), (vec3){least, least, least}), own = inertia_of(part);
    double volume = half.x * half.y * half.z;
    sf_convex frame;
    sf_convex_place(&frame, &part->local);
    vec3 at = pose_to_world(&part->local, bounds_centre(part->local_bounds));
    vec3 moments = {at.y * at.y + at.z * at.z, at.x * at.x + at.z * at.z, at.x * at.x + at.y * at.y};
    for (int i = 0; i < 3; i++) {
      vec3 axis = frame.axes[i];
      frame.axes[i] = (vec3){axis.x * axis.x, axis.y * axis.y, axis.z * axis.z};
    }
    sum = vec_add_scaled(sum, vec_add(moments, axes_to_world(frame.axes, own)), volume);
    whole += volume;
  }
  return whole > 0 ? vec_scale(sum, collider->mass / whole) : VEC_ZERO;
}

void sf_write_rigid_motion(sf_collider *collider) {
  const sf_object *object = &collider->object;
  if (collider->rigid != NULL) {
    bc_rigid_set_motion(collider->rigid,
                        &(bc_motion){object->state.pose, object->velocity, object->angular_velocity});
  }
}

bool sf_ensure_rigid(sf_collider *collider) {
  sf_world *world = collider->object.world;
  if (collider->rigid == NULL && collider->object.state.enabled) {
    world->dynamics = world->dynamics != NULL ? world->dynamics : bc_dynamics_create();
    if (world->dynamics != NULL) {
      collider->rigid = bc_rigid_create(world->dynamics, collider->mass, inertia_of_whole(collider),
                                        SLEEP_SPEED_FRACTION * sf_part_thickness(collider->object.parts));
    }
    world->out_of_memory |= collider->rigid == NULL;
    sf_write_rigid_motion(collider);
  }
  return collider->rigid != NULL;
}

static void drop_rigid(sf_collider *collider) {
  if (collider->rigid != NULL) {
    bc_rigid_destroy(collider->object.world->dynamics, collider->rigid);
    collider->rigid = NULL;
  }
}

void sf_release_rigid(sf_collider *collider) {
  drop_rigid(collider);
  sf_wake_neighbours(&collider->object);
}

void sf_dynamics_reset(sf_world *world) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    drop_rigid(sf_as_collider(body));
  }
  bc_dynamics_destroy(world->dynamics);
  world->dynamics = NULL;
}

static bool is_safe(const bc_motion *motion) {
  return vec_length(motion->pose.position) < MAX_BODY_DISTANCE &&
         vec_length(motion->velocity) < MAX_BODY_SPEED &&
         vec_length(motion->angular_velocity) < MAX_BODY_ANGULAR_SPEED &&
         quat_length(motion->pose.rotation) < 2;
}

sf_pose sf_read_rigid_motion(sf_collider *collider) {
  bc_motion motion = bc_rigid_get_motion(collider->rigid);
  if (!is_safe(&motion)) {
    drop_rigid(collider);
    collider->object.velocity = collider->object.angular_velocity = VEC_ZERO;
    return collider->object.state.pose;
  }
  collider->object.velocity = motion.velocity;
  collider->object.angular_velocity = motion.angular_velocity;
  return sf_is_awake(collider) ? motion.pose : collider->object.state.pose;
}

/* ---- Waking ---- */

void sf_wake(sf_collider *collider) {
  if (collider->rigid != NULL) {
    bc_rigid_wake(collider->rigid);
  }
}

void sf_visit_neighbours(sf_object *object, double margin, vec3 delta, void (*visit)(void *, sf_part *)) {
  for (const sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    sf_bounds near = bounds_grow(part->swept, margin + SF_NEIGHBOUR_FRACTION * sf_part_thickness(part));
    sf_world_visit_exactly(object->world, SF_GROUP_MOVING, object->state.mask, bounds_sweep(near, delta),
                           visit, object);
  }
}

static void wake_part(void *object, sf_part *part) {
  if (sf_objects_collide(object, part->owner)) {
    sf_wake(sf_as_collider(part->owner));
  }
}

void sf_wake_neighbours(sf_object *object) {
  if (object->world->dynamics != NULL && object->group != SF_GROUP_SENSORS) {
    sf_visit_neighbours(object, 0, VEC_ZERO, wake_part);
  }
}

double sf_turning_travel(const sf_object *object, double dt) {
  double lever = 0, angle = sf_min(vec_length(object->angular_velocity) * dt, 2);
  for (const sf_part *part = object->parts; angle > 0 && part < object->parts + object->part_count; part++) {
    sf_bounds core = bounds_grow(part->local_bounds, -part->convex.radius);
    lever = sf_max(lever, vec_length(part->local.position) +
                              vec_length(vec_max(vec_abs(core.min), vec_abs(core.max))));
  }
  return lever * angle;
}
