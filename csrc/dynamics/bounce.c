#include "dynamics/bounce.h"

/* A hit does not bounce if gravity would give its speed in this many seconds. */
#define BOUNCE_SECONDS 0.035
enum { BISECTIONS = 40 };

/* The speed at which a point leaves, or 0 if it does not bounce. A substep moves a body at its end speed, so
 * a stored speed lags the true one by half a substep of gravity. */
static double bounce_speed(const sf_constraint *c, const sf_constraint_point *point, double dt) {
  double pull = -vec_dot(vec_sub(c->body->gravity, c->other->gravity), c->normal), lag = pull * dt / 2;
  if (!(point->impulse > 0) || -point->start_speed <= BOUNCE_SECONDS * vec_length(c->body->gravity)) {
    return 0;
  }
  double speed = lag - point->start_speed;
  double at_surface = sqrt(sf_max(speed * speed + 2 * pull * sf_max(point->gap, 0), 0));
  return sf_max(c->restitution * at_surface + lag, 0);
}

bool sf_note_bounces(const sf_island *island, double dt) {
  bool bounces = false;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    for (int i = 0; c->restitution > 0 && i < c->point_count; i++) {
      c->points[i].bounce_speed = bounce_speed(c, &c->points[i], dt);
      bounces |= c->points[i].bounce_speed > 0;
    }
  }
  return bounces;
}

void sf_aim_at_bounces(const sf_island *island, double dt) {
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      double speed = sf_speed_at(point, press), gap_left = sf_max(point->gap + speed * dt, 0);
      bool is_clear = gap_left > c->slop;
      point->target = point->bounce_speed > 0 ? point->bounce_speed : is_clear ? -HUGE_VAL : sf_min(speed, 0);
    }
  }
}

/* With the half substep of gravity that a stored velocity lags by. */
static double kinetic_energy(const sf_rigid *rigid, sf_velocity velocity, double dt) {
  vec3 linear = vec_add_scaled(velocity.linear, rigid->gravity, dt / 2);
  vec3 spin = quat_rotate(quat_inverse(rigid->pose.rotation), velocity.angular);
  return (rigid->mass * vec_length_squared(linear) + vec_dot(spin, axes_to_world(rigid->own_inertia, spin))) /
         2;
}

static sf_velocity with_part_of_bounce(const sf_rigid *rigid, double fraction) {
  return (sf_velocity){vec_lerp(rigid->work.solved.linear, rigid->velocity.linear, fraction),
                       vec_lerp(rigid->work.solved.angular, rigid->velocity.angular, fraction)};
}

static double energy_gained(const sf_island *island, double fraction, double dt) {
  double gain = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    double from_falling = rigid->mass * vec_dot(rigid->gravity, rigid->work.solved.linear) * dt;
    gain += kinetic_energy(rigid, with_part_of_bounce(rigid, fraction), dt) -
            kinetic_energy(rigid, rigid->work.start, dt) - from_falling;
  }
  return gain;
}

/* A mover can give any energy. */
void sf_limit_bounces(const sf_island *island, double dt) {
  double allowed = sf_max(energy_gained(island, 0, dt), 0), low = 0, high = 1;
  if (sf_is_driven(island) || energy_gained(island, 1, dt) <= allowed) {
    return;
  }
  for (int i = 0; i < BISECTIONS; i++) {
    double middle = (low + high) / 2;
    *(energy_gained(island, middle, dt) <= allowed ? &low : &high) = middle;
  }
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->velocity = with_part_of_bounce(rigid, low);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    SF_FOR_EACH_POINT(point, c) {
      point->impulse *= low;
    }
  }
}
