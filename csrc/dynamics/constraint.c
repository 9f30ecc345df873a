#include "dynamics/constraint.h"

#include "base/inline.h"
#include "base/tolerances.h"

typedef struct halves {
  vec3 press, slide;
} halves;

static inline vec3 velocity_at(const sf_rigid *rigid, vec3 arm) {
  return vec_add(rigid->velocity.linear, vec_cross(rigid->velocity.angular, arm));
}

static inline halves relative_motion(const sf_constraint *c) {
  vec3 linear = vec_sub(velocity_at(c->body, c->body_arm), velocity_at(c->other, c->other_arm));
  vec3 angular = vec_sub(c->body->velocity.angular, c->other->velocity.angular);
  return (halves){
      {vec_dot(linear, c->normal), -vec_dot(angular, c->tangents[1]), vec_dot(angular, c->tangents[0])},
      {vec_dot(linear, c->tangents[0]), vec_dot(linear, c->tangents[1]), vec_dot(angular, c->normal)}};
}

vec3 sf_constraint_press(const sf_constraint *c) {
  return relative_motion(c).press;
}

static inline void push_body(sf_rigid *rigid, vec3 arm, vec3 linear, vec3 angular) {
  sf_velocity *velocity = &rigid->velocity;
  vec3 moment = vec_add(angular, vec_cross(arm, linear));
  velocity->linear = vec_add_scaled(velocity->linear, linear, rigid->inverse_mass);
  velocity->angular = vec_add(velocity->angular, axes_to_world(rigid->inverse_inertia, moment));
}

static inline void apply(const sf_constraint *c, halves impulse) {
  vec3 axes[3] = {c->tangents[0], c->tangents[1], c->normal};
  vec3 linear = axes_to_world(axes, (vec3){impulse.slide.x, impulse.slide.y, impulse.press.x});
  vec3 angular = axes_to_world(axes, (vec3){impulse.press.z, -impulse.press.y, impulse.slide.z});
  push_body(c->body, c->body_arm, linear, angular);
  if (c->other->inverse_mass > 0) {
    push_body(c->other, c->other_arm, vec_negate(linear), vec_negate(angular));
  }
}

static inline vec3 press_at(const sf_constraint_point *point) {
  return (vec3){1, point->x, point->y};
}

/* ---- Preparing ---- */

/* Adds what a body's rotation gives to the responses. */
static void add_responses(sf_constraint *c, const sf_rigid *rigid, vec3 arm, vec3 press_by_press[3]) {
  vec3 press_moments[3] = {vec_cross(arm, c->normal), vec_negate(c->tangents[1]), c->tangents[0]};
  vec3 slide_moments[3] = {vec_cross(arm, c->tangents[0]), vec_cross(arm, c->tangents[1]), c->normal};
  for (int i = 0; i < 3; i++) {
    vec3 by_press = axes_to_world(rigid->inverse_inertia, press_moments[i]);
    vec3 by_slide = axes_to_world(rigid->inverse_inertia, slide_moments[i]);
    press_by_press[i] = vec_add(press_by_press[i], axes_to_local(press_moments, by_press));
    c->slide_by_press[i] = vec_add(c->slide_by_press[i], axes_to_local(slide_moments, by_press));
    c->slide_by_slide[i] = vec_add(c->slide_by_slide[i], axes_to_local(slide_moments, by_slide));
  }
}

SF_INLINE_CALLS void sf_constraint_prepare(sf_constraint *c) {
  double inverse_mass = c->body->inverse_mass + c->other->inverse_mass;
  vec3 press_by_press[3] = {{inverse_mass, 0, 0}, {0, 0, 0}, {0, 0, 0}};
  for (int i = 0; i < 3; i++) {
    c->slide_by_press[i] = c->slide_by_slide[i] = VEC_ZERO;
  }
  c->slide_by_slide[0].x = c->slide_by_slide[1].y = inverse_mass;
  add_responses(c, c->body, c->body_arm, press_by_press);
  if (c->other->inverse_mass > 0) {
    add_responses(c, c->other, c->other_arm, press_by_press);
  }
  SF_FOR_EACH_POINT(point, c) {
    point->response = axes_to_world(press_by_press, press_at(point));
    point->inverse_mass = sf_max(sf_speed_at(point, point->response), inverse_mass);
    point->mass = 1 / point->inverse_mass;
  }
}

