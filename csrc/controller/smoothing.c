#include "controller/smoothing.h"

/* Per second: the lag shrinks as exp(-rate * time). After a quarter of a second, a twentieth of it is left.
 */
#define CATCH_UP_RATE 12.0
/* On long stairs at speed, the lag stops growing at this fraction of the body's height. */
#define MAX_LAG_FRACTION 0.5

static double lag_at_end(const sf_controller *c) {
  double most = MAX_LAG_FRACTION * c->settings.height;
  return sf_is_tick_timed(c) ? sf_clamp(c->state.step_lag + c->state.step_offset, -most, most) : 0;
}

void sf_ease_steps(sf_controller *c, double dt) {
  double lag = lag_at_end(c);
  c->state.step_lag_before = lag;
  c->state.step_lag = fabs(lag) > SF_TOUCH_FRACTION * c->settings.radius ? lag * exp(-CATCH_UP_RATE * dt) : 0;
}

/* Ground that sinks away, as a lift does into a floor, leaves the body above it without having lifted it. */
static double without_sinking(const sf_controller *c, const sf_stance *stance, double height) {
  double rise = vec_dot(vec_sub(stance->foot, c->object.previous_pose.position), c->settings.up);
  return sf_min(height, sf_max(rise, 0));
}

/* The step is how far the foot is from the plane that it stood on. Ground that came up to it is no step. */
void sf_ease_change_of_ground(sf_controller *c, const sf_stance *stance) {
  const sf_object *old = sf_ground_object(c), *next = sf_world_find(c->object.world, stance->ground.object);
  if (old != NULL && next != NULL && (next == old || !sf_object_has_moved(next))) {
    vec3 normal = c->state.ground.normal;
    double height =
        vec_dot(vec_sub(stance->foot, sf_where_foot_stood(c, old)), normal) / vec_dot(normal, c->settings.up);
    height = next != old && sf_object_has_moved(old) ? without_sinking(c, stance, height) : height;
    c->state.step_lag += fabs(height) > SF_DETAIL_FRACTION * c->settings.radius ? height : 0;
  }
}

vec3 sf_smooth_position(const sf_controller *c, double fraction) {
  double lag = c->state.step_lag_before + (lag_at_end(c) - c->state.step_lag_before) * fraction;
  return vec_add_scaled(sf_object_pose_between(&c->object, fraction).position, c->settings.up, -lag);
}
