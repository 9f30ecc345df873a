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

double sf_part_lever(const sf_part *part) {
  sf_bounds core = bounds_grow(part->local_bounds, -part->convex.radius);
  return vec_length(vec_sub(part->local.position, sf_as_collider(part->owner)->centre_of_mass)) +
         vec_length(vec_max(vec_abs(core.min), vec_abs(core.max)));
}

/* ---- Rigid bodies ---- */

void sf_write_rigid_motion(sf_collider *collider) {
  const sf_object *object = &collider->object;
  if (collider->rigid != NULL) {
    sf_pose centre = {sf_centre_of_mass(collider), object->state.pose.rotation};
    sf_rigid_set_motion(collider->rigid, &(sf_motion){centre, object->velocity, object->angular_velocity});
  }
}

bool sf_reserve_rigid(sf_collider *collider, int contact_count) {
  sf_world *world = collider->object.world;
  world->dynamics = world->dynamics != NULL ? world->dynamics : sf_solver_create();
  if (collider->rigid_storage == NULL) {
    collider->rigid_storage =
        sf_rigid_create(collider->object.id, collider->mass, collider->inertia,
                        SLEEP_SPEED_FRACTION * sf_part_thickness(collider->object.parts));
  }
  return world->dynamics != NULL && collider->rigid_storage != NULL &&
         sf_array_reserve(&collider->rigid_storage->memory.contacts, contact_count);
}

bool sf_ensure_rigid(sf_collider *collider) {
  if (collider->rigid == NULL && collider->object.state.enabled) {
    if (!sf_reserve_rigid(collider, 0)) {
      collider->object.world->out_of_memory = true;
      return false;
    }
    collider->rigid = collider->rigid_storage;
    sf_rigid_forget(collider->rigid);
    sf_write_rigid_motion(collider);
  }
  return collider->rigid != NULL;
}

void sf_release_rigid(sf_collider *collider) {
  collider->rigid = NULL;
  sf_wake_neighbours(&collider->object);
}

static bool is_safe(const sf_velocity *velocity) {
  return vec_length_squared(velocity->linear) < MAX_BODY_SPEED * MAX_BODY_SPEED &&
         vec_length_squared(velocity->angular) < MAX_BODY_ANGULAR_SPEED * MAX_BODY_ANGULAR_SPEED;
}

bool sf_stop_if_unsafe(sf_collider *collider, double dt) {
  const sf_rigid *rigid = collider->rigid;
  vec3 end = vec_add_scaled(rigid->pose.position, rigid->path.linear, dt);
  if (is_safe(&rigid->velocity) && is_safe(&rigid->path) && vec_length(end) < MAX_BODY_DISTANCE) {
    return false;
  }
  collider->rigid = NULL;
  collider->object.velocity = collider->object.angular_velocity = VEC_ZERO;
  return true;
}

void sf_read_rigid_velocity(sf_collider *collider) {
  if (!sf_stop_if_unsafe(collider, 0)) {
    collider->object.velocity = collider->rigid->velocity.linear;
    collider->object.angular_velocity = collider->rigid->velocity.angular;
  }
}

/* ---- Waking ---- */

void sf_wake(sf_collider *collider) {
  if (collider->rigid != NULL) {
    sf_rigid_wake(collider->rigid);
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
    lever = sf_max(lever, sf_part_lever(part));
  }
  return lever * angle;
}
