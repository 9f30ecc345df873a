#include "dynamics/sleep.h"

#define SLEEP_SECONDS 1.0
#define SLEEP_ANGULAR_SPEED 0.05
/* A body stays in one place if it gets no further than its sleep speeds would take it in this time. */
#define DRIFT_SECONDS 0.5
/* Meanwhile it may tremble at this many times those speeds, as the small bodies in a large heap do. */
#define TREMBLE_FACTOR 20.0
/* A motion is steady, and so is no tremble, if it changes by less than its own size in this time. */
#define STEADY_SECONDS 0.1
/* Steady motion keeps a body awake from this fraction of its sleep speeds. */
#define STEADY_FRACTION 0.5
/* However large the body is, so does the speed of a fall of this many seconds: 2.5 cm/s on Earth. */
#define VISIBLE_FALL_SECONDS 0.0025

static bool is_within(const sf_rigid *rigid, vec3 linear, vec3 angular, double factor) {
  double most_linear = factor * rigid->sleep_speed, most_angular = factor * SLEEP_ANGULAR_SPEED;
  return vec_length_squared(linear) < most_linear * most_linear &&
         vec_length_squared(angular) < most_angular * most_angular;
}

static bool is_steady(vec3 before, vec3 now, double least, double dt) {
  double speed = vec_length(now);
  return speed > least && vec_length(vec_sub(now, before)) * STEADY_SECONDS < speed * dt;
}

/* A large ball that starts to roll, or turns back on a slope, stays near one place for a long time. */
static bool is_under_way(const sf_rigid *rigid, double dt) {
  double least = STEADY_FRACTION * rigid->sleep_speed;
  if (!vec_is_zero(rigid->gravity)) {
    least = sf_min(least, VISIBLE_FALL_SECONDS * vec_length(rigid->gravity));
  }
  const sf_velocity *before = &rigid->work.start, *now = &rigid->velocity;
  return is_steady(before->linear, now->linear, least, dt) ||
         is_steady(before->angular, now->angular, STEADY_FRACTION * SLEEP_ANGULAR_SPEED, dt);
}

/* For its size, a huge body is slow even as it falls. A temporary body may be a controller that holds it up.
 */
static bool is_falling(const sf_island *island) {
  SF_FOR_EACH_BODY(rigid, island) {
    if (rigid->id == 0 || vec_is_zero(rigid->gravity)) {
      return false;
    }
  }
  return !sf_presses_on_level(island);
}

bool sf_may_rest(const sf_island *island) {
  return !sf_is_driven(island) && !is_falling(island);
}

/* Returns whether it is ready to sleep. */
static bool add_rest(sf_rigid *rigid, bool may_rest, double dt) {
  sf_rigid_memory *memory = &rigid->memory;
  memory->rest_time += dt;
  memory->drift = vec_add_scaled(memory->drift, rigid->path.linear, dt);
  memory->twist = vec_add_scaled(memory->twist, rigid->path.angular, dt);
  if (!may_rest || is_under_way(rigid, dt) ||
      !is_within(rigid, memory->drift, memory->twist, DRIFT_SECONDS) ||
      !is_within(rigid, rigid->velocity.linear, rigid->velocity.angular, TREMBLE_FACTOR)) {
    sf_rigid_wake(rigid);
  }
  return memory->rest_time > SLEEP_SECONDS;
}

void sf_sleep_if_at_rest(const sf_island *island, bool may_rest, double dt) {
  bool is_at_rest = true;
  SF_FOR_EACH_BODY(rigid, island) {
    is_at_rest &= rigid->id == 0 || add_rest(rigid, may_rest, dt);
  }
  SF_FOR_EACH_BODY(rigid, island) {
    if (is_at_rest && rigid->id != 0) {
      rigid->memory.is_awake = false;
      rigid->velocity = rigid->path = (sf_velocity){VEC_ZERO, VEC_ZERO};
    }
  }
}