void sf_constraint_warm_start(const sf_constraint *c) {
  vec3 press = VEC_ZERO;
  SF_FOR_EACH_POINT(point, c) {
    press = vec_add_scaled(press, press_at(point), point->impulse);
  }
  if (press.x > 0) {
    apply(c, (halves){press, c->grip});
  }
}

void sf_constraint_apply_change(const sf_constraint *c) {
  vec3 press = VEC_ZERO;
  SF_FOR_EACH_POINT(point, c) {
    press = vec_add_scaled(press, press_at(point), point->impulse - point->last);
  }
  apply(c, (halves){press, vec_sub(c->grip, c->last_grip)});
}

double sf_constraint_slope(const sf_constraint *c) {
  halves motion = relative_motion(c);
  double slope = vec_dot(vec_sub(c->grip, c->last_grip), motion.slide);
  SF_FOR_EACH_POINT(point, c) {
    double added = point->impulse - point->last;
    slope += added != 0 ? added * (sf_speed_at(point, motion.press) - point->target) : 0;
  }
  return slope;
}

/* ---- Solving ---- */

/* The sum of the points' impulses, as a press, and the sum of each times its squared distance from the
 * origin. */
typedef struct pressure {
  vec3 total;
  double spread;
} pressure;

/* The friction impulse that stops the slide, as far as the pressure allows. The step is the same in every
 * direction, so that a contact that slips feels friction exactly against the slip. The twist shares that
 * limit. With a limit of its own, it would make a body that spins on its face rattle and wander. */
static inline vec3 next_grip(const sf_constraint *c, vec3 slide, pressure p) {
  double per_impulse = 1 / p.total.x, x = p.total.y * per_impulse, y = p.total.z * per_impulse;
  vec3 by_x = vec_add_scaled(c->slide_by_slide[0], c->slide_by_slide[2], -y);
  vec3 by_y = vec_add_scaled(c->slide_by_slide[1], c->slide_by_slide[2], x);
  double mass = 1 / (sf_max(by_x.x - y * by_x.z, by_y.y + x * by_y.z) + fabs(by_x.y + x * by_x.z));
  /* At the centre of pressure. Its z is the twist. */
  vec3 grip = {c->grip.x - mass * (slide.x - y * slide.z), c->grip.y - mass * (slide.y + x * slide.z), 0};
  double limit = c->friction * p.total.x, squared = grip.x * grip.x + grip.y * grip.y;
  double squared_radius = p.spread * per_impulse - x * x - y * y;
  if (squared_radius > SF_NEGLIGIBLE * p.spread * per_impulse && c->slide_by_slide[2].z > 0) {
    double inertia = sf_min(mass * squared_radius, 1 / c->slide_by_slide[2].z);
    grip.z = c->grip.z + y * c->grip.x - x * c->grip.y - inertia * slide.z;
    squared += grip.z * grip.z / squared_radius;
  }
  if (squared > limit * limit) {
    grip = vec_scale(grip, limit / sqrt(squared));
  }
  return (vec3){grip.x, grip.y, grip.z - y * grip.x + x * grip.y};
}

SF_INLINE_CALLS double sf_constraint_solve(sf_constraint *c, bool has_friction) {
  halves motion = relative_motion(c), impulse = {VEC_ZERO, VEC_ZERO};
  pressure p = {VEC_ZERO, 0};
  double change = 0;
  SF_FOR_EACH_POINT(point, c) {
    double lack = point->target - sf_speed_at(point, motion.press);
    double added = sf_clamp(lack * point->mass, -point->impulse, c->max_impulse - point->impulse);
    double total = point->impulse + added;
    point->impulse = total;
    motion.press = vec_add_scaled(motion.press, point->response, added);
    impulse.press = vec_add_scaled(impulse.press, press_at(point), added);
    p.total = vec_add_scaled(p.total, press_at(point), total);
    p.spread += total * (point->x * point->x + point->y * point->y);
    change += added * added * point->inverse_mass;
  }
  if (has_friction && c->friction > 0 && (p.total.x > 0 || !vec_is_zero(c->grip))) {
    vec3 slide = vec_add(motion.slide, axes_to_world(c->slide_by_press, impulse.press));
    vec3 grip = p.total.x > 0 ? next_grip(c, slide, p) : VEC_ZERO;
    impulse.slide = vec_sub(grip, c->grip);
    c->grip = grip;
    change += vec_dot(impulse.slide, axes_to_world(c->slide_by_slide, impulse.slide));
  }
  if (change != 0) {
    apply(c, impulse);
  }
  return change;
}
